"""The Makefile's guards, which need no build."""
import os
import subprocess

import pytest

from cli_support import ROOT


def make(*arguments):
    return subprocess.run(["make", "-C", ROOT, *arguments], capture_output=True, text=True,
                          env={**os.environ, "MAKEFLAGS": ""})


def test_clean_removes_only_what_the_build_made(tmp_path):
    (tmp_path / "generated").mkdir()
    for name in "generated/flags", "tickbench", "notes.txt":
        (tmp_path / name).touch()
    assert make("clean", f"BUILD={tmp_path}").returncode == 0
    assert [path.name for path in tmp_path.iterdir()] == ["notes.txt"]


@pytest.mark.parametrize("build", ["", ".", "a b"])
def test_a_bad_build_folder_is_refused(build):
    assert "BUILD must name" in make("-n", f"BUILD={build}").stderr


def test_help_lists_the_targets():
    output = make("help").stdout
    assert all(f"\n  {goal} " in output for goal in ("setup", "bench", "test", "lint", "clean"))
