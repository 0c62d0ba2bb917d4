"""Has the release store one of everything, and keeps that as samples."""

import base64
import json
import math
from contextlib import closing

import pytest

from harness.proxy import Answer
from harness.stack import template
from releases.gateway import AUTH_URL, Gateway
from releases.release import filled

CREATE = r"^POST /api/(?!.*dryRun)"
HIDDEN = {
    "password": ("string", 'pässword "one"'),
    "pin": ("number", 1234567),
    "flag": ("boolean", True),
    "hosts": ("comma_delimited_list", ["first-host", "second-host"]),
    "keys": ("json", {"b": [1, 2.5], "a": None}),
}
CONFIG = {
    "group": "script",
    "config": {"port": {"input": "port"}, "password": {"input": "password"}, "é": [1.0, None]},
    "inputs": [{"name": "port", "type": "Number", "default": 80}, "password"],
    "outputs": ["result", {"name": "trouble", "error_output": True}],
    "options": {"option": True},
}
DEPLOYMENT = {
    "servers": {"plain": "$NAME-1", "é needs a hash": "$NAME-2", "third": "$NAME-3"},
    "config": CONFIG,
    "input_values": {"port": 81, "password": "from-the-vault"},
    "secret_inputs": ["password"],
    "input_key": "input",
    "input_values_validate": "STRICT",
    "actions": ["UPDATE", "CREATE", "DELETE"],
    "signal_transport": "NO_SIGNAL",
    "batch_size": 2,
    "batch_pause": 0.1,
}
HIDDEN_STACK = {
    "template": template(
        parameters={name: {"type": kind, "hidden": True} for name, (kind, _) in HIDDEN.items()},
        outputs={name: {"value": {"get_param": name}} for name in HIDDEN},
    ),
    "parameters": {name: value for name, (_, value) in HIDDEN.items()},
}


@pytest.mark.parametrize(
    ("sample", "module", "task"),
    [
        ("digests", "heat_stack", HIDDEN_STACK),
        ("config", "heat_structured_config", CONFIG),
        ("deployment", "heat_structured_deployment", DEPLOYMENT),
    ],
    ids=["digests", "config", "deployment"],
)
def test_in_heat(sample, module, task, release, cli, heat, heat_proxy):
    """Heat hides part of what it stores, so the sample is the request that stored it."""
    name = heat.new_name()
    named = {"cloud": "lab", "name": name}
    assert cli.run(module, filled(task, NAME=name) | named).outcome == "changed"
    posts = [request for request in heat_proxy.requests if request.method == "POST"]
    [post] = [post for post in posts if post.path.endswith(("/stacks", "/software_configs"))]
    assert cli.run(module, named | {"state": "absent"}).outcome == "changed"
    request = json.loads(post.body.decode().replace(name, "$NAME"))
    release.write(f"stored/{sample}", {"task": task, "request": request})


@pytest.mark.parametrize("module", ["oc_secret", "oc_configmap"])
def test_copy(module, release, cli, kube, kube_proxy):
    resource = module.removeprefix("oc_") + "s"
    binary = base64.b64encode(bytes(range(250, 256))).decode()
    metadata = {"name": "database", "labels": {"app": "shop"}, "annotations": {"by": "Zoë"}}
    original = {"metadata": metadata, "immutable": True}
    if resource == "secrets":
        original |= {"type": "example.org/login", "data": {"user": "c2hvcA==", "key": binary}}
    else:
        original |= {"data": {"level": "info"}, "binaryData": {"key": binary}}
    kube.create(resource, original)

    # The copy is made and the object deleted, but no other can be created.
    kube_proxy.inject(CREATE, kube_proxy.forward)
    kube_proxy.inject(CREATE, Answer(403), times=math.inf)
    task = {"name": "database", "namespace": kube.namespace, "data": {"a": "b"}, "force": True}
    assert "the old one is kept" in cli.run(module, task).outcome

    [left] = kube.all(resource).values()
    kept = ("name", "labels", "annotations")
    left["metadata"] = {key: value for key, value in left["metadata"].items() if key in kept}
    left = json.loads(json.dumps(left).replace(kube.namespace, "$NAMESPACE"))
    release.write(f"stored/{module}-copy", {"module": module, "original": original, "copy": left})


def test_note(release, cli, sahara, sahara_proxy):
    source = sahara.create("node-group-templates")
    groups = [
        {
            "name": "big",
            "count": 2,
            "flavor_id": "3",
            "node_configs": {"HDFS": {"DataNode Heap Size": 512}},
        },
        {"name": "small", "count": 1, "availability_zone": "nova"},
    ]
    uses = {"node_group_template_id": source["id"]}
    before = {
        "description": "Zoë's cluster\nof two groups",
        "node_groups": [g | uses for g in groups],
    }
    name = sahara.create("cluster-templates", **before)["name"]

    # The note is written and the groups are reset, but they cannot be restored.
    sahara_proxy.inject("^PUT .*/cluster-templates/", sahara_proxy.forward)
    sahara_proxy.inject("^PUT .*/cluster-templates/", Answer(400), times=math.inf)
    task = {"cloud": "lab", "name": source["name"], "description": "updated"}
    assert cli.run("sahara_node_group_template", task).failed

    left = sahara.get("cluster-templates", name)
    assert left["description"] != before["description"]
    reset = [{key: group[key] for key in ("name", "count")} | uses for group in left["node_groups"]]
    left = {"description": left["description"], "node_groups": reset}
    text = json.dumps({"before": before, "left": left})
    text = text.replace(source["id"], "$SOURCE_ID").replace(source["name"], "$SOURCE_NAME")
    release.write("stored/note", json.loads(text))


def test_token(release, cli, sandbox, heat):
    auth = {"auth_url": AUTH_URL, "username": "zoë", "password": "secret-1", "project_name": "shop"}
    cloud = {"auth": auth, "region_name": "One", "identity_api_version": 3}
    sandbox.use_clouds(kept=cloud)
    with closing(Gateway(heat.url)) as gateway:
        sandbox.env |= gateway.env
        assert (
            cli.run("heat_stack_info", {"cloud": "kept", "name": heat.new_name()}).outcome == "ok"
        )
    files = {
        str(file.relative_to(sandbox.home)): base64.b64encode(file.read_bytes()).decode()
        for file in sorted(sandbox.home.rglob("*"))
        if file.is_file()
    }
    assert files
    release.write("stored/token", {"cloud": cloud, "files": files})
