"""Counts the faults survived. It is a plugin because only the workers load a conftest here."""

from collections import Counter, defaultdict

ENDINGS = ("succeeded", "failed clearly", "killed")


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
