"""Runs the built programs for the tests of the command line."""
import os
import subprocess
from pathlib import Path

import pytest

from cli_support import Program

ROOT = Path(__file__).resolve().parent.parent
BUILD = ROOT / os.environ.get("TICKBENCH_BUILD", "build")


@pytest.fixture
def tickbench(tmp_path):
    """The program, run in an empty folder."""
    return Program(BUILD / "tickbench", tmp_path)


@pytest.fixture
def faulty(tmp_path):
    """The same with the variants of tests/wrong/ linked in."""
    return Program(BUILD / "tickbench-faulty", tmp_path)


@pytest.fixture(scope="session")
def quick_run(tmp_path_factory):
    """The folder and the output of one `run --quick` of everything."""
    program = Program(BUILD / "tickbench", tmp_path_factory.mktemp("quick"))
    done = program("run", "--quick")
    return program.folder / "results" / "latest", done


@pytest.fixture(scope="session")
def bare_build(tmp_path_factory):
    build = tmp_path_factory.mktemp("bare")
    subprocess.run(["make", "-s", "-C", ROOT, f"BUILD={build}", "WITHOUT=all", "CFLAGS=-O0"],
                   check=True, capture_output=True, env={**os.environ, "MAKEFLAGS": ""})
    return build


@pytest.fixture
def bare(bare_build, tmp_path):
    """The program without peers or optimisation."""
    return Program(bare_build / "tickbench", tmp_path)
