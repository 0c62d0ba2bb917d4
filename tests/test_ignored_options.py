"""A deletion that reads as less than it is, in OpenStack's modules."""

from harness.stack import template


def test_a_stack_is_not_deleted_in_place_of_some_parameters(stack):
    task = {"template": template(parameters={"size": {"type": "string", "default": "s"}})}
    stack.changes(**task)
    stack.refuses("whole stack", state="absent", existing=True, clear_parameters=["size"])
    stack.refuses("whole stack", state="absent", existing=True, parameters={"size": "s"})
    switched = stack.changes(**task, state="absent", wait=True)
    assert switched.raw["warnings"] == ["These options have no effect with state absent: template."]


def test_a_deployment_is_not_removed_from_servers_that_the_task_leaves_out(cli, heat):
    name = heat.new_name()
    task = {"name": name, "config": {"config": {"a": 1}}, "signal_transport": "NO_SIGNAL"}

    def run(**args):
        return cli.run("heat_structured_deployment", task | args).outcome

    assert run(servers=["one", "two"]) == "changed"
    assert "does not name two" in run(server="one", state="absent")
    assert "does not name one, two" in run(server="typo", state="absent")
    assert heat.show(name)
    assert run(servers=["one", "two"], state="absent") == "changed"
    assert heat.show(name) is None
