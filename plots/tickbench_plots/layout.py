"""Place a figure on a page: points from the bottom left, the same for both back ends.

From the top come title, notes, plot, x axis and legend. Text is measured and wrapped here, and
each part has a strip of its own, so nothing is clipped and the legend cannot cover data.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace

from .errors import PlotError, printable
from .fonts import Font
from .model import Axis, Figure, Ticks
from .styles import TEXT_SIZE, TICK_LENGTH, TITLE_SIZE, Style

MARGIN = 3.0
GAP = 4.0
LINE = 10.5
RISE = 0.35  # from a line's baseline to its middle, in ems
KEY_WIDTH = 26.0
COLUMN_GAP = 9.0
TICK_GAP = 7.0  # the least clear space between the labels of neighbouring ticks
TICK_ROOM = TICK_LENGTH + 2.0
SMALLEST_PLOT = 50.0
PLOT_SHAPE = 0.56  # the plot's height as a share of the page's width, without --height
SHAPE_A_SERIES = 0.06  # its least share for each series, so that a crowd of markers can spread
SLACK = 1.03  # for kerning and hinting


@dataclass(frozen=True)
class Text:
    text: str
    x: float
    y: float  # of the middle of the line
    align: str = "left"  # or "center", "right"
    size: float = TEXT_SIZE
    angle: int = 0


@dataclass(frozen=True)
class Key:
    """A legend's sample: a line KEY_WIDTH long from here, with a marker in its middle."""

    x: float
    y: float
    style: Style


@dataclass(frozen=True)
class Box:
    left: float
    bottom: float
    right: float
    top: float


@dataclass(frozen=True)
class Page:
    figure: Figure
    width: float
    height: float
    plot: Box
    x_ticks: Ticks
    y_ticks: Ticks
    texts: tuple[Text, ...]  # all of them, the labels of ticks too
    keys: tuple[Key, ...]


def lay_out_all(figures: Sequence[Figure], font: Font, width: float,
                height: float | None) -> list[Page]:
    """Pages of exactly this size, or an error that names a height at which all would fit."""
    pages = [lay_out(figure, font, width, height) for figure in figures]
    tallest = max(pages, key=lambda page: page.height)
    if height and tallest.height > height:
        needed = math.ceil(tallest.height / 7.2 + 0.01) / 10
        raise PlotError(f"{tallest.figure.name} does not fit a page {height / 72:.3g}in high",
                        f"use --height {needed}in or more, or leave --height out")
    return pages


def lay_out(figure: Figure, font: Font, width: float, height: float | None) -> Page:
    """Without a height the page gets one that suits it; one that is too small is raised."""
    room = width - 2 * MARGIN
    heading = [(line, TITLE_SIZE) for line in _wrap(font, figure.title, room, TITLE_SIZE)]
    heading += [(line, TEXT_SIZE) for note in figure.notes for line in _wrap(font, note, room)]
    x_label = _wrap(font, figure.x.label, room)
    keys, legend, legend_height = _legend(figure, font, room)
    above = MARGIN + LINE * len(heading) + GAP
    below = MARGIN + legend_height + LINE * (len(x_label) + 1) + TICK_ROOM + 1
    least, natural = _plot_heights(figure, font, width)
    height = max(height or math.ceil(above + natural + below), above + least + below)

    y_ticks = _y_ticks(figure.y, height - above - below)
    plot = Box(_left_edge(figure.y, y_ticks, font, width), below, width - MARGIN, height - above)
    x_ticks = _x_ticks(figure.x, font, plot, width)
    texts = [Text(line, MARGIN, height - MARGIN - LINE * (index + 0.5), size=size)
             for index, (line, size) in enumerate(heading)]
    texts += _x_tick_labels(figure.x, x_ticks, font, plot, width)
    texts += [_centred(font, line, (plot.left + plot.right) / 2,
                       plot.bottom - TICK_ROOM - 1 - LINE * (index + 1.5), width)
              for index, line in enumerate(x_label)]
    texts += _y_labels(figure.y, y_ticks, font, plot, width)
    return Page(figure, width, height, plot, x_ticks, y_ticks, (*texts, *legend), tuple(keys))


def _width(font: Font, text: str, size: float = TEXT_SIZE) -> float:
    return font.width(text, size) * SLACK


def _wrap(font: Font, text: str, room: float, size: float = TEXT_SIZE) -> list[str]:
    """Break at spaces, or after an underscore, or where it must be."""
    lines = []
    rest = printable(text).strip()
    while rest:
        end = 1
        while end < len(rest) and _width(font, rest[:end + 1], size) <= room:
            end += 1
        if end < len(rest):
            end = rest.rfind(" ", 0, end + 1) + 1 or rest.rfind("_", 0, end) + 1 or end
        lines.append(rest[:end].rstrip())
        rest = rest[end:].lstrip()
    return lines or ([""] if text else [])


def _centred(font: Font, text: str, x: float, y: float, width: float) -> Text:
    """Centred on x, or as near to that as the page allows."""
    reach = _width(font, text) / 2 + 1
    return Text(text, min(max(x, reach), width - reach), y, "center")


def _legend(figure: Figure, font: Font, room: float) -> tuple[list[Key], list[Text], float]:
    """Fill columns downwards, in as few rows as fit, centred at the foot of the page."""
    if not figure.legend:
        return [], [], 0.0
    entries = [(series.style, _wrap(font, series.label, room - KEY_WIDTH - GAP))
               for series in figure.series if series.keyed]
    for rows in range(1, len(entries) + 1):
        columns = [entries[first:first + rows] for first in range(0, len(entries), rows)]
        widths = [KEY_WIDTH + GAP + max(_width(font, line) for _, lines in column for line in lines)
                  for column in columns]
        spare = room - sum(widths) - COLUMN_GAP * (len(columns) - 1)
        if spare >= 0:
            break
    height = LINE * max(sum(len(lines) for _, lines in column) for column in columns)
    keys, texts = [], []
    x = MARGIN + spare / 2
    for column, column_width in zip(columns, widths):
        y = MARGIN + height - LINE / 2
        for style, lines in column:
            keys.append(Key(x, y, style))
            texts += [Text(line, x + KEY_WIDTH + GAP, y - LINE * index)
                      for index, line in enumerate(lines)]
            y -= LINE * len(lines)
        x += column_width + COLUMN_GAP
    return keys, texts, height + GAP


def _plot_heights(figure: Figure, font: Font, width: float) -> tuple[float, float]:
    """The least height that the plot can have, and the height that suits it."""
    if figure.legend:
        least = max(SMALLEST_PLOT, _width(font, figure.y.label))
        shape = min(max(PLOT_SHAPE, SHAPE_A_SERIES * len(figure.series)), 1)
        return least, max(least, width * shape)
    lines = max(len(_y_lines(font, name, width)) for _, name in figure.y.choices[0].labelled)
    rows = figure.y.high - figure.y.low
    return rows * lines * LINE, rows * (lines * LINE + 2 * GAP)


def _y_lines(font: Font, name: str, width: float) -> list[str]:
    return _wrap(font, name, width * 0.42)


def _y_ticks(axis: Axis, height: float) -> Ticks:
    def fits(ticks: Ticks) -> bool:
        places = [axis.share(value) * height for value, _ in ticks.labelled]
        return all(upper - lower >= LINE + GAP for lower, upper in zip(places, places[1:]))

    return next(filter(fits, axis.choices), axis.choices[-1])


def _left_edge(axis: Axis, ticks: Ticks, font: Font, width: float) -> float:
    widest = max(_width(font, line)
                 for _, name in ticks.labelled for line in _y_lines(font, name, width))
    return MARGIN + (LINE + GAP if axis.label else 0) + widest + TICK_ROOM


def _y_labels(axis: Axis, ticks: Ticks, font: Font, plot: Box, width: float) -> list[Text]:
    texts = []
    for value, name in ticks.labelled:
        lines = _y_lines(font, name, width)
        top = plot.bottom + axis.share(value) * (plot.top - plot.bottom) + LINE * len(lines) / 2
        texts += [Text(line, plot.left - TICK_ROOM, top - LINE * (index + 0.5), "right")
                  for index, line in enumerate(lines)]
    if axis.label:
        middle = (plot.bottom + plot.top) / 2
        texts.append(Text(axis.label, MARGIN + LINE / 2, middle, "center", angle=90))
    return texts


def _x_ticks(axis: Axis, font: Font, plot: Box, width: float) -> Ticks:
    def fits(ticks: Ticks) -> bool:
        labels = _x_tick_labels(axis, ticks, font, plot, width)
        return all(right.x - left.x >= _width(font, left.text + right.text) / 2 + TICK_GAP
                   for left, right in zip(labels, labels[1:]))

    last = axis.choices[-1]
    return next(filter(fits, axis.choices), replace(last, labelled=last.labelled[:1]))


def _x_tick_labels(axis: Axis, ticks: Ticks, font: Font, plot: Box, width: float) -> list[Text]:
    texts = []
    for value, name in ticks.labelled:
        lines = _wrap(font, name, width / 2)
        x = plot.left + axis.share(value) * (plot.right - plot.left)
        label = lines[0] + "…" if len(lines) > 1 else "".join(lines)
        texts.append(_centred(font, label, x, plot.bottom - TICK_ROOM - LINE / 2 + 1, width))
    return texts
