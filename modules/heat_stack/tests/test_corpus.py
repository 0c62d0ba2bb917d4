"""Every template in a folder that the openstack client can create: see docs/testing.md."""

import shutil
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress

import pytest
import yaml

from harness.client import REFUSALS, off_the_web
from harness.corpus import FOLDER, OWN, TEMPLATES, lab_parameters, with_networks

CFN_SUCCESS = {"Status": "SUCCESS", "Reason": "done", "Data": "", "UniqueId": "1"}


def leave_out(reason):
    assert FOLDER != OWN, reason
    pytest.skip(reason)


@pytest.fixture(scope="module")
def stack_create():
    with off_the_web() as client:
        yield client.stack_create


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    copy = shutil.copytree(FOLDER, tmp_path_factory.mktemp("copy") / "folder", symlinks=True)
    for template in TEMPLATES:
        (copy / template).write_text(with_networks((FOLDER / template).read_text()))
    return copy


@pytest.fixture(scope="module")
def elsewhere(folder):
    return shutil.copytree(folder, folder.with_name("other folder"), symlinks=True)


def assert_left_alone(cli, heat, args):
    marker = heat.write_marker(args["name"])
    result = cli.run("heat_stack", args)
    assert result.outcome == "ok", result.diff
    assert heat.write_marker(args["name"]) == marker


def test_the_folder_holds_templates():
    assert TEMPLATES


@contextmanager
def servers_answering(heat, name):
    """The lab's servers run nothing, so this signals success wherever the stack waits for one."""
    ended = threading.Event()

    def answer():
        while not ended.wait(1):
            # The stack may not exist yet, and a resource may be done by the time of its signal.
            with suppress(FileNotFoundError, RuntimeError):
                for resource in awaiting_signals(heat, name):
                    path = resource["links"][0]["href"].removeprefix(heat.url) + "/signal"
                    is_cfn = resource["resource_type"].startswith("AWS::")
                    heat.request("POST", path, CFN_SUCCESS if is_cfn else {})

    with ThreadPoolExecutor(1) as pool:
        answering = pool.submit(answer)
        try:
            yield
        finally:
            ended.set()
    answering.result()


def awaiting_signals(heat, name):
    resources = heat.request("GET", f"/stacks/{name}/resources?nested_depth=5")["resources"]
    working = [r for r in resources if r["resource_status"].endswith("IN_PROGRESS")]
    signalled = [r for r in working if r["resource_type"].endswith("Deployment")]
    if any(r["resource_type"].endswith("WaitCondition") for r in working):
        signalled += [r for r in resources if r["resource_type"].endswith("WaitConditionHandle")]
    return signalled


@pytest.mark.needs("nova")
@pytest.mark.parametrize("template", TEMPLATES)
def test_adopted_created_and_repeated(
    template, stack_create, folder, elsewhere, cli, heat, sandbox, closed_port
):
    # A URL that only Tenon would fetch leads nowhere.
    sandbox.env |= dict.fromkeys(("http_proxy", "https_proxy"), f"http://127.0.0.1:{closed_port}")
    name = heat.new_name()
    try:
        parameters = lab_parameters((folder / template).read_text())
        flags = [f"--parameter={key}={typed}" for key, (_, typed) in parameters.items()]
        stack_create(name, "-t", str(folder / template), "--timeout=3", *flags)
    except REFUSALS as refusal:
        leave_out(f"the client cannot create it: {refusal}")
    with servers_answering(heat, name):
        made = heat.wait(name)
    if made["stack_status"] != "CREATE_COMPLETE":
        leave_out(f"the client's stack fails: {made['stack_status_reason']}")
    clients_resources = resource_types(heat, name)

    args = {
        "name": name,
        "template": str(elsewhere / template),
        "parameters": {key: value for key, (value, _) in parameters.items()},
    }
    assert_exported(cli, heat, args)
    with servers_answering(heat, name):
        assert_adopted(cli, heat, args)
        assert_left_alone(cli, heat, args | {"drift": "fail"})
        # Two stacks of one template could not have the same names or addresses.
        assert cli.run("heat_stack", {"name": name, "state": "absent"}).outcome == "changed"
        assert heat.show(name) is None
        assert cli.run("heat_stack", args).outcome == "changed"
    assert heat.show(name)["stack_status"] == "CREATE_COMPLETE"
    assert resource_types(heat, name) == clients_resources
    assert_left_alone(cli, heat, args)
    assert_left_alone(cli, heat, args | {"drift": "fail"})


def assert_exported(cli, heat, args):
    """The exported task is run as it is written, with the values for its blanks."""
    done = cli.sandbox.run("tenon", "export", args["name"], ".")
    assert done.returncode == 0, done.stdout
    [play] = yaml.safe_load((cli.sandbox.root / "playbook.yaml").read_text())
    task = play["tasks"][0]["tenon.cloud.heat_stack"]
    if blanks := task.get("parameters"):
        task["parameters"] = {name: args["parameters"][name] for name in blanks}
    assert_left_alone(cli, heat, task)


def assert_adopted(cli, heat, args):
    if "******" in heat.environment(args["name"])["parameters"].values():
        assert_left_alone(cli, heat, {**args, "hidden_parameters": "ignore"})
        first = cli.run("heat_stack", args)
        assert first.outcome == "changed" and "hidden" in first.message
        assert heat.show(args["name"])["stack_status"] == "UPDATE_COMPLETE"
        print("It was adopted with one update, for its hidden parameters.")
    assert_left_alone(cli, heat, args)


def resource_types(heat, name):
    """A type that is a file is known by its name alone, since the folders differ."""
    resources = heat.resources(name)
    return {r["resource_name"]: r["resource_type"].rpartition("/")[2] for r in resources}
