"""Group cases so that within a group exactly one thing varies, and name the groups."""

import hashlib
import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace

from .axes import format_size, parse_number
from .results import Case, Results

LONGEST_STEM = 120


@dataclass(frozen=True)
class Sweep:
    """Cases in the order of what varies: `parameter`, or else size. One case is a lone case."""

    cases: tuple[Case, ...]
    parameter: str | None = None
    title: str = ""
    stem: str = ""  # safe as a file name, and unique in any letter case

    def value(self, case: Case) -> str:
        """What varies, as it is printed."""
        if self.parameter is None:
            return format_size(case.size)
        return dict(case.params)[self.parameter]


def find_sweeps(results: Results) -> list[Sweep]:
    """Every case is in at least one sweep, and in several where sweeps cross."""
    workloads: dict[tuple[str, str], list[Case]] = defaultdict(list)
    for case in sorted(results.cases):
        workloads[case.experiment, case.workload].append(case)
    sweeps = [_described(sweep, cases, results.experiments[experiment].defaults)
              for (experiment, _), cases in workloads.items() for sweep in _split(cases)]
    uses = Counter(sweep.stem.lower() for sweep in sweeps)
    return [sweep if uses[sweep.stem.lower()] == 1 else _fingerprinted(sweep) for sweep in sweeps]


def _split(cases: list[Case]) -> list[Sweep]:
    sweeps = [Sweep(tuple(group)) for group in _groups((replace(c, size=0), c) for c in cases)]
    for name in sorted({name for case in cases for name, _ in case.params}):
        for group in _groups((_without(c, name), c) for c in cases if name in dict(c.params)):
            group.sort(key=lambda case: _value_order(dict(case.params)[name]))
            sweeps.append(Sweep(tuple(group), name))
    swept = {case for sweep in sweeps for case in sweep.cases}
    return sweeps + [Sweep((case,)) for case in cases if case not in swept]


def _groups(keyed: Iterable[tuple[Case, Case]]) -> Iterator[list[Case]]:
    groups: dict[Case, list[Case]] = defaultdict(list)
    for key, case in keyed:
        groups[key].append(case)
    return (group for group in groups.values() if len(group) > 1)


def _without(case: Case, parameter: str) -> Case:
    return replace(case, params=tuple(pair for pair in case.params if pair[0] != parameter))


def _value_order(value: str) -> tuple[bool, float, str]:
    number = parse_number(value)
    return number is None, number or 0.0, value


def _described(sweep: Sweep, workload: list[Case], defaults: dict[str, str]) -> Sweep:
    """Title and stem say what is held fixed, leaving out defaults and an only seed."""
    first = sweep.cases[0]
    title = [f"{first.experiment}: {first.workload}"]
    stem = [first.experiment, first.workload]
    if sweep.parameter is not None or len(sweep.cases) == 1:
        title.append(f"size {format_size(first.size)}")
        if any(case.size != first.size for case in workload):
            stem.append(format_size(first.size))
    for name, value in first.params:
        if name != sweep.parameter and value != defaults.get(name):
            title.append(f"{name}={value}")
            stem.append(name + value)
    if first.cold:
        title.append("cold caches")
        stem += ["cold", "caches"]
    if any(case.seed != first.seed for case in workload):
        title.append(f"seed {first.seed}")
        stem.append(f"seed{first.seed}")
    if sweep.parameter is not None:
        stem += ["by", sweep.parameter]
    safe = "-".join(re.sub(r"\W", "_", part, flags=re.ASCII) for part in stem)
    return replace(sweep, title=", ".join(title), stem=safe[:LONGEST_STEM])


def _fingerprinted(sweep: Sweep) -> Sweep:
    digest = hashlib.sha256(ascii((sweep.cases, sweep.parameter)).encode()).hexdigest()
    return replace(sweep, stem=f"{sweep.stem}-{digest[:8]}")
