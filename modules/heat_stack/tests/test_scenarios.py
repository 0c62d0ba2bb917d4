"""The shared scenarios, and one stack under two tools."""

import pytest

from harness.ansible import Playbook
from harness.plugin import FRONTS
from harness.salt import Salt
from harness.scenarios import Step, on_each_setup, run_scenarios, through

TEMPLATE = """\
heat_template_version: 2018-08-31
parameters:
  greeting: {type: string}
  size: {type: number, default: 1}
  colour: {type: string, default: grey}
resources:
  value:
    type: OS::Heat::Value
    properties:
      value: [{get_param: greeting}, {get_param: size}, {get_param: colour}]
outputs:
  value: {value: {get_attr: [value, value]}}
"""


class Stack:
    module = "heat_stack"

    def __init__(self, heat, sandbox):
        self.heat = heat
        self.name = heat.new_name()
        identity = {"name": self.name, "cloud": "lab"}
        first = {**identity, "template": str(sandbox.write("first.yaml", TEMPLATE))}
        longer = TEMPLATE + "  added: {value: new}\n"
        second = {**identity, "template": str(sandbox.write("second.yaml", longer))}
        red = str(sandbox.write("red.yaml", {"parameters": {"colour": "red"}}))

        self.create = Step(
            {**first, "parameters": {"greeting": "it's me"}},
            {"value": ["it's me", 1, "grey"]},
        )
        self.update = Step(
            {**second, "parameters": {"greeting": "héllo", "size": 2}, "environment": [red]},
            {"value": ["héllo", 2, "red"], "added": "new"},
        )
        self.unset = Step(
            {**second, "parameters": {"greeting": "héllo"}},
            {"value": ["héllo", 1, "grey"], "added": "new"},
        )
        self.delete = Step({**identity, "state": "absent"}, None)

    def observe(self):
        stack = self.heat.show(self.name)
        if stack is None:
            return None
        assert stack["stack_status"] in ("CREATE_COMPLETE", "UPDATE_COMPLETE")
        return self.heat.outputs(self.name)

    def drift(self):
        self.heat.update(self.name, parameters={"greeting": "drifted"})

    def write_marker(self):
        return self.heat.write_marker(self.name)


@pytest.mark.parametrize("front", [through(front) for front in FRONTS], indirect=True)
def test_shared_scenarios(front, heat, sandbox):
    run_scenarios(front, Stack(heat, sandbox))


@on_each_setup
def test_shared_scenarios_on_each_setup(cli, heat, sandbox):
    run_scenarios(cli, Stack(heat, sandbox))


@pytest.mark.parametrize(("maker", "checker"), [(Playbook, Salt), (Salt, Playbook)])
def test_a_stack_made_by_one_tool_is_unchanged_to_the_other(maker, checker, heat, sandbox):
    stack = Stack(heat, sandbox)
    # Each tool names the same files in its own way.
    files = {
        Playbook: {"template": "second.yaml", "environment": ["red.yaml"]},
        Salt: {"template": "salt://second.yaml", "environment": ["salt://red.yaml"]},
    }

    made = maker(sandbox).run("heat_stack", {**stack.update.args, **files[maker]})
    assert made.outcome == "changed"
    marker = stack.write_marker()

    checked = checker(sandbox).run("heat_stack", {**stack.update.args, **files[checker]})
    assert checked.outcome == "ok"
    assert stack.observe() == stack.update.expected
    assert stack.write_marker() == marker


def test_the_result_describes_the_stack(cli, heat, sandbox):
    stack = Stack(heat, sandbox)
    for outcome in ("changed", "ok"):
        result = cli.run("heat_stack", stack.create.args)
        assert result.outcome == outcome
        assert result.raw["stack"]["id"] == heat.show(stack.name)["id"]
        assert result.raw["outputs"] == stack.create.expected
