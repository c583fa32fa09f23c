"""Read and validate a result folder's run.json and summary.csv."""

import csv
import io
import json
import math
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from .errors import PlotError, suggest

FORMAT_VERSION = 1
STATUSES = ("ok", "wrong", "crashed", "timeout", "too_slow", "unsupported", "unavailable")
ESTIMATES = ("ns_per_tick", "speedup")
BOUNDS = ("", "_low", "_high")
COLUMNS = ("experiment", "workload", "size", "params", "seed", "variant", "kind", "status",
           "baseline", *(name + bound for name in ESTIMATES for bound in BOUNDS))
REMAKE = "restore the file, or make a new folder with 'tickbench run'"
# Far beyond any measurement, and small enough that the arithmetic of axes cannot overflow.
LARGEST = 1e30

Params = tuple[tuple[str, str], ...]


@dataclass(frozen=True)
class Estimate:
    value: float
    low: float
    high: float


@dataclass(frozen=True, order=True)
class Case:
    experiment: str
    workload: str
    size: int
    params: Params  # sorted by name, with the defaults filled in
    seed: str


@dataclass(frozen=True)
class Row:
    kind: str
    status: str
    baseline: str
    estimates: dict[str, Estimate]  # by column name; only what was measured


@dataclass
class Experiment:
    size_name: str = "size"
    variants: list[str] = field(default_factory=list)  # the order fixes each one's style
    defaults: dict[str, str] = field(default_factory=dict)


@dataclass(frozen=True)
class Results:
    experiments: dict[str, Experiment]
    cases: dict[Case, dict[str, Row]]  # each case's rows, by variant


def read_results(folder: Path) -> Results:
    if not folder.is_dir():
        cause = "is not a folder" if folder.exists() else "does not exist"
        remedy = "name a folder that 'tickbench run' wrote, such as results/latest"
        siblings = (str(path.parent) for path in sorted(folder.parent.glob("*/summary.csv")))
        raise PlotError(f"'{folder}' {cause}", suggest(str(folder), siblings, remedy))
    results = Results(_read_run(folder / "run.json"), {})
    _read_summary(folder / "summary.csv", results)
    for case, rows in sorted(results.cases.items()):
        variants = results.experiments[case.experiment].variants
        variants.extend(sorted(set(rows) - set(variants)))
    return results


def _read_text(path: Path) -> str:
    try:
        return path.read_bytes().decode("utf-8-sig")
    except OSError as error:
        raise PlotError(f"cannot read '{path}': {error.strerror}",
                        "name a readable folder that 'tickbench run' wrote") from error
    except UnicodeDecodeError as error:
        raise PlotError(f"'{path}' is not UTF-8 text", REMAKE) from error


def _read_run(path: Path) -> dict[str, Experiment]:
    try:
        run = json.loads(_read_text(path))
        version = _member(run, "format_version", int, 0)
        if version < 1:
            raise ValueError("it has no valid format_version")
        if version > FORMAT_VERSION:
            raise PlotError(f"'{path}' has format_version {version}, and this tickbench reads "
                            f"{FORMAT_VERSION}", "plot it with a newer tickbench")
        described = _member(run, "experiments", dict, {})
        return {name: _experiment(each) for name, each in described.items()}
    except (ValueError, RecursionError) as error:
        raise PlotError(f"'{path}' is malformed: {error}", REMAKE) from error


def _member(parent: object, key: str, kind: type, default: object) -> Any:
    if not isinstance(parent, dict):
        raise ValueError(f"expected an object that holds '{key}'")
    value = parent.get(key, default)
    if not isinstance(value, kind):
        raise ValueError(f"'{key}' has the wrong type")
    return value


def _experiment(described: object) -> Experiment:
    variants = _member(described, "variants", list, [])
    if not all(isinstance(name, str) for name in variants):
        raise ValueError("'variants' must list names")
    parameters = _member(described, "parameters", dict, {})
    defaults = {name: _member(each, "default", str, "") for name, each in parameters.items()}
    return Experiment(_member(described, "size_name", str, "size"), list(dict.fromkeys(variants)),
                      {name: value for name, value in defaults.items() if value})


def _read_summary(path: Path, results: Results) -> None:
    reader = csv.reader(io.StringIO(_read_text(path), newline=""), strict=True)
    try:
        header: list[str] = next(reader, [])
        missing = [name for name in COLUMNS if name not in header]
        if missing:
            raise PlotError(f"'{path}' has no column '{missing[0]}'", REMAKE)
        for cells in filter(None, reader):
            if len(cells) != len(header):
                raise ValueError(f"{len(cells)} cells where the header has {len(header)}")
            _add_row(dict(zip(header, cells)), results)
    except (ValueError, csv.Error) as error:
        raise PlotError(f"'{path}' line {reader.line_num}: {error}", REMAKE) from error


def _add_row(cells: dict[str, str], results: Results) -> None:
    for column in ("experiment", "workload", "variant"):
        if not cells[column]:
            raise ValueError(f"{column} is empty")
    if cells["status"] not in STATUSES:
        raise ValueError(f"unknown status '{cells['status']}'")
    if not cells["size"].isdecimal() or float(cells["size"]) >= LARGEST:
        raise ValueError(f"size is '{cells['size']}', not a count")
    experiment = results.experiments.setdefault(cells["experiment"], Experiment())
    params = tuple(sorted({**experiment.defaults, **_params(cells["params"])}.items()))
    case = Case(cells["experiment"], cells["workload"], int(cells["size"]), params, cells["seed"])
    rows = results.cases.setdefault(case, {})
    if cells["variant"] in rows:
        raise ValueError(f"a second row for '{cells['variant']}' in one case")
    row = Row(cells["kind"], cells["status"], cells["baseline"], _estimates(cells))
    if len({each.baseline for each in (row, *rows.values()) if "speedup" in each.estimates}) > 1:
        raise ValueError("two baselines in one case")
    rows[cells["variant"]] = row


def _params(text: str) -> dict[str, str]:
    pairs = [pair.partition("=") for pair in text.split(";") if pair]
    if not all(name and equals for name, equals, _ in pairs):
        raise ValueError(f"params is '{text}', not like 'a=1;b=2'")
    return {name: value for name, _, value in pairs}


def _estimates(cells: dict[str, str]) -> dict[str, Estimate]:
    found = {}
    for name in ESTIMATES:
        if cells["status"] != "ok" or not cells[name]:
            continue
        value, low, high = (_number(cells, name + bound if cells[name + bound] else name)
                            for bound in BOUNDS)
        if not low <= value <= high:
            raise ValueError(f"{name} lies outside its interval")
        found[name] = Estimate(value, low, high)
    return found


def _number(cells: dict[str, str], column: str) -> float:
    try:
        value = float(cells[column])
    except ValueError:
        value = math.nan
    if not (value == 0 or 1 / LARGEST < value < LARGEST):
        raise ValueError(f"{column} is '{cells[column]}', not a measurement")
    return value
