"""Trials: matrices that are too long for `make test`, which runs only a seeded share of each.

    @pytest.mark.trial("versions")          # `make test` runs one of this test's marked cases
    @pytest.mark.trial("faults-sahara", share=0)
    pytestmark = pytest.mark.trial("guard", share=3)    # three of this file's cases

`--trial NAME` runs every case of a trial, and nothing else. See docs/testing.md.
"""

import random
from collections import Counter, defaultdict

import pytest

EVERY_TRIAL = "all"


def pytest_addoption(parser: pytest.Parser) -> None:
    parser.addoption(
        "--trial",
        action="append",
        metavar="NAME",
        help=f"run the whole trial NAME, the trials NAME-*, or {EVERY_TRIAL} of them",
    )


def pytest_configure(config: pytest.Config) -> None:
    config.addinivalue_line(
        "markers", "trial(name, share=1): without --trial, only `share` of these cases run"
    )


# Last, so that the share is taken from the cases that -k and the like have left.
@pytest.hookimpl(trylast=True)
def pytest_collection_modifyitems(config: pytest.Config, items: list[pytest.Item]) -> None:
    marks = {item: mark for item in items if (mark := item.get_closest_marker("trial"))}
    if names := config.getoption("trial"):
        chosen = {case for name in names for case in _whole(name, marks)}
    else:
        chosen = (set(items) - marks.keys()) | _share(marks)
    config.hook.pytest_deselected(items=[item for item in items if item not in chosen])
    items[:] = [item for item in items if item in chosen]


def _whole(name: str, marks: dict[pytest.Item, pytest.Mark]) -> list[pytest.Item]:
    cases = [
        case
        for case, mark in marks.items()
        if name == EVERY_TRIAL or f"{mark.args[0]}-".startswith(f"{name}-")
    ]
    if not cases:
        known = ", ".join(sorted({mark.args[0] for mark in marks.values()}))
        raise pytest.UsageError(f"the trial {name} selects no test; these do: {known}")
    return cases


def _share(marks: dict[pytest.Item, pytest.Mark]) -> set[pytest.Item]:
    """Choose each test's share. Parameters take turns, so that every version or front has one."""
    tests = defaultdict(list)
    for case, mark in marks.items():
        marked, _ = next(case.iter_markers_with_node("trial"))
        tests[marked.nodeid.partition("[")[0], mark.args[0]].append(case)

    chosen, turns = set(), defaultdict(Counter)
    for (test, trial), cases in tests.items():
        random.Random(test).shuffle(cases)
        for _ in range(min(marks[cases[0]].kwargs.get("share", 1), len(cases))):
            _, index = min((_count(turns[trial], case), i) for i, case in enumerate(cases))
            case = cases.pop(index)
            chosen.add(case)
            turns[trial].update(_parameters(case))
    return chosen


def _count(turns: Counter[str], case: pytest.Item) -> int:
    return sum(turns[parameter] for parameter in _parameters(case))


def _parameters(case: pytest.Item) -> list[str]:
    return case.name.partition("[")[2].removesuffix("]").split("-")
