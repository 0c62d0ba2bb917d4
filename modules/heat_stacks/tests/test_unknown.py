"""Outputs that are not known yet, on their way through Ansible and Salt to every module."""

import json

import pytest

from harness import lab
from harness.salt import Salt, state
from harness.stack import echo, template

UNKNOWN = "(known after apply: tenon keys.key)"


def salted(**outputs):
    """A key that the parameter `salt` replaces."""
    key = {"type": "OS::Heat::RandomString", "properties": {"salt": {"get_param": "salt"}}}
    outputs = {"key": {"get_resource": "key"}, "salt": {"get_param": "salt"}, **outputs}
    return template(
        parameters={"salt": {"type": "string"}},
        resources={"key": key, "steady": {"type": "OS::Heat::RandomString"}},
        outputs={name: {"value": value} for name, value in outputs.items()},
    )


def steps(result):
    return [(step["name"], step["action"]) for step in result.raw["plan"]["resources"]]


@pytest.mark.trial("environments")
@pytest.mark.parametrize("release", ["tools", "oldest", "newest"])
def test_ansible_passes_them_on(release, ansible, sandbox, heat):
    sandbox.env["PATH"] = f"{lab.LAB / release / 'bin'}:{sandbox.env['PATH']}"
    sandbox.env["ANSIBLE_LOCAL_TEMP"] = str(sandbox.tmp)
    keys, *others = [heat.new_name() for _ in range(5)]
    upstream = salted(steady={"get_resource": "steady"})
    routes = [
        {"parameters": {"salt": "{{ keys.outputs.key }}"}},
        {"parameters": {"salt": "before {{ keys.outputs.key }} after"}},
        {"parameters_from": {"salt": [keys, "key"]}},
        {"parameters_from": {"salt": [keys, "steady"]}},
    ]

    def run(salt, *flags):
        first = {"name": keys, "template": upstream, "parameters": {"salt": salt}}
        tasks = [{"tenon.cloud.heat_stack": first, "register": "keys"}] + [
            {"tenon.cloud.heat_stack": {"name": name, "template": salted(), **route}}
            for name, route in zip(others, routes, strict=True)
        ]
        # This shows what the run keeps on disk between its tasks.
        tasks.append({"shell": "cat $ANSIBLE_LOCAL_TEMP/*/tenon-*", "check_mode": False})
        *results, kept = ansible.tasks(tasks, *flags)
        return results, kept.raw.get("stdout")

    results, _ = run("one", "--check")
    assert [result.outcome for result in results] == ["changed"] * 5
    assert not any(map(heat.show, [keys, *others]))
    run("one")

    results, kept = run("the-second-salt", "--check")
    present = heat.outputs(keys)
    assert results[0].raw["outputs"] == {
        "key": UNKNOWN.replace("keys", keys),
        "salt": "the-second-salt",
        "steady": present["steady"],
    }
    assert results[0].raw["plan"]["outputs"] == ["key", "salt"]
    listed = results[0].raw["stack"]["outputs"]
    assert [(o["output_key"], o["output_value"]) for o in listed] == sorted(present.items())
    assert [steps(result) for result in results[1:]] == [[("key", "replace")]] * 3 + [[]]
    assert results[-1].outcome == "ok" and "_tenon" not in json.dumps(results[0].raw)
    assert kept and "the-second-salt" not in kept and present["steady"] not in kept


def test_salt_passes_them_on(salt, heat):
    keys, shallow, deep, taking = (heat.new_name() for _ in range(4))
    slot = f"__slot__:salt:heat.output({keys}, key)"
    nested = {"settings": {"list": [slot + " ~ -more"]}}

    def run(text, test):
        common = {"template": salted(), "update": True}
        states = {
            keys: state("heat.deployed", params={"salt": text}, **common),
            shallow: state("heat.deployed", params={"salt": slot}, **common),
            taking: state("heat.deployed", parameters_from={"salt": [keys, "key"]}, **common),
            deep: state(
                "heat.deployed",
                template=echo(settings={"type": "json"}),
                params=nested,
                update=True,
            ),
        }
        results = salt.states(states, f"test={test}")
        assert [result.outcome for result in results] == ["changed"] * 4
        return results

    assert "not known yet" in run("one", True)[1].raw["warnings"][0]
    run("one", False)
    key = heat.outputs(keys)["key"]
    assert heat.outputs(deep) == {"settings": {"list": [f"{key}-more"]}}
    assert [steps(result) for result in run("two", True)[1:3]] == [[("key", "replace")]] * 2
    assert salt.call("heat.output", keys, "key") == key == heat.outputs(shallow)["salt"]

    foreign = {"settings": {"list": ["__slot__:salt:test.echo(text)"]}}
    other = state("heat.deployed", template=echo(settings={"type": "json"}), params=foreign)
    assert "a slot that Salt did not fill" in salt.states({deep: other})[0].outcome


def test_salts_test_mode_awaits_a_stack_and_a_file(sandbox, heat):
    salt, name, file = Salt(sandbox), heat.new_name(), str(sandbox.root / "made.yaml")
    slot = f"__slot__:salt:heat.output({heat.new_name()}, key)"
    _, from_file, from_slot = salt.states(
        {
            file: state("file.managed", contents=json.dumps(template())),
            name: state("heat.deployed", template=file),
            heat.new_name(): state("heat.deployed", template=salted(), params={"salt": slot}),
        },
        "test=True",
    )
    assert (from_file.outcome, from_slot.outcome) == ("changed", "changed")
    assert "made.yaml" in from_file.raw["warnings"][0] and from_slot.raw["warnings"]


def test_salts_no_log_hides_the_outputs(sandbox, heat):
    name = heat.new_name()
    hidden = state("heat.deployed", template=salted(), params={"salt": "x"}, no_log=True)
    [result] = Salt(sandbox).states({name: hidden})
    assert heat.outputs(name)["key"] not in result.output


def test_an_unknown_value_in_each_input_of_a_stack(stack):
    known = {"template": salted(), "parameters": {"salt": "x"}}
    stack.changes(**known)
    text = json.dumps(salted()).replace('{"get_param": "salt"}', UNKNOWN)
    for args, planned in [
        ({"parameters": {"salt": UNKNOWN}}, [("key", "replace")]),
        (
            {"parameters": {}, "environment": {"parameters": {"salt": UNKNOWN}}},
            [("key", "replace")],
        ),
        ({"template": None, "template_content": text}, [("key", "replace")]),
        ({"tags": [UNKNOWN]}, []),
        ({"parameters": UNKNOWN}, [("*", "delete")]),
        ({"template": UNKNOWN}, [("*", "delete")]),
        ({"template": template(resources={"key": {"type": UNKNOWN}})}, [("*", "delete")]),
    ]:
        result = stack.run(check=True, **known | args)
        assert (result.outcome, steps(result)) == ("changed", planned), args
        assert stack.run(check=True, **known | args, prevent=["replace"]).failed == bool(planned)
        refused = stack.run(**known | args)
        assert refused.failed and not refused.changed and UNKNOWN in refused.message

    # What can be validated still is.
    mistaken = salted()
    mistaken["resources"]["steady"]["properties"] = {"lenght": 5}
    refused = stack.run(check=True, template=mistaken, parameters={"salt": UNKNOWN})
    assert refused.failed and "lenght" in refused.message
    limited = echo(salt={}, size={"constraints": [{"allowed_values": ["small"]}]})
    for size, words in [(None, "was not provided"), ("large", "not an allowed value")]:
        refused = stack.run(
            check=True, template=limited, parameters={"salt": UNKNOWN, "size": size}
        )
        assert refused.failed and words in refused.message


def test_two_tasks_for_one_stack(ansible, stack, heat):
    present = {"name": stack.name, "template": salted(), "parameters": {"salt": "x"}}
    taking = {"name": heat.new_name(), "template": salted()}
    taking["parameters_from"] = {"salt": [stack.name, "key"]}
    tasks = [present, taking, present | {"state": "absent"}, present]
    tasks += [{"name": stack.name, "existing": True}, taking]
    tasks = [{"tenon.cloud.heat_stack": args} for args in tasks]
    ansible.tasks(tasks[:2])

    for flags in (["--check"], []):
        outcomes = [result.outcome for result in ansible.tasks(tasks[2:], *flags)]
        assert outcomes == ["changed", "changed", "ok", "changed"]


@pytest.mark.needs("heat", "sahara")
def test_every_module_takes_one(cli, kube):
    here, name = {"namespace": kube.namespace}, {"name": lab.unique_name()}
    for module, args, outcome in [
        ("oc_secret", here | {"data": {".dockerconfigjson": UNKNOWN}}, "changed"),
        ("oc_secret", here | {"data_base64": {"key": UNKNOWN}}, "changed"),
        ("oc_secret", here | {"data": {UNKNOWN: UNKNOWN}}, "changed"),
        ("oc_secret", {"namespace": UNKNOWN, "state": "list"}, "ok"),
        ("oc_configmap", here | {"data": {"key": UNKNOWN}}, "changed"),
        ("oc_serviceaccount_secret", here | {"name": None, "secret": UNKNOWN}, "changed"),
        ("heat_structured_config", {"config": {"key": UNKNOWN}}, "changed"),
        ("heat_structured_deployment", {"config": "c", "servers": [UNKNOWN]}, "changed"),
        ("heat_stacks", {"name": None, "stacks": [{"name": UNKNOWN}]}, "changed"),
        ("heat_stack_info", {"name": UNKNOWN}, "ok"),
        ("sahara_node_group_template", {"floating_ip_pool": UNKNOWN}, "changed"),
        ("sahara_cluster_template", {"node_groups": [UNKNOWN]}, "changed"),
        ("sahara_template_info", {"name": UNKNOWN}, "ok"),
    ]:
        given = {key: value for key, value in (name | args).items() if value is not None}
        assert cli.run(module, given, check=True).outcome == outcome, (module, args)
        refused = cli.run(module, given)
        assert refused.failed and not refused.changed and UNKNOWN in refused.message, module
    assert kube.names("secrets") == []


def test_a_name_that_an_earlier_stack_will_give_is_no_failure(cli, heat, cloud):
    first, second = heat.new_name(), heat.new_name()
    network = {"type": "OS::Neutron::Net", "properties": {"name": first}}
    subnet = {
        "type": "OS::Neutron::Subnet",
        "properties": {"network": first, "cidr": "10.7.0.0/24"},
    }
    stacks = [
        {"name": first, "template": template(resources={"it": network})},
        {"name": second, "template": template(resources={"it": subnet})},
    ]
    assert cli.run("heat_stacks", {"stacks": stacks}, check=True).failed

    stacks[1]["depends_on"] = [first]
    invalid = json.loads(json.dumps(stacks).replace("0/24", "0/33"))
    assert cli.run("heat_stacks", {"stacks": invalid}).failed
    assert cli.run("heat_stacks", {"stacks": stacks}).outcome == "changed"
    assert len(cloud.named("networks", first)[0]["subnets"]) == 1
    assert cli.run("heat_stacks", {"stacks": stacks, "state": "absent"}).outcome == "changed"
    assert cloud.named("networks", first) == []
