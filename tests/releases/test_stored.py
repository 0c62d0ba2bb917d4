"""Promise 2: what a release stored is read whole and unchanged. No correction is an excuse."""

import base64
import json
import re
from contextlib import closing

import pytest

from harness.deployment import Deployment
from harness.keystone import Keystone
from harness.stack import Stack, template
from releases.gateway import Gateway
from releases.release import filled, recorded, recordings

OTHER_VALUES = {str: "another-value", int: 7654321, bool: False, list: ["other"], dict: {"c": 3}}


def plant_stack(heat, name, request):
    heat.request("POST", "/stacks", filled(request, NAME=name))
    assert heat.wait(name)["stack_status"] == "CREATE_COMPLETE"


def read_digests(sample, cli, heat):
    stack, task = Stack(cli, heat), sample["task"]
    plant_stack(heat, stack.name, sample["request"])
    files, values = heat.files(stack.name), task["parameters"]

    stack.stays(**task)
    assert heat.files(stack.name) == files

    # Only each value's own digest can tell that it is not the one that changed.
    for name in list(values)[:2]:
        other = {name: OTHER_VALUES[type(values[name])]}
        result = stack.run(check=True, **task | {"parameters": values | other})
        before, after = (result.diff[side]["parameters"] for side in ("before", "after"))
        assert [key for key in after if after[key] != before.get(key)] == [name]

    # An update that is given one value must carry over the digests of the others.
    outputs = stack.outputs
    assert stack.run(existing=True, parameters=other).outcome == "changed"
    assert stack.outputs == outputs | other
    stack.stays(**task | {"parameters": values | other})


def read_config(sample, cli, heat):
    name = heat.new_name()
    [planted] = heat.request(
        "POST", "/software_configs", filled(sample["request"], NAME=name)
    ).values()
    path = f"/software_configs/{planted['id']}"
    stored = heat.request("GET", path)

    result = cli.run("heat_structured_config", sample["task"] | {"name": name})
    assert (result.outcome, result.raw["id"]) == ("ok", planted["id"])
    assert heat.request("GET", path) == stored

    assert cli.run("heat_structured_config", {"name": name, "state": "absent"}).outcome == "changed"
    with pytest.raises(FileNotFoundError):
        heat.request("GET", path)


def read_deployment(sample, cli, heat):
    deployment = Deployment(cli, heat)
    sample = filled(sample, NAME=deployment.name)
    task = sample["task"]
    plant_stack(heat, deployment.name, sample["request"])

    def sent():
        paths = (f"/software_deployments/metadata/{id_}" for id_ in task["servers"].values())
        return [config for path in paths for config in heat.request("GET", path)["metadata"]]

    marker, configs = deployment.write_marker(), sent()
    assert len(configs) == len(task["servers"])

    result = deployment.run(**task)
    assert result.outcome == "ok"
    assert {label: s["server"] for label, s in result.raw["servers"].items()} == task["servers"]
    values = task["input_values"] | dict.fromkeys(task["secret_inputs"], "another-value")
    assert deployment.run(check=True, **task | {"input_values": values}).outcome == "changed"
    assert (deployment.write_marker(), sent()) == (marker, configs)

    assert deployment.run(state="absent").outcome == "changed"
    assert (heat.show(deployment.name), sent()) == (None, [])


def read_plan(sample, cli, heat):
    stack, task = Stack(cli, heat), sample["task"]
    saved = filled(sample["saved"], NAME=stack.name, PROJECT=Keystone().project_id)
    gate = {"expect_plan": str(cli.sandbox.write("saved.json", json.dumps(saved)))}

    unreviewed = {"parameters": task["parameters"] | {"size": 3}}
    assert "not the one that was reviewed" in stack.run(**task | unreviewed | gate).outcome
    assert heat.show(stack.name) is None

    assert stack.run(**task | gate).outcome == "changed"
    assert heat.show(stack.name)["stack_status"] == "CREATE_COMPLETE"


def read_copy(sample, cli, kube):
    module, original = sample["module"], sample["original"]
    resource, name = module.removeprefix("oc_") + "s", original["metadata"]["name"]
    kube.create(resource, filled(sample["copy"], NAMESPACE=kube.namespace))

    assert cli.run(module, {"name": name, "namespace": kube.namespace}).outcome == "changed"

    assert list(kube.all(resource)) == [name]
    restored = kube.all(resource)[name]
    for key in ("namespace", "uid", "resourceVersion", "creationTimestamp", "managedFields"):
        del restored["metadata"][key]
    assert restored == original


def read_generated(sample, cli, kube):
    task = sample["task"] | {"namespace": kube.namespace}
    planted = kube.create("secrets", sample["secret"])
    before = kube.data(task["name"])

    assert cli.run("oc_secret", task).outcome == "ok"
    assert kube.get("secrets", task["name"]) == planted

    rotated = task["generate"] | {"password": {"version": 3}}
    assert cli.run("oc_secret", task | {"generate": rotated}).outcome == "changed"
    after = kube.data(task["name"])
    assert [key for key in before if after[key] != before[key]] == ["password"]


def read_restart(sample, cli, kube):
    task = sample["task"] | {"namespace": kube.namespace}
    kube.create("secrets", sample["secret"])
    kube.create_deployment("web")

    assert [cli.run("oc_secret", task).outcome for _ in range(2)] == ["changed", "ok"]

    assert kube.restarts("web") == 1
    pending = json.loads(sample["secret"]["metadata"]["annotations"]["tenon.cloud/restart"])
    pod = kube.get("deployments", "web")["spec"]["template"]["metadata"]
    assert pod["annotations"]["kubectl.kubernetes.io/restartedAt"] == pending["at"]


def read_owner(sample, cli, kube):
    kube.create("secrets", sample["secret"])
    for owner, left in (("another", ["database"]), (sample["owner"], [])):
        prune = {"owner": owner, "namespaces": [kube.namespace], "allow_empty": True}
        assert not cli.run("oc_secrets", {"secrets": [], "prune": prune}).failed
        assert kube.names("secrets") == left


def read_note(sample, cli, sahara):
    source = sahara.create("node-group-templates")
    sample = filled(sample, SOURCE_ID=source["id"], SOURCE_NAME=source["name"])
    noted = sample["before"] | {"description": sample["left"]["description"]}
    name = sahara.create("cluster-templates", **noted)["name"]
    # Sahara refuses two groups of one name in a request, so only its own reset can produce them.
    sahara.update("node-group-templates", source["name"], description="updated")
    reset = sahara.get("cluster-templates", name)["node_groups"]
    assert [group["name"] for group in reset] == [g["name"] for g in sample["left"]["node_groups"]]
    untouched = sahara.create("cluster-templates", **sample["before"])

    def essence(cluster):
        own = dict.fromkeys(("id", "created_at", "updated_at"))
        groups = {group["name"]: group | own for group in cluster["node_groups"]}
        return cluster["description"], groups

    assert cli.run("sahara_node_group_template", {"name": source["name"]}).outcome == "changed"

    assert essence(sahara.get("cluster-templates", name)) == essence(untouched)


def plant_cache(sample, sandbox):
    files = {sandbox.home / path: base64.b64decode(text) for path, text in sample["files"].items()}
    for file, content in files.items():
        for folder in reversed(file.parents[:3]):
            folder.mkdir(mode=0o700, exist_ok=True)
        file.touch(mode=0o600)
        file.write_bytes(content)
    sandbox.use_clouds(kept=sample["cloud"])
    return files


def read_token(sample, cli, heat):
    sandbox, name = cli.sandbox, heat.new_name()
    stack_id = heat.create(name, template())["id"]
    files = plant_cache(sample, sandbox)

    with closing(Gateway(heat.url)) as gateway:
        sandbox.env |= gateway.env
        result = cli.run("heat_stack", {"cloud": "kept", "name": name, "template": template()})

    assert (result.outcome, result.raw["stack"]["id"]) == ("ok", stack_id)
    assert gateway.calls_to_keystone() == 0
    assert {file: file.read_bytes() for file in sandbox.home.rglob("tokens/*")} == files


def read_ids(sample, cli, heat):
    """No later stack can have the cached id, so this checks only that the task asks for it."""
    plant_cache(sample, cli.sandbox)

    with closing(Gateway(heat.url)) as gateway:
        cli.sandbox.env |= gateway.env
        cli.run("heat_stack", sample["task"], check=True)

    assert any(sample["id"] in request.path for request in gateway.requests)


# Each sample's reader and service, and a small fault: a pattern in the sample, and its replacement.
SAMPLES = {
    "digests": (read_digests, "heat", (r"\$[\w+/]{8}(?=[\w+/]{35})", "$AAAAAAAA")),
    "many-digests": (read_digests, "heat", (r"(?<=[\w+/]{43}\$)\d+", "512")),
    "config": (read_config, "heat", (r'"default": 80}, {', '"default": 81}, {')),
    "deployment": (read_deployment, "heat", ("turn-server-third", "gate-server-third")),
    "plan": (read_plan, "heat", (r'(?<="template": ")\w{8}', "00000000")),
    "oc_secret-copy": (read_copy, "kube", (r'\\"shop\\"', r'\\"other\\"')),
    "oc_configmap-copy": (read_copy, "kube", ("tenon-backup-", "tenon-copy-")),
    "generated": (read_generated, "kube", (r'\\"2\\"', r'\\"1\\"')),
    "restart": (read_restart, "kube", ("tenon.cloud/restart", "tenon.cloud/roll")),
    "owner": (read_owner, "kube", ("tenon.cloud/owner", "tenon.cloud/keeper")),
    "note": (read_note, "sahara", (r'(?<=Size\\": )512', "256")),
    "token": (read_token, "heat", (r'(?<=salt": ").{8}', "AAAAAAAA")),
    "ids": (read_ids, "heat", (r'(?<=salt": ").{8}', "AAAAAAAA")),
}


def test_the_newest_release_has_every_sample():
    assert set(recorded()[-1].names("stored")) == set(SAMPLES)


@pytest.mark.parametrize(("release", "name"), recordings("stored"))
def test_what_was_stored_is_read(name, release, cli, request):
    read, service, _ = SAMPLES[name]
    read(release.read(f"stored/{name}"), cli, request.getfixturevalue(service))


@pytest.mark.parametrize(("release", "name"), recordings("stored"))
def test_a_fault_in_a_sample_is_caught(name, release, cli, request):
    read, service, fault = SAMPLES[name]
    damaged, count = re.subn(*fault, json.dumps(release.read(f"stored/{name}")))
    assert count
    with pytest.raises(AssertionError):
        read(json.loads(damaged), cli, request.getfixturevalue(service))
