"""Find a font and measure text in it, with the standard library alone."""

import struct
import subprocess
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

from .errors import PlotError, suggest

DEFAULT_FONT = "DejaVu Sans"


@dataclass(frozen=True)
class Font:
    family: str
    path: Path
    advances: dict[str, float]  # each character's width, in ems

    def width(self, text: str, size: float) -> float:
        """In points, without kerning. A character that the font lacks counts as a wide one."""
        return size * sum(self.advances.get(character, 1.2) for character in text)


def find_font(name: str, bundled: dict[str, Path]) -> Font:
    """The regular face of a family: one that a back end brings, or else one of the system's."""
    family = _spelling(name, bundled)
    if family:
        return _load(family, bundled[family])
    installed = sorted(set(_fontconfig("fc-list", "%{[]family{%{family}\n}}", ":").splitlines()))
    family = _spelling(name, installed)
    if not family:
        remedy = ("install the Debian package fonts-dejavu-core" if name == DEFAULT_FONT else
                  suggest(name, [*installed, *bundled], "'fc-list : family' lists those that are"))
        raise PlotError(f"the font '{name}' is not installed", remedy)
    pattern = "".join("\\" + c if c in "\\-:," else c for c in family)
    return _load(family, Path(_fontconfig("fc-match", "%{file}", pattern)))


def _spelling(name: str, families: Iterable[str]) -> str:
    return next((family for family in families if family.lower() == name.lower()), "")


def _fontconfig(program: str, template: str, pattern: str) -> str:
    try:
        return subprocess.run([program, "--format", template, pattern], capture_output=True,
                              check=True, encoding="utf-8", errors="surrogateescape").stdout
    except (OSError, subprocess.CalledProcessError) as error:
        raise PlotError(f"cannot run {program} to find the font",
                        "install the Debian package fontconfig") from error


def _load(family: str, path: Path) -> Font:
    try:
        return Font(family, path, _advances(path.read_bytes()))
    except (OSError, struct.error, LookupError, ZeroDivisionError) as error:
        raise PlotError(f"cannot read the font '{family}' from '{path}'",
                        "choose a TrueType or OpenType font with --font") from error


def _words(data: bytes, offset: int, count: int = 1) -> tuple[int, ...]:
    return struct.unpack_from(f">{count}H", data, offset)


def _advances(data: bytes) -> dict[str, float]:
    """Read the tables head, hhea, hmtx and cmap, as the OpenType specification lays them out."""
    start = struct.unpack_from(">I", data, 12)[0] if data.startswith(b"ttcf") else 0
    directory = data[start + 12:start + 12 + 16 * _words(data, start + 4)[0]]
    tables = {tag: offset for tag, offset in struct.iter_unpack(">4s4xI4x", directory)}
    em = _words(data, tables[b"head"] + 18)[0]
    widths = _words(data, tables[b"hmtx"], 2 * _words(data, tables[b"hhea"] + 34)[0])[::2]
    return {character: widths[min(glyph, len(widths) - 1)] / em
            for character, glyph in _glyphs(data, tables[b"cmap"]).items() if glyph}


def _glyphs(data: bytes, cmap: int) -> dict[str, int]:
    """The glyph of each character in Unicode's basic plane, from the subtable of format 4."""
    subtables = [cmap + struct.unpack_from(">I", data, cmap + 8 + 8 * index)[0]
                 for index in range(_words(data, cmap + 2)[0])]
    table = [offset for offset in subtables if _words(data, offset)[0] == 4][0]
    stride = _words(data, table + 6)[0]
    glyphs = {}
    for at in range(table + 14, table + 14 + stride, 2):
        last = _words(data, at)[0]
        first, delta, jump = (_words(data, at + 2 + column * stride)[0] for column in (1, 2, 3))
        for code in range(first, min(last + 1, 0xffff)):
            entry = at + 2 + 3 * stride + jump + 2 * (code - first)
            glyph = _words(data, entry)[0] if jump else code
            glyphs[chr(code)] = (glyph + delta) % 0x10000 if glyph else 0
    return glyphs
