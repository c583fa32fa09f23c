"""Read and validate a result folder's run.json and summary.csv."""

import json
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from . import table
from .errors import PlotError, suggest
from .table import REMAKE

FORMAT_VERSION = 1
STATUSES = ("ok", "wrong", "crashed", "timeout", "too_slow", "unsupported", "unavailable")
KINDS = ("exact", "approximate", "peer")
OTHER_BUILD = "@against"  # ends the name of a row that the other build of --against measured
ESTIMATES = ("ns_per_tick", "speedup")
BOUNDS = ("", "_low", "_high")
MEASURES = tuple(name + bound for name in ESTIMATES for bound in BOUNDS)
COLUMNS = ("experiment", "workload", "size", "params", "seed", "variant", "kind", "status",
           "baseline", *MEASURES)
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
    seed: int
    cold: bool  # not among the params, so that no sweep runs from warm to cold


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
class Stored:
    """What run.json says of the run's progress and of summary.csv, where it says anything."""

    cases: int = 0
    planned: int = 0
    rows: int | None = None
    length: int = 0
    hash: str = ""


@dataclass(frozen=True)
class Results:
    experiments: dict[str, Experiment]
    cases: dict[Case, dict[str, Row]]  # each case's rows, by variant
    stored: Stored

    @property
    def paired(self) -> bool:
        """Whether it holds two builds."""
        return any(name.endswith(OTHER_BUILD) for rows in self.cases.values() for name in rows)


def read_results(folder: Path) -> Results:
    if not folder.is_dir():
        cause = "is not a folder" if folder.exists() else "does not exist"
        remedy = "name a folder that 'tickbench run' wrote, such as results/latest"
        siblings = (str(path.parent) for path in sorted(folder.parent.glob("*/summary.csv")))
        raise PlotError(f"'{folder}' {cause}", suggest(str(folder), siblings, remedy))
    results = _read_run(folder / "run.json")
    _read_summary(folder / "summary.csv", results)
    for case, rows in sorted(results.cases.items()):
        variants = results.experiments[case.experiment].variants
        variants.extend(sorted({name.removesuffix(OTHER_BUILD) for name in rows} - set(variants)))
    return results


def _read_run(path: Path) -> Results:
    try:
        run = json.loads(table.decode(path, table.read_bytes(path)))
        version = _member(run, "format_version", int, 0)
        if version < 1:
            raise ValueError("it has no valid format_version")
        if version > FORMAT_VERSION:
            raise PlotError(f"'{path}' has format_version {version}, and this tickbench reads "
                            f"{FORMAT_VERSION}", "plot it with a newer tickbench")
        described = _member(run, "experiments", dict, {})
        return Results({name: _experiment(each) for name, each in described.items()}, {},
                       _stored(_member(run, "stored", dict, {})))
    except (ValueError, RecursionError) as error:
        raise PlotError(f"'{path}' is malformed: {error}", REMAKE) from error


def _member(parent: object, key: str, kind: type, default: object) -> Any:
    if not isinstance(parent, dict):
        raise ValueError(f"expected an object that holds '{key}'")
    value = parent.get(key, default)
    if key in parent and type(value) is not kind:
        raise ValueError(f"'{key}' has the wrong type")
    return value


def _stored(stored: object) -> Stored:
    summary = _member(_member(stored, "files", dict, {}), "summary.csv", dict, {})
    return Stored(_member(stored, "cases", int, 0), _member(stored, "planned", int, 0),
                  _member(summary, "rows", int, None), _member(summary, "bytes", int, 0),
                  _member(summary, "hash", str, ""))


def _experiment(described: object) -> Experiment:
    variants = _member(described, "variants", list, [])
    if not all(isinstance(name, str) for name in variants):
        raise ValueError("'variants' must list names")
    parameters = _member(described, "parameters", dict, {})
    defaults = {name: _member(each, "default", str, "") for name, each in parameters.items()}
    return Experiment(_member(described, "size_name", str, "size"), list(dict.fromkeys(variants)),
                      {name: value for name, value in defaults.items() if value})


def _read_summary(path: Path, results: Results) -> None:
    text = table.decode(path, _whole_cases(table.read_bytes(path), results.stored))
    records = table.read_table(path, text, COLUMNS, MEASURES)
    for record in records:
        try:
            _add_row(record.cells, results)
        except ValueError as error:
            raise PlotError(f"'{path}' line {record.line}: {error}", REMAKE) from error
    _vet_counts(path, len(records), len(results.cases), results.stored)


def _vet_counts(path: Path, rows: int, cases: int, stored: Stored) -> None:
    remedy = "restore the file or, if you changed it on purpose, delete 'stored' from run.json"
    if stored.rows is not None and rows != stored.rows:
        cause = "is cut short" if rows < stored.rows else "has grown"
        raise PlotError(f"'{path}' {cause}: it has {rows} rows and run.json records {stored.rows}",
                        remedy)
    if 0 < stored.cases < cases:
        raise PlotError(f"'{path}' has {cases} cases and run.json records {stored.cases}, so a "
                        "row's experiment, workload, size, params or seed has changed", remedy)


def _whole_cases(content: bytes, stored: Stored) -> bytes:
    """Bytes that follow exactly what run.json records are from a case still being written."""
    if len(content) <= stored.length or stored.cases >= stored.planned:
        return content
    digest = 0  # FNV-1a's steps, from zero, as in harness/store/files.c
    for byte in content[:stored.length]:
        digest = (digest ^ byte) * 0x100000001b3 % 2 ** 64
    return content[:stored.length] if f"{digest:016x}" == stored.hash else content


def _add_row(cells: dict[str, str], results: Results) -> None:
    for column in ("experiment", "workload", "variant"):
        if not cells[column]:
            raise ValueError(f"{column} is empty")
    for column, known in (("status", STATUSES), ("kind", KINDS)):
        if cells[column] not in known:
            raise ValueError(f"unknown {column} '{cells[column]}'")
    experiment = results.experiments.setdefault(cells["experiment"], Experiment())
    rows = results.cases.setdefault(_case(cells, experiment), {})
    if cells["variant"] in rows:
        raise ValueError(f"a second row for '{cells['variant']}' in one case")
    rows[cells["variant"]] = Row(cells["kind"], cells["status"], cells["baseline"],
                                 _estimates(cells))
    _vet_baselines(rows)


def _case(cells: dict[str, str], experiment: Experiment) -> Case:
    params = {**experiment.defaults, **_params(cells["params"])}
    cold = params.pop("cold", "0")
    if cold not in ("0", "1"):
        raise ValueError(f"params has cold={cold}, not 0 or 1")
    return Case(cells["experiment"], cells["workload"], _count(cells, "size"),
                tuple(sorted(params.items())), _count(cells, "seed"), cold == "1")


def _vet_baselines(rows: dict[str, Row]) -> None:
    """A case has one baseline, or else each row has its namesake in the other build."""
    ranked = {name: row.baseline for name, row in rows.items() if "speedup" in row.estimates}
    if "" in ranked.values():
        raise ValueError("a speedup without a baseline")
    if any(name.endswith(OTHER_BUILD) for name in (*rows, *ranked.values())):
        for name, baseline in ranked.items():
            if baseline != name.removesuffix(OTHER_BUILD) + OTHER_BUILD:
                raise ValueError(f"the baseline of '{name}' is not its namesake in the other build")
    elif len(set(ranked.values())) > 1:
        raise ValueError("two baselines in one case")


def _params(text: str) -> dict[str, str]:
    pairs = [pair.partition("=") for pair in text.split(";") if pair]
    if not all(name and equals for name, equals, _ in pairs):
        raise ValueError(f"params is '{text}', not like 'a=1;b=2'")
    return {name: value for name, _, value in pairs}


def _estimates(cells: dict[str, str]) -> dict[str, Estimate]:
    if cells["status"] == "ok" and not cells["ns_per_tick"]:
        raise ValueError("status is ok, but ns_per_tick is empty")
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


def _count(cells: dict[str, str], column: str) -> int:
    value = table.count(cells[column])
    if value is None or value >= LARGEST:
        raise ValueError(f"{column} is '{cells[column]}', not a count in plain digits")
    return value


def _number(cells: dict[str, str], column: str) -> float:
    value = table.number(cells[column])
    if value is None or not (value == 0 or 1 / LARGEST < float(value) < LARGEST):
        raise ValueError(f"{column} is '{cells[column]}', not a measurement in plain digits")
    return float(value)
