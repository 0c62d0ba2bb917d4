"""One stack's name, with shorthand for running heat_stack on it and for writing its templates."""

from typing import Any

from harness.front import Front, Result
from harness.heat import Heat, Json
from harness.sandbox import HANG_SECONDS


class Stack:
    def __init__(self, front: Front, heat: Heat) -> None:
        self.front = front
        self.heat = heat
        self.name = heat.new_name()

    def run(self, check: bool = False, **args: Any) -> Result:
        return self.front.run("heat_stack", {"name": self.name, "cloud": "lab", **args}, check)

    def changes(self, **args: Any) -> Result:
        """Run a task that must foresee a change, and then make it."""
        marker = self.heat.write_marker(self.name)
        assert self.run(check=True, **args).outcome == "changed"
        assert self.heat.write_marker(self.name) == marker
        result = self.run(**args)
        assert result.outcome == "changed"
        assert self.heat.write_marker(self.name) != marker
        return result

    def stays(self, **args: Any) -> Result:
        """Run a task that must write nothing, and say so."""
        marker = self.heat.write_marker(self.name)
        result = self.run(**args)
        assert result.outcome == "ok"
        assert self.heat.write_marker(self.name) == marker
        return result

    def refuses(self, words: str, **args: Any) -> Result:
        """Run a task that must fail before any write, in check mode too."""
        marker = self.heat.write_marker(self.name)
        for check in (True, False):
            result = self.run(check=check, **args)
            assert result.failed and not result.changed, result
            assert words in result.message
        assert self.heat.write_marker(self.name) == marker
        return result

    def shown(self, key: str) -> Any:
        return (self.heat.show(self.name) or {}).get(key)

    @property
    def outputs(self) -> Json:
        return self.heat.outputs(self.name)


def template(**sections: Any) -> Json:
    return {"heat_template_version": "2018-08-31", **sections}


def echo(**parameters: Json) -> Json:
    """Return a template whose outputs are its parameters, which are strings unless they say."""
    return template(
        parameters={name: {"type": "string", **fields} for name, fields in parameters.items()},
        outputs={name: {"value": {"get_param": name}} for name in parameters},
    )


def trial(**properties: Any) -> Json:
    """Return a template of one resource that can be told to fail, or to take its time."""
    return template(resources={"it": {"type": "OS::Heat::TestResource", "properties": properties}})


def held(seconds: int = HANG_SECONDS) -> Json:
    """Return a template that stays in progress until its resource `handle` is signalled."""
    waiting = {"handle": {"get_resource": "handle"}, "timeout": seconds}
    return template(
        resources={
            "handle": {"type": "OS::Heat::WaitConditionHandle"},
            "condition": {"type": "OS::Heat::WaitCondition", "properties": waiting},
        }
    )
