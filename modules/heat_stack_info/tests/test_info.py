"""heat_stack_info, against stacks that Tenon did not make."""

import json

from harness import lab
from harness.stack import template, trial

PARENT = template(
    parameters={"key": {"type": "string", "hidden": True, "default": "a-s3cret"}},
    resources={"child": {"type": "child.yaml"}},
    outputs={"it": {"value": [1]}},
)


def test_filters_and_inclusions(cli, heat):
    name = heat.new_name()
    made = heat.create(name, PARENT, files={"child.yaml": json.dumps(trial())})

    def info(**args):
        result = cli.run("heat_stack_info", {"cloud": "lab", **args})
        assert result.outcome == "ok"
        return result.raw

    def ids(**args):
        return [stack["id"] for stack in info(**args)["stacks"]]

    project = lab.cloud()["auth"]["project_name"]
    for match in ({}, {"status": "COMPLETE"}, {"status": "CREATE_COMPLETE"}, {"project": project}):
        assert ids(name=name, **match) == [made["id"]]
    assert ids(name=made["id"]) == [made["id"]]
    for mismatch in ({"status": "FAILED"}, {"project": "no-such"}, {"owner": "no-such"}):
        assert ids(name=name, **mismatch) == []
    assert ids(owner=name) == [heat.resources(name)[0]["physical_resource_id"]]

    full = info(name=name, include=["resources", "events", "template"])
    [stack] = full["stacks"]
    assert full["outputs"] == {"it": [1]}
    assert sorted(resource["resource_name"] for resource in stack["resources"]) == ["child", "it"]
    assert {event["id"] for event in stack["events"]} > heat.write_marker(name)
    assert stack["template"]["resources"] == PARENT["resources"]
    assert "s3cret" not in json.dumps(full)


def test_an_administrator_names_an_owner_in_another_project_and_is_warned_of_a_write(cli, heat):
    name = heat.new_name()
    group = {"resource_def": {"type": "OS::Heat::None"}}
    made = heat.create(
        name, template(resources={"it": {"type": "OS::Heat::ResourceGroup", "properties": group}})
    )
    found = cli.run("heat_stack_info", {"cloud": "lab-admin", "owner": name, "project": "demo"})
    assert [s["id"] for s in found.raw["stacks"]] == [
        heat.resources(name)[0]["physical_resource_id"]
    ]

    by_id = {"name": made["id"], "template": template()}
    assert "warnings" not in cli.run("heat_stack", by_id | {"cloud": "lab"}, True).raw
    [warning] = cli.run("heat_stack", by_id | {"cloud": "lab-admin"}, True).raw["warnings"]
    assert "belongs to another project" in warning


def test_a_name_means_the_tasks_own_project(cli, heat):
    name = heat.new_name()
    made = heat.create(name, template(outputs={"it": {"value": "of the member"}}))

    def seen_by_admin(**args):
        return cli.run("heat_stack_info", {"cloud": "lab-admin", **args}).raw

    by_name = seen_by_admin(name=name)
    assert (by_name["stacks"], by_name["outputs"]) == ([], {})
    assert seen_by_admin(name=name, project="demo")["outputs"] == {"it": "of the member"}
    assert made["id"] in [
        stack["id"] for stack in seen_by_admin(status="CREATE_COMPLETE")["stacks"]
    ]


def test_a_stack_that_the_cloud_hides_from_lists_is_found_by_name(cli, heat):
    name = heat.new_name()
    made = heat.create(name, template(), tags="hidden-by-the-cloud")
    assert heat.request("GET", f"/stacks?name={name}")["stacks"] == []
    for asked in (name, made["id"]):
        [stack] = cli.run("heat_stack_info", {"cloud": "lab", "name": asked}).raw["stacks"]
        assert stack["id"] == made["id"]


def test_from_salt(salt, heat):
    name = heat.new_name()
    made = heat.create(name, template())
    assert [stack["id"] for stack in salt.call("heat.stack_info", name)] == [made["id"]]


def test_tags_patterns_and_the_brief_list(cli, heat, heat_proxy):
    first, second = heat.new_name(), heat.new_name()
    inner = {"heat_template_version": "2018-08-31"}
    inner["parameters"] = {"pin": {"type": "string", "hidden": True, "default": "12"}}
    inner["resources"] = {"leaf": {"type": "OS::Heat::None"}}
    top = {"heat_template_version": "2018-08-31", "resources": {"nest": {"type": "inner.yaml"}}}
    stored = {"files": {"inner.yaml": json.dumps(inner), "env.yaml": "parameters: {old: 78}"}}
    stored["environment"] = {"parameter_defaults": {"pin": "34", "plain": "56"}}
    heat.create(first, top, tags=f"{first},both", **stored)
    heat.create(second, {"heat_template_version": "2018-08-31"}, tags=first)

    def found(**args):
        return cli.run("heat_stack_info", args).raw["stacks"]

    def names(**args):
        return {stack["name"] for stack in found(**args)}

    assert names(tags=[first]) == {first, second}
    assert names(tags=[first, "both"]) == names(name=f"*{first[3:-1]}?") == {first}
    heat_proxy.requests.clear()
    assert [stack["outputs"] for stack in found(tags=[first], brief=True)] == [None, None]
    assert len(heat_proxy.requests) == 1

    [whole] = found(name=first, include=["environment", "files", "events"])
    assert whole["environment"]["parameter_defaults"] == {"pin": "******", "plain": "56"}
    assert json.loads(whole["files"]["inner.yaml"])["parameters"]["pin"]["default"] == "******"
    assert whole["files"]["env.yaml"] == "******"
    [nested] = found(owner=first, include=["environment"])
    assert set(nested["environment"]["parameter_defaults"].values()) == {"******"}
    assert "nest/leaf" in {event["path"] for event in whole["events"]}
