"""A section's figures and goals, and how they are printed and kept."""

import json
import statistics
from dataclasses import asdict, dataclass
from typing import Literal

from measure import Figures
from workspace import INSTALLED

RESULTS = INSTALLED / "bench-results.json"


@dataclass
class Goal:
    name: str
    value: float
    unit: str
    bound: Literal["at least", "at most"] | None = None
    limit: float = 0

    def cells(self) -> list[str]:
        measured = f"{_number(self.value)} {self.unit}"
        if not self.bound:
            return [self.name, measured, "", ""]
        met = self.value >= self.limit if self.bound == "at least" else self.value <= self.limit
        return [self.name, measured, f"{self.bound} {self.limit:g}", "yes" if met else "**no**"]


@dataclass
class Section:
    title: str
    figures: dict[str, Figures]
    goals: list[Goal]


def faster(name: str, ours: Figures, peer: Figures, goal: float = 0) -> Goal:
    ratio = peer.median() / ours.median()
    return Goal(name, ratio, "times faster", "at least" if goal else None, goal)


def print_section(section: Section) -> None:
    print(f"\n## {section.title}")
    heads = ["Case", "ms per task", "Min to max", "Requests and waits per task", "Peak MiB"]
    rows = [[name, *_cells(figures)] for name, figures in section.figures.items()]
    _print_table([*heads, "Runs × tasks"], rows)


def print_goals(sections: list[Section]) -> None:
    print("\n## Goals")
    rows = [goal.cells() for section in sections for goal in section.goals]
    _print_table(["Work", "Measured", "Goal", "Met"], rows)


def save(name: str, section: Section) -> None:
    """Replace this section's last results, and keep those of the others."""
    kept = json.loads(RESULTS.read_text()) if RESULTS.exists() else {}
    RESULTS.write_text(json.dumps({**kept, name: asdict(section)}, indent=2))


def load() -> dict[str, dict[str, Figures]]:
    return {
        name: {case: Figures(**figures) for case, figures in section["figures"].items()}
        for name, section in json.loads(RESULTS.read_text()).items()
    }


def _cells(figures: Figures) -> list[str]:
    if figures.failure:
        return ["does not run", "", f"`{figures.failure}`", "", ""]
    meters = [
        f"{_number(statistics.median(values))} {name}" for name, values in figures.meters.items()
    ]
    return [
        _number(figures.median()),
        f"{_number(min(figures.ms))} to {_number(max(figures.ms))}",
        ", ".join(meters),
        _number(figures.peak_mib) if figures.peak_mib else "",
        f"{len(figures.ms)} × {figures.tasks}",
    ]


def _number(value: float) -> str:
    return f"{value:,.0f}" if abs(value) >= 100 else f"{round(value, 2):.3g}"


def _print_table(heads: list[str], rows: list[list[str]]) -> None:
    print()
    for cells in (heads, ["---"] * len(heads), *rows):
        print(f"| {' | '.join(cells)} |", flush=True)
