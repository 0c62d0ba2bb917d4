"""Many stacks in one task: failures, and runs that are killed."""

import json
from itertools import count

import pytest

from harness.killing import kill_at
from harness.stack import echo, trial


def test_a_failure_stops_only_what_depends_on_it(cli, heat):
    failing, dependent, other = (heat.new_name() for _ in range(3))
    stacks = [
        {"name": failing, "template": trial(fail=True)},
        {"name": dependent, "template": trial(), "depends_on": [failing]},
        {"name": other, "template": echo(key={"hidden": True}), "parameters": {"key": "not-shown"}},
    ]
    result = cli.run("heat_stacks", {"stacks": stacks, "concurrency": 1})

    assert result.failed and result.changed and "not-shown" not in result.output
    assert [
        [key for key in ("changed", "failed", "skipped") if own[key]]
        for own in result.raw["stacks"].values()
    ] == [["changed", "failed"], ["skipped"], ["changed"]]
    shown = [heat.show(name) or {} for name in (failing, dependent, other)]
    assert [s.get("stack_status") for s in shown] == ["CREATE_FAILED", None, "CREATE_COMPLETE"]


@pytest.mark.trial("environments", share=0)
@pytest.mark.parametrize("action", ["create", "update", "delete"])
def test_killed_at_any_request_the_next_run_converges(action, cli, sandbox, heat, heat_proxy):
    """Each round kills a new run one request later, until a run ends by itself."""
    for number in count(1):
        first, second, third = names = [heat.new_name() for _ in range(3)]
        stacks = [
            {"name": first, "template": echo(a={}), "parameters": {"a": "old"}},
            {"name": second, "template": echo(a={}), "parameters_from": {"a": [first, "a"]}},
            {"name": third, "template": echo(a={}), "parameters_from": {"a": [first, "a"]}},
        ]
        args = {"stacks": stacks}
        if action != "create":
            assert cli.run("heat_stacks", args).outcome == "changed"
        stacks[0]["parameters"] = {"a": "new"}
        args["state"] = "absent" if action == "delete" else "present"
        args["expect_plan"] = cli.run("heat_stacks", args, check=True).raw["plan"]
        file = sandbox.write("arguments.json", json.dumps(args))

        if not kill_at(heat_proxy, "", sandbox, "tenon", "heat_stacks", file, number=number):
            break
        assert not cli.run("heat_stacks", args).failed, number
        listed = heat.request("GET", f"/stacks?name={first}&name={second}&name={third}")["stacks"]
        assert len(listed) == (0 if action == "delete" else 3), number
        assert action == "delete" or [heat.outputs(name) for name in names] == [{"a": "new"}] * 3
    print(f"Killed at {number - 1} requests.")
    assert number > 15
