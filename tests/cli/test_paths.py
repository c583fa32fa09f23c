"""`paths` on a user's waves."""
import pytest

from cli_support import DATA

INTERPRETERS = ["bytecode", "threaded", "simd"]
HEADER = "tick,alien,x,y,sprite,frame"


@pytest.fixture
def trace(tickbench, tmp_path):
    """The rows of a wave's trace, as tuples of numbers."""
    def rows(text, *flags, variant="simd"):
        (tmp_path / "wave.path").write_text(text)
        lines = tickbench("trace", "paths", "--variant", variant, "--input", "wave.path",
                          *flags).stdout.splitlines()
        assert lines[0] == HEADER
        return [tuple(map(int, line.split(","))) for line in lines[1:]]
    return rows


@pytest.mark.parametrize("variant", INTERPRETERS + ["baked"])
@pytest.mark.parametrize("wave", range(1, 6))
def test_the_trace_is_the_original_games(tickbench, variant, wave):
    path = DATA / "paths" / f"wave{wave}.path"
    done = tickbench("trace", "paths", "--variant", variant, "--input", path)
    assert done.stdout == path.with_suffix(".csv").read_text()


def test_trace_stops_at_ticks_or_when_none_lives(trace):
    long = "alien 0,0\npause 10005\nend"
    assert len(trace(long)) == 10000
    assert len(trace(long, "--ticks", 7)) == 7
    assert len(trace(long, "--ticks", 10 ** 9)) == 10004
    assert trace("alien 0,0\nend") == []


@pytest.mark.parametrize("variant", INTERPRETERS)
def test_a_missile_outlives_its_alien(trace, variant):
    wave = "alien 10,10 speed 4\nseek 2\nfireseek 3\nend"
    assert trace(wave, "--set", "ship_x=0", "--set", "ship_y=21", variant=variant) == [
        (1, 0, 6, 14, 1, 0), (2, 1, 2, 18, 0, 0), (3, 1, 0, 21, 0, 0), (4, 1, 0, 21, 0, 0)]


@pytest.mark.parametrize("target, last_ticks", [(0, [19, 19, 49]), (1, [49, 49, 49])])
def test_linked_deaths_do_not_cascade(trace, target, last_ticks):
    wave = "".join(f"alien 0,0 {attributes}\npause 50\nend\n"
                   for attributes in ["hits 2 kills 1", "hits infinite kills 2", ""])
    rows = trace(wave, "--set", f"target={target}")
    assert [max(row[0] for row in rows if row[1] == alien) for alien in range(3)] == last_ticks


def test_offsets_wrap_at_16_bits(trace):
    rows = trace("alien 16383,0\nloop 3\noffset 16383,-16384\nnext\npause 1\nend")
    assert [row[2:4] for row in rows] == [(32766, -16384), (-16387, -32768), (-4, 16384)]


def test_a_wave_may_be_typed_loosely(tickbench, tmp_path):
    text = "ALIEN\t1 , +2 Speed\u00a09 #é\r\n\r\n GoSub A-b\r\nEnd\r\npath a-B\r\npause 2\r\nreturn"
    (tmp_path / "wave.path").write_bytes(text.encode("utf-16"))
    done = tickbench("trace", "paths", "--variant", "bytecode", "--input", "wave.path")
    assert done.stdout == HEADER + "\n1,0,1,2,1,0\n"


@pytest.mark.parametrize("text, flags, message", [
    ("alien 0,0\n  goto 1,x\nend", [], "wave.path:2:10: expected y, a whole number from"),
    ("alien 0,0\nseek 1\nend", [], "baked cannot play this case: seek and fireseek"),
    ("alien 0,0\nloop 99\npause 65535\nnext\nend", [], "baked cannot play this case: over"),
    ("alien 0,0\nend", ["--set", "target=1"], "has no alien 1 to shoot"),
])
def test_refusals(tickbench, tmp_path, text, flags, message):
    (tmp_path / "wave.path").write_text(text)
    assert message in tickbench.refuses("trace", "paths", "--variant", "baked",
                                        "--input", "wave.path", *flags)
