"""The subjects as a fixture, and the count of faults survived."""

from collections import Counter, defaultdict

import pytest

from faults.subjects import SUBJECTS

ENDINGS = ("succeeded", "failed clearly", "killed")


@pytest.fixture(params=SUBJECTS, ids=lambda kind: kind.__name__)
def subject(request):
    return request.param(request)


def pytest_terminal_summary(terminalreporter):
    counts = defaultdict(Counter)
    for report in terminalreporter.getreports("passed"):
        for module, ending in (value for name, value in report.user_properties if name == "fault"):
            counts[module][ending] += 1
    if not counts:
        return
    terminalreporter.section("faults survived")
    for module, count in [*sorted(counts.items()), ("all", sum(counts.values(), Counter()))]:
        endings = ", ".join(f"{count[ending]} {ending}" for ending in ENDINGS)
        terminalreporter.line(f"{module:28}{count.total():5}  ({endings})")
