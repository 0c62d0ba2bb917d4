"""The shared scenarios, in which the thing that is managed is a stack's suspension."""

import pytest

from harness.scenarios import Step, run_scenarios, through
from harness.stack import template


class Suspension:
    module = "heat_stack_action"

    def __init__(self, heat):
        self.heat, self.name = heat, heat.new_name()
        heat.create(self.name, template(resources={"it": {"type": "OS::Heat::None"}}))
        suspended = Step({"name": self.name, "action": "suspend"}, "SUSPEND_COMPLETE")
        resumed = Step({"name": self.name, "action": "resume"}, "RESUME_COMPLETE")
        self.create, self.update, self.unset, self.delete = suspended, resumed, suspended, resumed

    def observe(self):
        return self.heat.wait(self.name)["stack_status"]

    def drift(self):
        path = f"/stacks/{self.name}/{self.heat.show(self.name)['id']}/actions"
        self.heat.request("POST", path, {"resume": None})

    def write_marker(self):
        return self.heat.write_marker(self.name)


@pytest.mark.parametrize(
    "front", [through("cli"), through("playbook"), through("salt")], indirect=True
)
def test_shared_scenarios(front, heat):
    run_scenarios(front, Suspension(heat))
