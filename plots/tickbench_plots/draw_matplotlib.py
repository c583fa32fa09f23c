"""Draw pages with matplotlib."""

import io
import logging
import multiprocessing
import os
import signal
import warnings
from collections.abc import Iterator, Sequence
from itertools import chain, groupby
from pathlib import Path
from typing import Any

import matplotlib
from matplotlib.collections import LineCollection
from matplotlib.figure import Figure
from matplotlib.font_manager import FontProperties
from matplotlib.lines import Line2D
from matplotlib.transforms import Affine2D

from . import styles
from .backend import Job, pixels
from .fonts import DEFAULT_FONT, Font
from .layout import KEY_WIDTH, RISE, Page
from .model import Series

INFIX = ""
MOST_WORKERS = 8
SETTINGS = {
    "svg.hashsalt": "tickbench",  # otherwise identifiers are random
    "svg.fonttype": "path",
    "pdf.fonttype": 42,  # publishers refuse Type 3
    "lines.scale_dashes": False,
    "lines.markeredgewidth": styles.THIN_WIDTH,
    "axes.linewidth": styles.THIN_WIDTH,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "text.hinting": "no_hinting",
    "path.snap": False,
}
UNDATED = {"svg": {"Date": None}, "pdf": {"CreationDate": None}, "png": {}}
# The symbol of each marker, and a scale that gives all about the same weight.
MARKERS = {"circle": ("o", 1.0), "square": ("s", 0.9), "up": ("^", 1.1), "down": ("v", 1.1),
           "diamond": ("D", 0.85), "cross": ("x", 1.1), "plus": ("+", 1.4)}


def bundled_fonts() -> dict[str, Path]:
    return {DEFAULT_FONT: Path(matplotlib.get_data_path(), "fonts", "ttf", "DejaVuSans.ttf")}


def draw(jobs: Sequence[Job], font: Font) -> Iterator[bytes]:
    matplotlib.rcdefaults()
    matplotlib.rcParams.update(SETTINGS)
    # It logs every table that it drops from a font; missing glyphs are reported by the caller.
    logging.getLogger("fontTools").setLevel(logging.ERROR)
    warnings.filterwarnings("ignore", message="Glyph .* missing|Matplotlib currently does not")
    tasks = [(page, [form for _, form in group], font)
             for page, group in groupby(jobs, key=lambda job: job[0])]
    workers = min(len(tasks), os.cpu_count() or 1, MOST_WORKERS)
    try:
        # Forked, so that each worker starts with matplotlib loaded and set up.
        pool = multiprocessing.get_context("fork").Pool(workers, _leave_signals_to_parent)
    except (OSError, ImportError):  # some sandboxes have no semaphores
        yield from chain.from_iterable(map(_draw_page, tasks))
        return
    with pool:
        yield from chain.from_iterable(pool.imap(_draw_page, tasks))


def _leave_signals_to_parent() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    signal.signal(signal.SIGTERM, signal.SIG_DFL)


def _draw_page(task: tuple[Page, list[str], Font]) -> list[bytes]:
    page, formats, font = task
    canvas = _build(page, font)
    return [_save(canvas, page, form) for form in formats]


def _save(canvas: Any, page: Page, form: str) -> bytes:
    sides = (page.width, page.height)
    # matplotlib truncates to whole pixels, so 3.3in would come to 989 of them.
    canvas.set_size_inches([(pixels(side) + 1e-6) / styles.PNG_DPI if form == "png" else side / 72
                            for side in sides])
    content = io.BytesIO()
    canvas.savefig(content, format=form, dpi=styles.PNG_DPI, metadata=UNDATED[form])
    return content.getvalue()


def _build(page: Page, font: Font) -> Any:
    canvas = Figure(figsize=(page.width / 72, page.height / 72))
    on_page = Affine2D().scale(1 / page.width, 1 / page.height) + canvas.transFigure
    box = page.plot
    plot = canvas.add_axes((box.left / page.width, box.bottom / page.height,
                            (box.right - box.left) / page.width,
                            (box.top - box.bottom) / page.height))
    _draw_axes(plot, page)
    _draw_guides(plot, page)
    for series in page.figure.series:
        _draw_series(plot, series)
    for key in page.keys:
        canvas.add_artist(Line2D([key.x + KEY_WIDTH * share for share in (0, 0.5, 1)], [key.y] * 3,
                                 markevery=[1], transform=on_page, **_line_style(key.style)))
    for text in page.texts:
        drop = RISE * text.size
        x, y = (text.x + drop, text.y) if text.angle else (text.x, text.y - drop)
        canvas.text(x, y, text.text, transform=on_page, ha=text.align, va="baseline",
                    rotation=text.angle, rotation_mode="anchor", parse_math=False, color=styles.INK,
                    fontproperties=FontProperties(fname=font.path, size=text.size))
    return canvas


def _draw_axes(plot: Any, page: Page) -> None:
    x, y = page.figure.x, page.figure.y
    plot.set(xscale="log" if x.log else "linear", yscale="log" if y.log else "linear")
    plot.set(xlim=(x.low, x.high), ylim=(y.low, y.high))
    # One line of markers draws in a fraction of the time that matplotlib's tick objects take.
    plot.xaxis.set_visible(False)
    plot.yaxis.set_visible(False)
    for ticks, upright in ((page.x_ticks, True), (page.y_ticks, False)):
        major = [value for value, _ in ticks.labelled]
        _lines_across(plot, major, upright, styles.GRID_INK, styles.GRID_WIDTH)
        for values, length in ((major, styles.TICK_LENGTH), (ticks.minor, styles.TICK_LENGTH / 2)):
            edge = [0] * len(values)
            plot.add_artist(Line2D(
                *((values, edge) if upright else (edge, values)), linestyle="none",
                marker=3 if upright else 0, markersize=length, color=styles.INK, clip_on=False,
                transform=plot.get_xaxis_transform() if upright else plot.get_yaxis_transform()))


def _draw_guides(plot: Any, page: Page) -> None:
    for low, high in page.figure.bands:
        plot.axvspan(low, high, color=styles.BAND_INK, linewidth=0, zorder=0)
    _lines_across(plot, page.figure.x_rules, True, styles.RULE_INK, styles.THIN_WIDTH)
    _lines_across(plot, page.figure.y_rules, False, styles.RULE_INK, styles.THIN_WIDTH)


def _lines_across(plot: Any, values: Sequence[float], upright: bool, ink: str,
                  width: float) -> None:
    lines = [[(value, end) if upright else (end, value) for end in (0, 1)] for value in values]
    transform = plot.get_xaxis_transform() if upright else plot.get_yaxis_transform()
    plot.add_collection(LineCollection(lines, colors=ink, linewidths=width, transform=transform,
                                       zorder=1), autolim=False)


def _draw_series(plot: Any, series: Series) -> None:
    across = [[(end, p.y) for end in p.x_interval] for p in series.points if p.x_interval]
    upright = [[(p.x, end) for end in p.y_interval] for p in series.points if p.y_interval]
    for intervals, cap in ((across, "|"), (upright, "_")):
        if intervals:
            _add_line(plot, intervals, color=series.style.colour, linewidth=styles.THIN_WIDTH,
                      marker=cap, markersize=styles.CAP_WIDTH, solid_capstyle="butt")
    if series.runs:
        _add_line(plot, [[(p.x, p.y) for p in run] for run in series.runs], zorder=3,
                  **_line_style(series.style))


def _add_line(plot: Any, runs: list[list[tuple[float, float]]], **style: object) -> None:
    gap = (float("nan"), float("nan"))
    plot.add_line(Line2D(*zip(*(point for run in runs for point in (*run, gap))), **style))


def _line_style(style: styles.Style) -> dict[str, Any]:
    symbol, scale = MARKERS[style.marker]
    return {"color": style.colour, "linewidth": styles.CURVE_WIDTH, "solid_capstyle": "butt",
            "linestyle": (0, style.dash) if style.dash else "-", "marker": symbol,
            "markersize": styles.MARKER_SIZE * scale * style.scale * (1 if style.filled else 1.15),
            "markerfacecolor": style.colour if style.filled else "none"}
