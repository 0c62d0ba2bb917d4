"""Reading a task's drift."""

from harness.front import Result
from harness.heat import Json
from harness.stack import Stack


def drifted(result: Result | Json) -> dict[str, str]:
    """Return each drifted path's properties with spaces between them, or "missing"."""
    return {
        r["name"]: " ".join(sorted({d["property"] for d in r["differences"]})) or r["status"]
        for r in _resources(result)
        if r["status"] != "unchecked"
    }


def unchecked(result: Result | Json) -> dict[str, str]:
    """Return the reason for each resource of which anything is unchecked."""
    return {r["name"]: r["reason"] for r in _resources(result) if "reason" in r}


def _resources(result: Result | Json) -> list[Json]:
    return list((result.raw if isinstance(result, Result) else result)["drift"]["resources"])


def drift_of(stack: Stack) -> Json:
    """Return a stack as `heat_stack_info` shows it with its drift."""
    args = {"name": stack.name, "cloud": "lab", "include": ["drift"]}
    result = stack.front.run("heat_stack_info", args)
    assert result.outcome == "ok"
    [shown] = result.raw["stacks"]
    return dict(shown)


def assert_healthy(stack: Stack) -> None:
    """Nothing has drifted, and only what Tenon does not cover is unchecked."""
    shown = drift_of(stack)
    assert drifted(shown) == {}, shown["drift"]
    reasons = {reason for all_of in unchecked(shown).values() for reason in all_of.split("; ")}
    assert [reason for reason in reasons if "Tenon does not compare" not in reason] == []
