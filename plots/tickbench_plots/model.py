"""What a figure shows, in the data's own units. Nothing here knows a page or a back end."""

import math
from dataclasses import dataclass

from .styles import Style


@dataclass(frozen=True)
class Ticks:
    labelled: tuple[tuple[float, str], ...]
    minor: tuple[float, ...] = ()


@dataclass(frozen=True)
class Axis:
    label: str
    low: float
    high: float
    log: bool
    choices: tuple[Ticks, ...]  # densest first: the layout takes the first that fits

    def share(self, value: float) -> float:
        """How far along the axis a value lies, from 0 to 1."""
        if self.log:
            return math.log(value / self.low) / math.log(self.high / self.low)
        return (value - self.low) / (self.high - self.low)


@dataclass(frozen=True)
class Point:
    x: float
    y: float
    x_interval: tuple[float, float] | None = None
    y_interval: tuple[float, float] | None = None


@dataclass(frozen=True)
class Series:
    label: str
    style: Style
    runs: tuple[tuple[Point, ...], ...]  # a line joins the points of a run, and never two runs
    keyed: bool = True  # whether the legend lists it

    @property
    def points(self) -> list[Point]:
        return [point for run in self.runs for point in run]


@dataclass(frozen=True)
class Figure:
    name: str  # of its files, without the ending
    title: str
    notes: tuple[str, ...]  # under the title, each from a new line
    x: Axis
    y: Axis
    series: tuple[Series, ...]
    legend: bool = True  # without one, the y axis names the series
    x_rules: tuple[float, ...] = ()  # reference lines across the plot, at these values
    y_rules: tuple[float, ...] = ()
    bands: tuple[tuple[float, float], ...] = ()  # shaded ranges of x
