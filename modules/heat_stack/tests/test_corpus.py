"""Every template in a folder that the openstack client can create: see docs/testing.md."""

import re
import shutil
import urllib.request
from types import SimpleNamespace

import pytest
from heatclient import exc
from heatclient.client import Client
from heatclient.osc.v1.stack import CreateStack
from keystoneauth1.identity import Password
from keystoneauth1.session import Session

from harness import lab
from harness.corpus import FOLDER, OWN, STAND_INS, TEMPLATES, required_parameters


def leave_out(reason):
    assert FOLDER != OWN, reason
    pytest.skip(reason)


@pytest.fixture(scope="module")
def stack_create():
    """The client's own `stack create` command, in process to save its start, and off the web."""
    session = Session(Password(**lab.cloud()["auth"]))
    session.session.trust_env = False
    client = Client("1", session=session, service_type="orchestration")
    app = SimpleNamespace(client_manager=SimpleNamespace(orchestration=client))
    command = CreateStack(app, None)
    parser = command.get_parser("openstack stack create")

    class FilesOnly(urllib.request.BaseHandler):
        def default_open(self, request):
            if request.type != "file":
                leave_out("names an http(s) URL")

    urllib.request.install_opener(urllib.request.build_opener(FilesOnly))
    yield lambda *arguments: command.take_action(parser.parse_args(arguments))
    urllib.request.install_opener(None)


@pytest.fixture(scope="module")
def elsewhere(tmp_path_factory):
    return shutil.copytree(FOLDER, tmp_path_factory.mktemp("copy") / "other folder", symlinks=True)


def assert_left_alone(cli, heat, args):
    marker = heat.write_marker(args["name"])
    result = cli.run("heat_stack", args)
    assert result.outcome == "ok", result.diff
    assert heat.write_marker(args["name"]) == marker


def test_the_folder_holds_templates():
    assert TEMPLATES


@pytest.mark.parametrize("template", TEMPLATES)
def test_created_repeated_and_adopted(template, stack_create, elsewhere, cli, heat, sandbox):
    text = (FOLDER / template).read_text()
    if re.search("https?://", text):
        leave_out("names an http(s) URL")
    environment = str(sandbox.write("stand-ins.yaml", {"resource_registry": STAND_INS}))

    theirs = heat.new_name()
    try:
        parameters = required_parameters(text)
        flags = [f"--parameter={name}={typed}" for name, (_, typed) in parameters.items()]
        stack_create(theirs, "-t", str(FOLDER / template), "-e", environment, "--timeout=1", *flags)
    except (exc.BaseException, OSError, ValueError) as refusal:
        leave_out(f"the client cannot create it: {refusal}")
    made = heat.wait(theirs)
    if made["stack_status"] != "CREATE_COMPLETE":
        leave_out(f"the client's stack fails: {made['stack_status_reason']}")

    args = {
        "template": str(elsewhere / template),
        "environment": [environment],
        "parameters": {name: value for name, (value, _) in parameters.items()},
    }
    ours = heat.new_name()
    assert cli.run("heat_stack", {**args, "name": ours}).outcome == "changed"
    assert heat.show(ours)["stack_status"] == "CREATE_COMPLETE"
    assert resource_names(heat, ours) == resource_names(heat, theirs)
    assert_left_alone(cli, heat, {**args, "name": ours})

    adopting = {**args, "name": theirs}
    masked = "******" in heat.environment(theirs)["parameters"].values()
    if masked:
        assert_left_alone(cli, heat, {**adopting, "hidden_parameters": "ignore"})
        first = cli.run("heat_stack", adopting)
        assert first.outcome == "changed"
        assert "hidden" in first.message
        assert heat.show(theirs)["stack_status"] == "UPDATE_COMPLETE"
    assert_left_alone(cli, heat, adopting)


def resource_names(heat, name):
    return sorted(resource["resource_name"] for resource in heat.resources(name))
