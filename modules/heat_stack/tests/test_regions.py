"""One Heat serves two regions, each with its own Neutron. The task's is not Heat's default."""

import json

import pytest

from harness import lab
from harness.cloud import Cloud
from harness.heat import Heat
from harness.scenarios import on_setups
from harness.stack import template

pytestmark = [on_setups("regions"), pytest.mark.needs("neutron", "neutron-two")]

DEFAULT, OWN = "RegionOne", "RegionTwo"


@pytest.fixture
def regions_of(stack):
    """Returns the regions whose Neutron has the stack's network."""
    clouds = {region: Cloud(region=region) for region in (DEFAULT, OWN)}
    yield lambda: [name for name, cloud in clouds.items() if cloud.named("networks", stack.name)]
    for cloud in clouds.values():
        cloud.close()


def network(stack, **properties):
    net = {"type": "OS::Neutron::Net", "properties": {"name": stack.name, **properties}}
    return template(resources={"net": net})


def grouped(stack, **properties):
    member = network(stack, **properties)["resources"]["net"]
    group = {"type": "OS::Heat::ResourceGroup", "properties": {"resource_def": member}}
    return template(resources={"group": group})


def test_a_stack_is_built_updated_and_deleted_in_the_tasks_region(stack, regions_of):
    stack.changes(template=network(stack))
    assert regions_of() == [OWN]
    stack.changes(template=network(stack, admin_state_up=False))
    assert regions_of() == [OWN]
    stack.changes(state="absent")
    assert regions_of() == []


@pytest.mark.parametrize("shape", [network, grouped])
def test_a_stack_built_in_the_default_region_is_not_orphaned(shape, stack, regions_of):
    # Release 0.1.0 and openstack.cloud.stack name no region to Heat.
    Heat(names_region=False).create(stack.name, shape(stack))
    assert regions_of() == [DEFAULT]

    way_out = f"give region_name: {DEFAULT} to manage the stack"
    stack.refuses(way_out, template=shape(stack, admin_state_up=False))
    stack.refuses(way_out, state="absent")
    assert regions_of() == [DEFAULT]

    stack.changes(template=shape(stack, admin_state_up=False), region_name=DEFAULT)
    stack.changes(state="absent", region_name=DEFAULT)
    stack.changes(template=shape(stack))
    assert regions_of() == [OWN]


def test_a_task_for_another_region_or_for_none_leaves_the_stack_alone(stack, sandbox, regions_of):
    stack.changes(template=network(stack))
    stack.refuses(f"is in region {OWN}", state="absent", region_name=DEFAULT)
    sandbox.use_clouds(lab={"auth": lab.cloud()["auth"]})
    stack.refuses(f"is in region {OWN}", state="absent")
    assert regions_of() == [OWN]


def test_a_resource_that_someone_deleted_does_not_block_the_stack(stack, heat):
    stack.changes(template=network(stack))
    Cloud().delete("networks", heat.resources(stack.name)[0]["physical_resource_id"])
    stack.changes(state="absent")


def test_a_task_that_writes_nothing_returns_the_outputs_of_the_stacks_region(stack, cli):
    shown = network(stack) | {"outputs": {"name": {"value": {"get_attr": ["net", "show", "name"]}}}}
    Heat(names_region=False).create(stack.name, shown)
    assert stack.outputs == {"name": None}

    for result in (stack.stays(template=shown), cli.run("heat_stack_info", {"name": stack.name})):
        assert result.raw["outputs"] == {"name": stack.name}
        assert f"Give region_name: {DEFAULT}" in result.raw["warnings"][0]
    stack.changes(state="absent", region_name=DEFAULT)


def test_a_stack_in_two_regions_is_refused_until_one_is_emptied(stack, heat, regions_of):
    both = network(stack)
    Heat(names_region=False).create(stack.name, both)
    both["resources"]["later"] = both["resources"]["net"]
    heat.update(stack.name, template=both)
    both["resources"]["last"] = {"type": "OS::Neutron::Net", "properties": {"name": "last"}}
    Heat(names_region=False).update(stack.name, template=both)
    assert regions_of() == [DEFAULT, OWN]

    for region in (DEFAULT, OWN):
        stack.refuses("in all but one region", state="absent", region_name=region)

    default = Cloud(region=DEFAULT)
    for resource in heat.resources(stack.name):
        default.delete("networks", resource["physical_resource_id"])
    stack.changes(state="absent")
    assert regions_of() == []


def test_a_resource_whose_replacement_failed_is_not_orphaned(stack, regions_of):
    old_client = Heat(names_region=False)
    old_client.create(stack.name, network(stack))
    refused_to_a_member = network(stack, tenant_id="another")
    assert (
        old_client.update(stack.name, template=refused_to_a_member)["stack_status"]
        == "UPDATE_FAILED"
    )
    assert [r["physical_resource_id"] for r in old_client.resources(stack.name)] == [""]

    stack.refuses(f"is in region {DEFAULT}", state="absent")
    stack.changes(state="absent", region_name=DEFAULT)
    assert regions_of() == []


def test_a_remote_stack_is_named_as_unchecked(stack):
    remote = {"type": "OS::Heat::Stack", "properties": {"template": json.dumps(template())}}
    stack.changes(template=template(resources={"remote": remote}))
    [warning] = stack.run(True, state="absent").raw["warnings"]
    assert "these resources are: remote" in warning
