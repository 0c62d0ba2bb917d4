"""Scores the trial of lint. `python -m harness.lint.tally FILE` prints its figures."""

import json
import re
import sys
from collections import Counter
from pathlib import Path
from typing import Any

from harness.lint.judges import NEEDS_A_CLOUD, errors

# These may follow from any mistake, and so do not count as finding it.
ADVICE = ("unused-parameter", "deprecated", "hidden-output")
NOT_OFFLINE = ("harmless", "false error", "needs a cloud")


def relevant(case: dict[str, Any]) -> list[dict[str, Any]]:
    warnings = [
        found for found in case["findings"] if found["rule"] not in ADVICE and found["place"]
    ]
    return errors(case["findings"]) or warnings


def verdict(case: dict[str, Any]) -> str:
    found = relevant(case)
    if errors(found) and not case["create"]:
        return "false error"
    if not case["create"] and not case["output"]:
        return "harmless"
    if found:
        return str(found[0]["severity"])
    if NEEDS_A_CLOUD.search(case["create"]):
        return "needs a cloud"
    return "missed, as stated" if is_stated(case) else "missed"


def is_stated(case: dict[str, Any]) -> bool:
    """The manual says that lint leaves these: a value that a task may give, and yaql's meaning."""
    lacks_value = "was not provided" in case["create"]
    is_top_parameter = case["path"].lower().startswith("parameters") and "<" not in case["create"]
    return (lacks_value and is_top_parameter) or re.search(
        r"yaql\.(expression|data)$", case["path"]
    ) is not None


def main() -> None:
    cases = [json.loads(line) for line in Path(sys.argv[1]).read_text().splitlines()]
    print(len(cases), "changes:", dict(Counter(verdict(case) for case in cases)))
    offline = [case for case in cases if verdict(case) not in NOT_OFFLINE]
    print(len(offline), "mistakes need no cloud to tell")
    for judge in ("validate", "preview"):
        print(f"{judge} refuses", sum(bool(case[judge]) for case in offline))
    places = [{found["place"] for found in relevant(case)} for case in offline]
    print("lint names the changed line for", sum("changed" in found for found in places))
    print("or else a line that uses it for", sum(found - {""} == {"using"} for found in places))


if __name__ == "__main__":
    main()
