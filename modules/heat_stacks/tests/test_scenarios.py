"""The shared scenarios, on a chain of two stacks."""

import pytest

from harness.plugin import FRONTS
from harness.scenarios import Step, run_scenarios, through
from harness.stack import echo


class Stacks:
    module = "heat_stacks"

    def __init__(self, heat):
        self.heat = heat
        self.names = first, second = heat.new_name(), heat.new_name()
        content = echo(greeting={}, colour={"default": "grey"})

        def step(greeting, colour=None):
            given = {"greeting": greeting, "colour": colour}
            taken = {name: [first, name] for name in given}
            stacks = [
                {"name": second, "template": content, "parameters_from": taken},
                {"name": first, "template": content, "parameters": given},
            ]
            return Step({"stacks": stacks}, [given | {"colour": colour or "grey"}] * 2)

        self.create, self.update, self.unset = step("it's me"), step("héllo", "red"), step("héllo")
        self.delete = Step(self.unset.args | {"state": "absent"}, [])

    def observe(self):
        return [self.heat.outputs(name) for name in self.names if self.heat.show(name)]

    def drift(self):
        self.heat.update(self.names[1], parameters={"greeting": "drifted"})

    def write_marker(self):
        return [self.heat.write_marker(name) for name in self.names]


@pytest.mark.parametrize("front", [through(front) for front in FRONTS], indirect=True)
def test_shared_scenarios(front, heat):
    run_scenarios(front, Stacks(heat))
