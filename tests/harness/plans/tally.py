"""Sums a trial's tally into Markdown: `python tests/harness/plans/tally.py FILE`.

It exits with 1 if the trial is too small, has a fault, or refuses too many everyday changes.
"""

import json
import sys
from collections import Counter
from pathlib import Path

FAMILIES = {"own": "Heat's own types", "everyday": "Everyday", "awkward": "Awkward"}
PLANNERS = {"tenon": "Tenon", "release": "Earlier release", "preview": "Heat's preview"}
LISTS = ("missing", "lost", "certain but false", "false alarms")
COLUMNS = ("changes", "touched", *LISTS, "refusals", "wrong", "unknown", "no answer")


def add_up(lines: list[dict], planner: str) -> Counter[str]:
    sums = Counter[str]()
    for line in lines:
        if planner not in line:
            continue
        sums.update(changes=1, touched=len(line["done"]["actions"]))
        if not (score := line[planner]):
            sums["no answer"] += 1
            continue
        sums.update({key: len(score[key]) for key in LISTS})
        if score["refusal"] in ("right", "wrong", "unknown"):
            sums.update(["refusals", score["refusal"]])
    return sums


def main(file: str) -> int:
    lines = [json.loads(line) for line in Path(file).read_text().splitlines()]
    groups = {title: [x for x in lines if x["family"] == key] for key, title in FAMILIES.items()}
    print("| Kind | Planner |", " | ".join(column.capitalize() for column in COLUMNS), "|")
    print("|---" * (len(COLUMNS) + 2) + "|")
    for title, group in (groups | {"All": lines}).items():
        for planner, name in PLANNERS.items():
            if sums := add_up(group, planner):
                print(f"| {title} | {name} |", " | ".join(str(sums[key]) for key in COLUMNS), "|")

    whole, everyday = add_up(lines, "tenon"), add_up(groups["Everyday"], "tenon")
    real = sum(line["family"] != "own" for line in lines)
    # A refusal for a declared unknown is counted apart, so it is on neither side.
    wrong, judged = everyday["wrong"], everyday["wrong"] + everyday["right"]
    errors = sum(len(line["errors"]) for line in lines)
    checks = {
        f"{len(lines)} changes, {real} of them to real types": len(lines) >= 500 and real >= 150,
        **{f"{whole[key]} {key}": not whole[key] for key in LISTS[:3]},
        f"{errors} other faults": not errors,
        f"{wrong} of {judged} refusals of everyday changes were wrong": wrong < 0.05 * judged,
    }
    print()
    for text, passed in checks.items():
        print(f"- {'Passed' if passed else 'FAILED'}: {text}")
    return int(not all(checks.values()))


if __name__ == "__main__":
    sys.exit(main(sys.argv[1]))
