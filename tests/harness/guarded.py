"""Updates under `prevent`, held against what Heat and the services then did."""

from typing import Any

from harness.drift.results import drift_of, drifted
from harness.front import Result
from harness.heat import Json
from harness.plans.observing import Changes, Snapshot
from harness.stack import Stack

BOTH = ["replace", "delete"]


def resource(kind: str, **properties: Any) -> Json:
    """The type is a file, or a name with or without its `OS::`."""
    is_whole = kind.endswith(".yaml") or kind.startswith(("My::", "Lab::", "AWS::"))
    return {"type": kind if is_whole else f"OS::{kind}", "properties": properties}


def of(**resources: Json) -> Json:
    return {"heat_template_version": "2021-04-16", "resources": resources}


def steps(result: Result) -> dict[str, Json]:
    return {step["name"]: step for step in result.raw["plan"]["resources"]}


def applies(stack: Stack, **args: Any) -> tuple[Result, Changes]:
    """Run an update whose plan must allow for all that it does, and be right where it is sure."""
    before = Snapshot(stack)
    result = stack.run(**args)
    assert result.outcome == "changed"
    done, planned = before.changes_to(Snapshot(stack)), result.raw["plan"]["resources"]
    for path, action in done.actions.items():
        allowed = {a for step in planned if step["name"] == path for a in step["possible"]}
        assert action in allowed or (action == "replace" and {"add", "delete"} <= allowed), planned
    for step in planned:
        if step["certain"] and step["name"] not in done.holders:
            assert step["name"] in done.actions, (step, done)
    assert not done.downtime or any(step["disrupts"] for step in planned)
    return result, done


def loses(stack: Stack, lost: dict[str, str], prevent: list[Any] = BOTH, **args: Any) -> Result:
    """The guard must refuse an update that, without it, loses these resources."""
    refused = stack.refuses("prevent forbids", prevent=prevent, **args)
    _, done = applies(stack, **args)
    assert {path: done.actions[path] for path in done.lost} == lost
    return refused


def keeps(stack: Stack, prevent: list[Any] = BOTH, **args: Any) -> Result:
    """The guard must pass an update, and that must lose nothing and cause no drift."""
    was_drifted = drifted(drift_of(stack))
    result, done = applies(stack, prevent=prevent, **args)
    assert done.lost == []
    assert drifted(drift_of(stack)).keys() <= was_drifted.keys()
    return result
