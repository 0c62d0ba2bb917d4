"""Holds a plan against what really happened."""

import re
from dataclasses import dataclass

from harness.heat import Json
from harness.plans.observing import LOSSES, Changes, Snapshot

FAULTS = ("missing", "lost", "certain but false")

# A plan with one action for each step is given the benefit of every lesser one.
_LESSER = {"replace": {"update"}, "delete": {"update", "retain"}}
_PREVIEWED = {"added": "add", "updated": "update", "replaced": "replace", "deleted": "delete"}


@dataclass
class Step:
    name: str
    action: str
    possible: set[str]
    certain: bool = False
    disrupts: bool | None = None  # None if the planner does not know of downtime
    unknown: bool = False

    def covers(self, path: str) -> bool:
        if self.name.endswith("*"):
            return path.startswith(self.name.removesuffix("*"))
        return _unnumbered(path) == _unnumbered(self.name)


def from_plan(plan: Json) -> list[Step]:
    return [
        Step(
            step["name"],
            step["action"],
            set(step.get("possible") or _up_to(step["action"])),
            step["certain"],
            bool(step.get("disrupts")) if "possible" in step else None,
            "(unknown:" in step["because"],
        )
        for step in plan["resources"]
    ]


def from_preview(verdicts: Json, name: str, before: Snapshot, after: Snapshot) -> list[Step]:
    """Read Heat's preview. It gives some nested stacks no id, but names them by their path."""
    prefixes = before.prefixes | {
        f"{name}/{prefix}".rstrip("/").replace("/", "-"): prefix
        for prefix in [*before.prefixes.values(), *after.prefixes.values()]
    }
    placed = []
    for word, action in _PREVIEWED.items():
        for found in verdicts.get(word, []):
            keys = {found["stack_identity"]["stack_id"], found["stack_name"]} & prefixes.keys()
            if keys:
                prefix = max((prefixes[key] for key in keys), key=len)
                placed.append((prefix + found["resource_name"], action))
    names = before.as_planned(after, (path for path, _ in placed))
    return [Step(names[path], action, _up_to(action)) for path, action in placed]


def score(steps: list[Step], done: Changes, completed: bool, refused: bool | None = None) -> Json:
    """`refused` is what `prevent: [replace, delete]` did. Omitted, it follows from the steps."""
    forbidden = [step for step in steps if step.possible & LOSSES]
    if refused is None:
        refused = bool(forbidden)

    missing = [
        f"{action} {path}"
        for path, action in done.actions.items()
        if action not in _allowed(steps, path, done, completed)
    ]
    knows_downtime = all(step.disrupts is not None for step in steps)
    if done.downtime and knows_downtime and not any(step.disrupts for step in steps):
        missing += [f"downtime of {path}" for path in done.downtime]

    false = [step for step in steps if completed and not _happened(step, steps, done)]
    if not refused:
        refusal = None
    elif done.lost:
        refusal = "right"
    elif not completed:
        refusal = "undecided"
    else:
        refusal = "unknown" if forbidden and all(s.unknown for s in forbidden) else "wrong"
    return {
        "missing": missing,
        "lost": [] if refused else done.lost,
        "certain but false": [f"{step.action} {step.name}" for step in false if step.certain],
        "false alarms": [f"{step.action} {step.name}" for step in false],
        "refusal": refusal,
    }


def _allowed(steps: list[Step], path: str, done: Changes, completed: bool) -> set[str]:
    allowed = {action for step in steps if step.covers(path) for action in step.possible}
    # What is nested in a replaced resource is listed as deleted, and again as added.
    if {"delete", "add"} <= allowed:
        allowed.add("replace")
    # A failure may stop a replacement at its start, or when Heat lists only the unmade successor.
    if "replace" in allowed and not completed:
        allowed |= {"update", "delete"}
    # Heat's word for a second try at making something is also "replace".
    if "replace" in allowed and path in done.unmade:
        allowed.add("add")
    return allowed


def _happened(step: Step, steps: list[Step], done: Changes) -> bool:
    if step.name in (done.holders if step.action == "update" else done.unmade):
        return True
    # Nothing is left to show what was inside a member that came and went.
    if any(f"{step.name}/".startswith(f"{path}/") for path in done.transient):
        return True
    real = {action for path, action in done.actions.items() if step.covers(path)}
    if "replace" in real and {"delete", "add"} <= {s.action for s in steps if s.name == step.name}:
        real |= {"delete", "add"}
    return step.action in real


def _up_to(action: str) -> set[str]:
    return {action} | _LESSER.get(action, set())


def _unnumbered(path: str) -> str:
    """Nova does not keep the order in which a server's volumes were declared."""
    return re.sub(r"\(volume \d+\)", "(volume)", path)
