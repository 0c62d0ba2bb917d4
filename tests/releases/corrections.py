"""The one way to accept a difference from a release: as a correction that users can read about."""

import re
from collections.abc import Iterable

from harness import lab

PAGE = lab.ROOT / "docs/upgrading.md"

# A release's accepted.yaml: under the heading of each correction, the differences that it causes.
Accepted = dict[str, list[str]]


def unexplained(recording: str, differences: Iterable[str], accepted: Accepted) -> list[str]:
    """Return the differences that no correction accepts, and the patterns that accept none."""
    found = list(differences)
    own = [p for patterns in accepted.values() for p in patterns if p.startswith(f"{recording} > ")]
    return [
        *(line for line in found if not any(_accepts(pattern, line) for pattern in own)),
        *(f"stale: {p}" for p in own if not any(_accepts(p, line) for line in found)),
    ]


def unfounded(accepted: Accepted, page: str, recordings: list[str]) -> list[str]:
    """Return the corrections that the page lacks, and the patterns that name no recording."""
    section = page.partition("\n## Corrections\n")[2].partition("\n## ")[0]
    headings = re.findall(r"^### (.+)$", section, re.MULTILINE)
    patterns = [pattern for patterns in accepted.values() for pattern in patterns]
    return [
        *(heading for heading in accepted if heading not in headings),
        *(pattern for pattern in patterns if pattern.partition(" > ")[0] not in recordings),
    ]


def _accepts(pattern: str, line: str) -> bool:
    # Taking away an option, a function or a flag is never a correction.
    if line.startswith("surface/") and line.endswith(": is missing"):
        return False
    return bool(re.fullmatch(".*".join(map(re.escape, pattern.split("*"))), line))
