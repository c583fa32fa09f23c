"""`run --against`. The other build is the faulty one behind a script that sets its FAULT."""
import json
import shutil

import pytest

from cli_support import SMALL, grouped, read_rows

MOODY = [*SMALL, "--variant", "faulty_moody"]


def build_with(program, fault):
    script = program.folder / "other build"
    script.write_text(f'#!/bin/sh\nFAULT={fault} exec "{program.path}" "$@"\n')
    script.chmod(0o755)
    return script


def test_a_copy_of_itself_is_paired_sample_by_sample(tickbench):
    """The threshold is wide so that the machine's noise cannot fail the test."""
    copy = shutil.copy(tickbench.path, tickbench.folder / "copy")
    rows = tickbench.summary(*SMALL, "--variant", "slab,endpoint", "--against", copy,
                             "--threshold", "300%")
    assert {name: row["baseline"] for name, row in rows.items()} == {
        "slab": "slab@against", "slab@against": "slab@against",
        "endpoint": "endpoint@against", "endpoint@against": "endpoint@against"}
    (samples,) = grouped(read_rows(tickbench.folder / "out/samples.csv")).values()
    gaps = [int(ours["position"]) - int(theirs["position"])
            for ours, theirs in zip(samples["slab"], samples["slab@against"])]
    assert set(gaps) == {-1, 1} and sum(gaps) == 0
    manifest = json.loads((tickbench.folder / "out/run.json").read_text())
    assert manifest["against"]["build"] == manifest["build"]
    assert str(tickbench.folder) not in json.dumps(manifest)


def test_a_regression_fails(faulty):
    rows = faulty.summary(*MOODY, "--against", build_with(faulty, "none"), status=1,
                          env={"FAULT": "slow"})
    assert rows["faulty_moody"]["note"].startswith("regressed")


def test_a_regression_within_the_threshold_passes(faulty):
    rows = faulty.summary(*MOODY, "--against", build_with(faulty, "none"), "--threshold", "1e6",
                          env={"FAULT": "slow"})
    assert rows["faulty_moody"]["verdict"] == "slower"


def test_a_gain_passes(faulty):
    rows = faulty.summary(*MOODY, "--against", build_with(faulty, "slow"))
    assert rows["faulty_moody"]["verdict"] == "faster"


def test_other_answers_fail_even_if_both_are_right(faulty):
    rows = faulty.summary(*MOODY, "--against", build_with(faulty, "round"), "--threshold", "1e6",
                          status=1)
    assert [row["status"] for row in rows.values()] == ["ok", "ok"]
    assert "answers differ" in rows["faulty_moody"]["note"]


def test_what_the_other_build_lacks_or_gets_wrong_is_no_failure(faulty, tickbench):
    for other, status in (tickbench.path, "unavailable"), (build_with(faulty, "crash"), "crashed"):
        rows = faulty.summary(*MOODY, "--against", other)
        assert rows["faulty_moody@against"]["status"] == status
        assert (rows["faulty_moody"]["status"], rows["faulty_moody"]["speedup"]) == ("ok", "")
        shutil.rmtree(faulty.folder / "out")


@pytest.mark.parametrize("flags, words", [
    ("--against ./absent", "cannot use ./absent: No such file"),
    ("--against true", "another build of tickbench"),
    ("--threshold 5", "goes with --against"),
    ("--against x --threshold 0.1", "write 0.1% or 10%"),
    ("--against x --threshold -4", "cannot be '-4'"),
    ("--against x --baseline slab", "leave out --baseline"),
])
def test_bad_usage(tickbench, flags, words):
    assert words in tickbench.refuses("run", *SMALL, *flags.split())
    assert not list(tickbench.folder.iterdir())
