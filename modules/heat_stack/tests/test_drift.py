"""Finding drift on real resources, with no write."""

import json
import math

import pytest
import yaml

from harness import lab, manual
from harness.drift.changes import CHANGES, acts_on, deletes
from harness.drift.estate import Estate, ref, server, tcp
from harness.drift.results import assert_healthy, drift_of, drifted, unchecked
from harness.drift.watching import logged_writes, proxies_for
from harness.guarded import of, resource
from harness.proxy import Answer
from harness.salt import Salt
from harness.stack import Stack

pytestmark = [pytest.mark.needs("nova"), pytest.mark.trial("drift", share=4)]


@pytest.fixture
def proxies(sandbox, proxy_to):
    return proxies_for(sandbox, proxy_to)


def sent(proxies):
    """Return each service's requests since the last call."""
    found = {n: [f"{r.method} {r.path}" for r in p.requests] for n, p in proxies.items()}
    for proxy in proxies.values():
        proxy.requests.clear()
    return {name: requests for name, requests in found.items() if requests}


def test_a_healthy_stack_of_every_type_is_only_read(stack, cloud, proxies):
    estate = Estate(stack, cloud)
    acts_on("job", "SHUTOFF", **{"os-stop": None})(estate)
    names = [stack.name, *(name for name in estate.id.values() if len(name) == 36)]
    writes = logged_writes(*names)
    assert any(estate.id["job"] in write for write in writes)
    sent(proxies)

    assert "drift" not in stack.stays(**estate.args).raw
    assert {name: len(requests) for name, requests in sent(proxies).items()} == {"heat": 5}

    for mode in ("report", "fail", "repair"):
        found = stack.stays(**estate.args, drift=mode)
        assert found.raw["drift"] == {"resources": [], "as_declared": len(estate.id) - 1}
        requests = sent(proxies)
        assert {line.split()[0] for lines in requests.values() for line in lines} == {"GET"}
        assert sum("/servers" in line for line in requests["nova"]) == 1
    assert drift_of(stack)["drift"] == found.raw["drift"]
    assert logged_writes(*names) == writes


def test_the_demo_is_checked_whole(stack, cloud):
    args = {"template": str(lab.ROOT / "examples/web.yaml")}
    assert stack.run(**args).outcome == "changed"
    assert stack.stays(**args, drift="fail").raw["drift"] == {"resources": [], "as_declared": 6}

    [task] = yaml.safe_load(manual.example("docs/drift.md", "tenon.cloud.heat_stack"))
    args |= {key: task["tenon.cloud.heat_stack"][key] for key in ("drift", "repair_allow")}
    member = cloud.id_of("servers", f"{stack.name}-1")
    [group] = cloud.ports_of(member)[0]["security_groups"]
    cloud.update("servers", member, name="test")
    rule = cloud.create(
        "security_group_rules", security_group_id=group, direction="ingress", **tcp(23)
    )

    table = stack.run(check=True, **args).diff["prepared"]
    shown = manual.example("docs/drift.md", "Drift: ").replace('"web-1"', f'"{stack.name}-1"')
    assert table.replace(rule["id"], "ID").split() == shown.split()


def test_fail_fails_before_an_update(stack, cloud):
    estate = Estate(stack, cloud, "firewall")
    CHANGES["port 23 opened"].act(estate)
    later = estate.template(later=True)
    refused = stack.refuses(
        "has drifted, so nothing was written: firewall (rules)", template=later, drift="fail"
    )
    assert (
        drifted(refused) == {"firewall": "rules"}
        and '"port_range_min": 23' in refused.diff["prepared"]
    )


def test_an_update_says_what_it_overwrites(stack, cloud):
    estate = Estate(stack, cloud, "firewall", "net")
    CHANGES["port 23 opened"].act(estate)
    CHANGES["network renamed"].act(estate)

    result = stack.changes(template=estate.template(later=True), drift="report")

    overwrites = {step["name"]: step.get("overwrites") for step in result.raw["plan"]["resources"]}
    assert overwrites["firewall"] == ["rules"] and "net" not in overwrites
    assert drifted(drift_of(stack)) == {"net": "name"}


def test_what_cannot_be_read_is_unchecked(stack, cloud, proxies):
    top = of(net=resource("Neutron::Net", name="a"), word=resource("Heat::RandomString"))
    stack.changes(template=top)
    found = stack.stays(template=top, drift="fail")
    assert unchecked(found) == {"word": "Tenon does not compare this type"}
    assert "0 modified, 0 missing, 1 unchecked, 1 as declared" in found.message

    no_networks = Answer(200, b'{"networks": []}', {"Content-Type": "application/json"})
    proxies["neutron"].inject(r"/networks\?", no_networks, math.inf)
    assert drifted(stack.stays(template=top, drift="fail")) == {}

    refusal = Answer(0, b"not here")
    proxies["neutron"].inject("/networks/", refusal, math.inf)
    for refusal.status in (403, 404):  # Neither answer is Neutron's own.
        found = stack.stays(template=top, drift="repair", repair_allow=["recreate"])
        assert drifted(found) == {} and str(refusal.status) in unchecked(found)["net"]
        stack.refuses("could not be checked for drift", template=top, drift="fail")


def test_values_from_attributes_and_other_templates_are_compared(stack, cloud, sandbox, heat):
    inner = of(net=resource("Neutron::Net", name={"get_param": "name"}))
    sandbox.write("inner.yaml", inner | {"parameters": {"name": {"type": "string"}}})
    address = {"get_attr": ["port", "fixed_ips", 0, "ip_address"]}
    top = of(
        port=resource("Neutron::Port", network="private"),
        inner=resource("inner.yaml", name={"list_join": ["-", [stack.name, address]]}),
    )
    stack.changes(template=top)
    assert_healthy(stack)
    listed = heat.request("GET", f"/stacks/{stack.name}/resources?nested_depth=1")["resources"]
    [net] = [r["physical_resource_id"] for r in listed if r["resource_name"] == "net"]
    name = cloud.get("networks", net)["name"]
    cloud.update("networks", net, name="x")

    assert drifted(stack.run(template=top, drift="repair")) == {"inner/net": "name"}
    assert cloud.get("networks", net)["name"] == name


def test_a_hidden_value_is_compared_and_repaired_but_never_shown(stack, cloud, heat):
    secrets = ("declared-secret-4821", "typed-by-hand-7730")
    metadata = {"token": {"get_param": "token"}, "role": "web"}
    top = of(web=server(networks=[{"network": "private"}], metadata=metadata))
    top["parameters"] = {"token": {"type": "string", "hidden": True}}
    args = {"template": top, "parameters": {"token": secrets[0]}}
    stack.changes(**args)
    [web] = [r["physical_resource_id"] for r in heat.resources(stack.name)]
    cloud.send(
        "POST", "servers", f"{web}/metadata", {"metadata": {"token": secrets[1], "role": "db"}}
    )

    shown, repaired = drift_of(stack), stack.run(**args, drift="repair")

    assert drifted(shown) == drifted(repaired) == {"web": "metadata"}
    assert shown["drift"]["resources"][0]["differences"][0]["live"]["role"] == "db"
    assert not any(secret in json.dumps(shown) + repaired.output for secret in secrets)
    assert cloud.get("servers", web)["metadata"] == {"token": secrets[0], "role": "web"}


def test_ansible_and_salt_show_the_table(ansible, sandbox, heat, cloud):
    stack = Stack(ansible, heat)
    top = of(net=resource("Neutron::Net", name="blue"))
    net = heat.create(stack.name, top) and heat.resources(stack.name)[0]["physical_resource_id"]
    cloud.update("networks", net, name="red")
    args, row = {"template": top, "drift": "report"}, 'name: declared "blue", live "red"'

    assert row in stack.stays(**args).diff["prepared"]
    task = {"tenon.cloud.heat_stack": {"name": stack.name, "cloud": "lab", **args}}
    play = sandbox.write(
        "shown.yaml", [{"hosts": "localhost", "gather_facts": False, "tasks": [task]}]
    )
    assert sandbox.run("ansible-playbook", "--diff", play).stdout.count(row) == 1

    stack.front = Salt(sandbox)
    assert row in stack.stays(**args).message
    assert stack.run(**args | {"drift": "repair", "update": False}).outcome == "changed"
    assert cloud.get("networks", net)["name"] == "blue"


def test_a_repair_whose_update_does_not_start_clears_its_marks(stack, cloud, heat, proxies):
    estate = Estate(stack, cloud, "subnet")
    deletes("subnet")(estate)
    proxies["heat"].inject(r"^PUT \S*/stacks/[^/]+/[^/?]+$", Answer(400, b"no"))

    failed = stack.run(**estate.args, drift="repair", repair_allow=["recreate"])

    assert failed.failed and any(line.startswith("PATCH") for line in sent(proxies)["heat"])
    assert all(r["resource_status"].endswith("_COMPLETE") for r in heat.resources(stack.name))
    assert heat.update(stack.name)["stack_status"] == "UPDATE_COMPLETE"
    assert estate.ids() == estate.id


def test_the_whole_update_that_recreates_is_guarded(stack, cloud, heat):
    net = resource("Neutron::Net")
    word = resource("Heat::RandomString", salt=ref("net"))
    stack.changes(template=of(net=net, word=word))
    ids = {r["resource_name"]: r["physical_resource_id"] for r in heat.resources(stack.name)}
    cloud.delete("networks", ids["net"])
    repair = {"template": of(net=net, word=word), "drift": "repair", "repair_allow": ["recreate"]}
    stack.refuses("replace word", **repair, prevent=[{"name": "word"}])


def test_a_fix_that_the_service_ignores_fails_the_task(stack, cloud, proxies):
    estate = Estate(stack, cloud, "net")
    CHANGES["network renamed"].act(estate)
    proxies["neutron"].inject("^PUT ", Answer(200, b"{}"))
    failed = stack.run(**estate.args, drift="repair")
    assert failed.failed and "still differ: net (name)" in failed.message
