"""Has the release store one of everything, and keeps that as samples."""

import base64
import json
import math
from contextlib import closing

import pytest

from harness.keystone import Keystone
from harness.proxy import Answer
from harness.stack import template
from releases.gateway import AUTH_URL, Gateway
from releases.release import filled

CREATE = r"^POST /api/(?!.*dryRun)"
CLOUD = {
    "auth": {
        "auth_url": AUTH_URL,
        "username": "zoë",
        "password": "secret-1",
        "project_name": "shop",
    },
    "region_name": "One",
    "identity_api_version": 3,
}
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
# With more than 16 values, the digests have format 2.
MANY_HIDDEN = HIDDEN | {f"extra{n}": ("string", f"extra-value-{n}") for n in range(12)}


def stack_with(hidden):
    return {
        "template": template(
            parameters={name: {"type": kind, "hidden": True} for name, (kind, _) in hidden.items()},
            outputs={name: {"value": {"get_param": name}} for name in hidden},
        ),
        "parameters": {name: value for name, (_, value) in hidden.items()},
    }


@pytest.mark.parametrize(
    ("sample", "module", "task"),
    [
        ("digests", "heat_stack", stack_with(HIDDEN)),
        ("many-digests", "heat_stack", stack_with(MANY_HIDDEN)),
        ("config", "heat_structured_config", CONFIG),
        ("deployment", "heat_structured_deployment", DEPLOYMENT),
    ],
    ids=["digests", "many-digests", "config", "deployment"],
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


def test_plan(release, sandbox, heat):
    """The plan is for a new stack, since no later stack can have an existing one's id."""
    name, task = heat.new_name(), stack_with(HIDDEN) | {"tags": ["a"], "rollback": True}
    task["template"] |= {
        "parameters": task["template"]["parameters"] | {"size": {"type": "number"}},
        "resources": {"key": {"type": "OS::Heat::RandomString"}},
    }
    task["parameters"] |= {"size": 2}
    tasks = [{"tenon.cloud.heat_stack": task | {"cloud": "lab", "name": name}}]
    play = {"hosts": "localhost", "gather_facts": False, "tasks": tasks}
    playbook = sandbox.write("review.yaml", json.dumps([play]))
    env = {"ANSIBLE_CALLBACKS_ENABLED": "tenon.cloud.plan"}
    assert sandbox.run("ansible-playbook", "--check", playbook, env=env).returncode == 0

    saved = (sandbox.root / "tenon-plan.json").read_text()
    saved = saved.replace(name, "$NAME").replace(Keystone().project_id, "$PROJECT")
    release.write("stored/plan", {"task": task, "saved": json.loads(saved)})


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

    copy = only_object(kube, resource)
    release.write(f"stored/{module}-copy", {"module": module, "original": original, "copy": copy})


def test_generated(release, cli, kube):
    task = {"name": "database", "generate": {"password": {"version": 2}, "key": {}}}
    assert cli.run("oc_secret", task | {"namespace": kube.namespace}).outcome == "changed"
    release.write("stored/generated", {"task": task, "secret": only_object(kube, "secrets")})


def test_restart(release, cli, kube, kube_proxy):
    kube.create("secrets", {"metadata": {"name": "database"}})
    kube.create_deployment("web")

    # The secret is updated, but its workload cannot be restarted.
    kube_proxy.inject("^PATCH .*/deployments/(?!.*dryRun)", Answer(403), times=math.inf)
    task = {"name": "database", "data": {"a": "b"}, "restart": ["deployment/web"]}
    assert cli.run("oc_secret", task | {"namespace": kube.namespace}).failed
    assert kube.data("database") == {"a": b"b"}

    release.write("stored/restart", {"task": task, "secret": only_object(kube, "secrets")})


def test_owner(release, cli, kube):
    prune = {"owner": "the-shop", "namespaces": [kube.namespace]}
    secrets = [{"name": "database", "namespace": kube.namespace, "data": {"a": "b"}}]
    assert cli.run("oc_secrets", {"secrets": secrets, "prune": prune}).outcome == "changed"
    release.write("stored/owner", {"owner": "the-shop", "secret": only_object(kube, "secrets")})


def only_object(kube, resource):
    """Return the namespace's one object of a kind, less what the API server added."""
    [found] = kube.all(resource).values()
    kept = ("name", "labels", "annotations")
    found["metadata"] = {key: value for key, value in found["metadata"].items() if key in kept}
    return json.loads(json.dumps(found).replace(kube.namespace, "$NAMESPACE"))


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
    sandbox.use_clouds(kept=CLOUD)
    with closing(Gateway(heat.url)) as gateway:
        sandbox.env |= gateway.env
        assert (
            cli.run("heat_stack_info", {"cloud": "kept", "name": heat.new_name()}).outcome == "ok"
        )
    release.write("stored/token", {"cloud": CLOUD, "files": cache(sandbox, "tokens")})


def test_ids(release, cli, sandbox, heat):
    """The file's name depends on the stack's, so that is fixed."""
    task = {"cloud": "kept", "name": "a-stack-that-a-release-found", "template": template()}
    stack_id = heat.create(task["name"], template())["id"]
    sandbox.use_clouds(kept=CLOUD)
    with closing(Gateway(heat.url)) as gateway:
        sandbox.env |= gateway.env
        assert cli.run("heat_stack", task).outcome == "ok"
    heat.request("DELETE", f"/stacks/{task['name']}/{stack_id}")
    files = cache(sandbox, "ids")
    release.write("stored/ids", {"cloud": CLOUD, "task": task, "id": stack_id, "files": files})


def cache(sandbox, folder):
    files = {
        str(file.relative_to(sandbox.home)): base64.b64encode(file.read_bytes()).decode()
        for file in sorted(sandbox.home.rglob(f"{folder}/*"))
    }
    assert files
    return files
