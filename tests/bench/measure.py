"""Times cases in turn, and takes the empty run from each."""

import os
import statistics
import subprocess
import sys
import time
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Protocol

from workspace import FOLDER

# Returns a running total, such as the requests that a service has answered.
Meter = Callable[[], float]


class Failure(Exception):
    """A command failed, or did not do what it was timed for."""


@dataclass
class Run:
    seconds: float
    peak_mib: float | None = None
    output: str = ""
    succeeded: int = 0
    changed: int = 0


class Front(Protocol):
    """A way to run tasks: a playbook, a state file or a script."""

    def run(self, tasks: Sequence[object]) -> Run: ...


@dataclass
class Case:
    name: str
    front: Front
    # A function is called anew for each task.
    task: object
    count: int
    changes: bool = False
    meters: Mapping[str, Meter] = field(default_factory=dict)
    # A peer that may not run here. The table then says why.
    optional: bool = False
    # How many results one task gives.
    results: int = 1
    # The empty run is not taken from its time.
    includes_start: bool = False

    def tasks(self, count: int) -> list[object]:
        return [self.task() if callable(self.task) else self.task for _ in range(count)]


@dataclass
class Figures:
    """One value for each run, per task."""

    tasks: int
    ms: list[float] = field(default_factory=list)
    meters: dict[str, list[float]] = field(default_factory=dict)
    peak_mib: float | None = None
    failure: str = ""

    def median(self, meter: str = "") -> float:
        return statistics.median(self.meters[meter] if meter else self.ms)


def execute(command: Sequence[str | Path], variables: Mapping[str, str] | None = None) -> Run:
    """Run a command under GNU time, since a child of Python would start with Python's size."""
    peak = FOLDER / "peak"
    start = time.perf_counter()
    done = subprocess.run(
        ["time", "--format=%M", f"--output={peak}", *command],
        cwd=FOLDER,
        env={**os.environ, **(variables or {})},
        stdin=subprocess.DEVNULL,
        capture_output=True,
        text=True,
        check=False,
    )
    seconds = time.perf_counter() - start
    if done.returncode != 0:
        raise Failure(done.stderr + done.stdout)
    return Run(seconds, int(peak.read_text()) / 1024, done.stdout)


def interleave(cases: Sequence[Case], runs: int) -> dict[str, Figures]:
    figures = {case.name: Figures(case.count, failure=_warm_up(case)) for case in cases}
    working = [case for case in cases if not figures[case.name].failure]
    fronts = dict.fromkeys(case.front for case in working)
    for number in range(1, runs + 1):
        print(f"bench: run {number} of {runs}", file=sys.stderr)
        empty = {front: front.run([]).seconds for front in fronts}
        for case in working:
            _sample(case, 0 if case.includes_start else empty[case.front], figures[case.name])
    return figures


def _warm_up(case: Case) -> str:
    """Make what the case works on and fill its caches. Return why a peer does not run."""
    try:
        case.front.run(case.tasks(1))
    except Failure as failure:
        if not case.optional:
            raise Failure(f"{case.name}: {failure}") from failure
        return str(failure).strip().splitlines()[-1]
    return ""


def _sample(case: Case, empty_seconds: float, figures: Figures) -> None:
    before = {name: meter() for name, meter in case.meters.items()}
    run = case.front.run(case.tasks(case.count))
    results = case.count * case.results
    expected = (results, results if case.changes else 0)
    if (run.succeeded, run.changed) != expected:
        raise Failure(
            f"{case.name}: {run.succeeded} succeeded and {run.changed} changed, "
            f"not {expected[0]} and {expected[1]}:\n{run.output}"
        )
    if run.seconds <= empty_seconds:
        raise Failure(f"{case.name} was quicker than the empty run; use a quieter machine")
    figures.ms.append((run.seconds - empty_seconds) * 1000 / case.count)
    for name, meter in case.meters.items():
        figures.meters.setdefault(name, []).append((meter() - before[name]) / case.count)
    if run.peak_mib:
        figures.peak_mib = max(run.peak_mib, figures.peak_mib or 0)
