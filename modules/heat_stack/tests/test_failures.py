"""A failed stack is never "ok", and the message says why it failed."""

import pytest

from harness.stack import held, template, trial

BROKEN, SOUND = trial(fail=True), trial(value="sound")


def test_a_wait_condition_that_times_out_is_a_normal_failure(stack):
    result = stack.run(template=held(seconds=1))

    assert result.failed and result.changed
    assert result.raw["stack"]["status"] == stack.shown("stack_status") == "CREATE_FAILED"
    for part in (stack.shown("id"), "CREATE_FAILED", "resource condition failed", "0 of 1"):
        assert part in result.message


@pytest.mark.parametrize("action", ["create", "update"])
def test_the_deepest_cause_survives_a_rollback(action, stack, sandbox):
    sandbox.write("leaf.yaml", BROKEN)
    group = {"count": 1, "resource_def": {"type": "leaf.yaml"}}
    nested = template(resources={"top": {"type": "OS::Heat::ResourceGroup", "properties": group}})
    if action == "update":
        stack.changes(template=template())

    result = stack.run(template=nested, rollback=True)

    assert result.failed and result.changed
    assert stack.shown("stack_status") == "ROLLBACK_COMPLETE"
    assert "resource top/0/it failed" in result.message
    assert "Test Resource failed" in result.message
    stack.refuses("resource top/0/it failed", template=template(), on_failed="fail")
    stack.changes(template=template())
    assert stack.shown("stack_status") == "UPDATE_COMPLETE"


def test_a_failed_stack_is_updated_again_with_the_same_inputs(stack, heat):
    first = heat.create(stack.name, BROKEN)
    assert stack.run(template=BROKEN, check=True).outcome == "changed"
    assert "UPDATE_FAILED" in stack.run(template=BROKEN).outcome
    stack.changes(template=SOUND)
    assert (stack.shown("id"), stack.shown("stack_status")) == (first["id"], "UPDATE_COMPLETE")


def test_recreate_replaces_a_stack_that_never_completed(stack, heat):
    first = heat.create(stack.name, BROKEN)
    heat.update(stack.name)
    unknown = template(resources={"r": {"type": "No::Such"}})
    stack.refuses("No::Such", template=unknown, on_failed="recreate")
    stack.changes(template=SOUND, on_failed="recreate")
    assert stack.shown("id") != first["id"]
    assert stack.shown("stack_status") == "CREATE_COMPLETE"


def test_recreate_spares_a_stack_that_once_completed(stack, heat):
    first = heat.create(stack.name, template())
    assert heat.update(stack.name, template=BROKEN)["stack_status"] == "UPDATE_FAILED"
    assert "not recreated" in stack.changes(template=SOUND, on_failed="recreate").message
    assert stack.shown("id") == first["id"]


def test_a_suspended_stack_is_not_updated(stack, heat):
    made = heat.create(stack.name, SOUND)
    heat.request("POST", f"/stacks/{stack.name}/{made['id']}/actions", {"suspend": None})
    assert heat.wait(stack.name)["stack_status"] == "SUSPEND_COMPLETE"
    assert "suspended" in stack.stays(template=SOUND).raw["warnings"][0]
    stack.refuses("resume it first", template=template())
