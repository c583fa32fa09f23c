"""Turn each sweep into figures: one for each quantity in QUANTITIES."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from . import axes
from .model import Axis, Figure, Point, Series
from .results import OTHER_BUILD, Estimate, Results, Row
from .styles import Style, pair_styles, variant_style
from .sweeps import Sweep, find_sweeps

LOG_RATIO = 8  # a parameter whose values span at least this gets a logarithmic axis


@dataclass(frozen=True)
class Quantity:
    name: str  # ends the figure's name
    column: str
    label: str
    format: Callable[[float], str]
    paired_note: str  # under the title, when the run holds two builds
    relative: bool = False  # to the baseline


QUANTITIES = (
    Quantity("cost", "ns_per_tick", "time a tick", axes.format_time,
             "filled: this build; hollow: the other build"),
    Quantity("speedup", "speedup", "speedup", axes.format_ratio,
             "baseline: the same variant in the other build", relative=True),
)


@dataclass(frozen=True)
class Track:
    """One variant along a sweep: an estimate for each case, or None where there is none."""

    label: str
    style: Style
    estimates: list[Estimate | None]
    other_build: bool
    keyed: bool = True


@dataclass(frozen=True)
class Stretch:
    """Neighbouring cases that share a baseline, by their indices in the sweep."""

    baseline: str
    first: int
    last: int


def make_figures(results: Results, grey: bool) -> tuple[list[Figure], list[str]]:
    """The figures, and the names of those left out because they would hold no point."""
    figures, empty = [], []
    for sweep in find_sweeps(results):
        for quantity in QUANTITIES:
            name = f"{sweep.stem}-{quantity.name}"
            tracks = _tracks(results, sweep, quantity, grey)
            if any(any(track.estimates) for track in tracks):
                figures.append(_figure(name, results, sweep, quantity, tracks))
            else:
                empty.append(name)
    return figures, empty


def _tracks(results: Results, sweep: Sweep, quantity: Quantity, grey: bool) -> list[Track]:
    tracks: list[Track] = []
    paired = results.paired
    for index, variant in enumerate(results.experiments[sweep.cases[0].experiment].variants):
        styles = pair_styles(index, grey) if paired else (variant_style(index, grey),)
        names = (variant,) if quantity.relative else (variant, variant + OTHER_BUILD)
        found = (_track(results, sweep, quantity, *each) for each in zip(names, styles))
        builds = [track for track in found if track]
        # One key serves a pair, unless it must say why the other build has no point.
        tracks += builds[:1] + [replace(track, keyed=not any(track.estimates))
                                for track in builds[1:]]
    return tracks


def _track(results: Results, sweep: Sweep, quantity: Quantity, name: str,
           style: Style) -> Track | None:
    rows = [results.cases[case].get(name) for case in sweep.cases]
    if not any(rows):
        return None
    found = [row.estimates.get(quantity.column) if row else None for row in rows]
    estimates = [each if each and each.value > 0 else None for each in found]
    label = _label(name, [row for row in rows if row], any(estimates))
    return Track(label, style, estimates, name.endswith(OTHER_BUILD))


def _label(variant: str, rows: list[Row], drawn: bool) -> str:
    remarks = ["approx."] if any(row.kind == "approximate" for row in rows) else []
    if not drawn:
        remarks += sorted(set(map(_why_not_drawn, rows)))
    return f"{variant} ({', '.join(remarks)})" if remarks else variant


def _why_not_drawn(row: Row) -> str:
    if row.status != "ok":
        return row.status.replace("_", " ")
    return "no value" if row.baseline else "no baseline"


def _figure(name: str, results: Results, sweep: Sweep, quantity: Quantity,
            tracks: list[Track]) -> Figure:
    rules = (1.0,) if quantity.relative else ()
    bounds = [bound for track in tracks for each in track.estimates if each
              for bound in (each.low, each.value, each.high) if bound > 0]
    measured = axes.measured_axis(quantity.label, [*bounds, *rules], quantity.format)
    stretches = _stretches(results, sweep) if quantity.relative and not results.paired else []
    notes = (quantity.paired_note,) if results.paired else _baseline_notes(sweep, stretches)
    if len(sweep.cases) == 1:
        rows = axes.category_axis("", [track.label for track in reversed(tracks)])
        dots = tuple(_dot(track, len(tracks) - 1 - index, measured)
                     for index, track in enumerate(tracks))
        return Figure(name, sweep.title, notes, measured, replace(rows, choices=rows.choices[:1]),
                      dots, legend=False, x_rules=rules)
    swept, places, breaks = _swept_axis(results, sweep)
    breaks |= {stretch.first for stretch in stretches}
    curves = tuple(_curve(track, places, breaks, measured) for track in tracks)
    borders = [_between(swept, places[each.first - 1], places[each.first])
               for each in stretches[1:]]
    return Figure(name, sweep.title, notes, swept, measured, curves, x_rules=tuple(borders),
                  y_rules=rules, bands=tuple(zip(borders[::2], [*borders, swept.high][1::2])))


def _swept_axis(results: Results, sweep: Sweep) -> tuple[Axis, list[float], set[int]]:
    """The axis, each case's place on it, and the cases that no line may reach from the left."""
    names = [sweep.value(case) for case in sweep.cases]
    if sweep.parameter is None:
        label = results.experiments[sweep.cases[0].experiment].size_name
        values, log = [float(case.size) for case in sweep.cases], True
    else:
        label = sweep.parameter
        values = [value for value in map(axes.parse_number, names) if value is not None]
        if len(set(values)) < len(names):
            places = range(len(names))
            return axes.category_axis(label, names), list(map(float, places)), set(places)
        log = values[0] >= 0 and values[-1] >= LOG_RATIO * (values[0] or values[1])
    return *axes.swept_axis(label, values, names, log), {1} if log and values[0] == 0 else set()


def _between(axis: Axis, left: float, right: float) -> float:
    return float((left * right) ** 0.5) if axis.log else (left + right) / 2


def _interval(estimate: Estimate, axis: Axis) -> tuple[float, float]:
    return max(estimate.low, axis.low), estimate.high


def _dot(track: Track, place: float, measured: Axis) -> Series:
    runs = tuple((Point(each.value, place, x_interval=_interval(each, measured)),)
                 for each in track.estimates if each)
    return Series(track.label, track.style, runs)


def _curve(track: Track, places: Sequence[float], breaks: set[int], measured: Axis) -> Series:
    runs: list[list[Point]] = [[]]
    for index, (place, estimate) in enumerate(zip(places, track.estimates)):
        if estimate is None or index in breaks or track.other_build:
            runs.append([])
        if estimate:
            runs[-1].append(Point(place, estimate.value, y_interval=_interval(estimate, measured)))
    return Series(track.label, track.style, tuple(tuple(run) for run in runs if run),
                  track.keyed)


def _stretches(results: Results, sweep: Sweep) -> list[Stretch]:
    stretches: list[Stretch] = []
    for index, case in enumerate(sweep.cases):
        ranked = next((r for r in results.cases[case].values() if "speedup" in r.estimates), None)
        if ranked and stretches and stretches[-1].baseline == ranked.baseline:
            stretches[-1] = replace(stretches[-1], last=index)
        elif ranked:
            stretches.append(Stretch(ranked.baseline, index, index))
    return stretches


def _baseline_notes(sweep: Sweep, stretches: list[Stretch]) -> tuple[str, ...]:
    if len(stretches) <= 1:
        return tuple(f"baseline: {stretch.baseline}" for stretch in stretches)
    parts = []
    for index, stretch in enumerate(stretches):
        first, last = (sweep.value(sweep.cases[end]) for end in (stretch.first, stretch.last))
        span = first if first == last else f"{first} to {last}"
        parts.append(f"baseline at {span}{' (shaded)' if index % 2 else ''}: {stretch.baseline}")
    return tuple(parts)
