"""The plan's words, and the guard."""

import pytest

from harness import lab, manual
from harness.salt import state
from harness.stack import template


def resource(kind, **properties):
    return {"type": f"OS::Heat::{kind}", "properties": properties}


# The raw preview always calls `config` replaced, since it cannot resolve the reference.
SITE = template(
    parameters={
        "text": {"type": "string", "default": "a"},
        "salt": {"type": "string", "default": "first-s3cret", "hidden": True},
        "size": {"type": "number", "default": 2},
    },
    resources={
        "key": resource("RandomString", salt={"get_param": "salt"}),
        "config": resource("SoftwareConfig", config={"get_resource": "key"}),
        "note": resource("Value", value={"get_param": "text"}),
        "pool": resource(
            "ResourceGroup", count={"get_param": "size"}, resource_def={"type": "My::Member"}
        ),
    },
)
ARGS = {"template": SITE, "environment": {"resource_registry": {"My::Member": "OS::Heat::None"}}}


def steps(result):
    return [(s["name"], s["action"], s["certain"]) for s in result.raw["plan"]["resources"]]


def test_the_plan_of_each_action_and_the_guard(stack, heat, heat_proxy):
    made = stack.changes(**ARGS, prevent=["replace", "delete"])
    names = ["key", "config", "note", "pool", "pool/0", "pool/1"]
    assert (made.raw["plan"]["action"], steps(made)) == (
        "create",
        [(n, "add", True) for n in names],
    )

    heat_proxy.requests.clear()
    unchanged = stack.stays(**ARGS).raw["plan"]
    assert (unchanged["action"], unchanged["resources"]) == ("none", [])
    assert len(heat_proxy.requests) == 5

    rotation = {**ARGS, "parameters": {"salt": "second-s3cret"}}
    refused = stack.refuses("replace key (OS::Heat::RandomString", **rotation, prevent="replace")
    assert [s["because"] for s in refused.raw["plan"]["resources"]] == [
        "property salt, from parameter salt",
        "property config, from resource key",
    ]
    assert "s3cret" not in refused.output
    stack.refuses("replace config", **rotation, prevent=[{"action": "replace", "name": "c*"}])
    narrow = [{"action": "replace", "type": "OS::Nova::*"}, "delete"]
    assert stack.run(check=True, **rotation, prevent=narrow).outcome == "changed"
    smaller = {**ARGS, "parameters": {"size": 1}}
    stack.refuses("delete pool/1", **smaller, prevent=[{"type": "OS::Heat::None"}])

    harmless = {**ARGS, "parameters": {"text": "b"}}
    body = {"template": SITE, **harmless, "files": {}}
    raw = heat.request("PUT", f"/stacks/{stack.name}/{stack.shown('id')}/preview", body)
    assert [r["resource_name"] for r in raw["resource_changes"]["replaced"]] == ["config"]
    updated = stack.changes(**harmless, prevent=["replace", "delete"])
    assert steps(updated) == [("note", "update", True)]
    line = "  ~ update  note  OS::Heat::Value  property value, from parameter text\n"
    assert updated.diff["prepared"].endswith(line)

    stack.refuses("delete key", state="absent", prevent=[{"name": "key"}])
    gone = stack.changes(state="absent", prevent="replace")
    assert sorted(steps(gone)) == [(name, "delete", True) for name in sorted(names)]


def test_an_unhealthy_resource_stays_in_the_plan_although_its_inputs_are_the_same(stack, heat):
    stack.changes(**ARGS)
    path = f"/stacks/{stack.name}/{stack.shown('id')}/resources/key"
    heat.request("PATCH", path, {"mark_unhealthy": True})
    before = {r["resource_name"]: r["physical_resource_id"] for r in heat.resources(stack.name)}

    result = stack.changes(**ARGS, force=True)

    assert steps(result) == [("key", "replace", True), ("config", "replace", True)]
    after = {r["resource_name"]: r["physical_resource_id"] for r in heat.resources(stack.name)}
    assert sorted(name for name in before if before[name] != after[name]) == ["config", "key"]


@pytest.mark.parametrize("salt", ["3008"], indirect=True)
def test_people_see_the_table_and_salt_has_the_guard(salt, ansible, stack):
    stack.changes(**ARGS)
    larger = {"name": stack.name, **ARGS, "parameters": {"size": 3}}
    row = "  + add     pool/2  My::Member"
    marker = stack.heat.write_marker(stack.name)

    grown, kept = salt.states(
        {
            "grow": state("heat.deployed", **larger, update=True, test=True),
            "remove": state("heat.absent", name=stack.name, prevent=["delete"]),
        }
    )

    assert row in grown.message
    assert row in ansible.run("heat_stack", larger, check=True).output
    assert "prevent forbids" in kept.outcome
    assert stack.heat.write_marker(stack.name) == marker


def test_the_manual_shows_a_real_plan(stack):
    site = str(lab.ROOT / "examples/site.yaml")
    assert stack.run(template=site).outcome == "changed"
    changed = {"key_length": 32, "greeting": "Hi", "workers": 3, "debug": False}
    table = stack.run(check=True, template=site, parameters=changed).diff["prepared"]
    assert table == manual.example("docs/plans.md", "Plan: ")
