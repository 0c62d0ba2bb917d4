"""Deployments to Nova's servers that Heat made."""

import json
import uuid

import pytest

from harness.agent import Agent
from harness.stack import template

CONFIG = {"config": {"a": 1}}


@pytest.fixture
def make_server(heat, cloud):
    """Returns the name of a new stack, whose resource `server` has these properties, and its id."""

    def make(**properties):
        properties |= {"image": "cirros", "flavor": "m1.tiny", "networks": [{"network": "private"}]}
        server = {"type": "OS::Nova::Server", "properties": properties}
        name = heat.new_name()
        made = heat.create(name, template(resources={"server": server}))
        assert made["stack_status"] == "CREATE_COMPLETE", made["stack_status_reason"]
        return name, heat.resources(name)[0]["physical_resource_id"]

    return make


@pytest.mark.parametrize("transport", [None, "HEAT_SIGNAL"], ids=["default", "HEAT_SIGNAL"])
def test_a_server_gets_the_config_in_its_metadata_and_answers(
    transport, make_server, deployment, heat, sandbox
):
    name, server = make_server(user_data_format="SOFTWARE_CONFIG")
    path = f"/stacks/{name}/{heat.show(name)['id']}/resources/server/metadata"

    def fetch():
        return heat.request("GET", path)["metadata"]["deployments"]

    agent, file = Agent(sandbox, fetch), sandbox.root / "app.json"

    def deploy(port):
        config = {"group": "json-file", "config": {str(file): {"port": port}}}
        args = {"config": config, "servers": {"web": server}, "signal_transport": transport}
        return agent.serve(lambda: deployment.run(**args))

    for port in (80, 8080):
        result = deploy(port)
        assert result.outcome == "changed" and "warnings" not in result.raw
        assert result.raw["servers"]["web"]["deploy_status_code"] == 0
        assert json.loads(file.read_text()) == {"port": port}
    inputs = {given["name"]: given["value"] for given in fetch()[0]["inputs"]}
    assert inputs["deploy_signal_transport"] == (transport or "CFN_SIGNAL")
    assert deploy(8080).outcome == "ok"

    assert deployment.run(state="absent").outcome == "changed"
    assert fetch() == []


def test_a_server_that_can_never_get_the_config_gets_a_warning(make_server, deployment):
    name, server = make_server(user_data_format="RAW")
    for check in (True, False):
        [warning] = deployment.run(check, config=CONFIG, server=server).raw["warnings"]
        assert f"stack {name} made it without user_data_format: SOFTWARE_CONFIG" in warning


def test_the_id_of_a_server_that_is_gone_gets_a_warning(make_server, deployment, heat, cloud):
    name, server = make_server(user_data_format="SOFTWARE_CONFIG")
    assert "warnings" not in deployment.run(config=CONFIG, server=server).raw
    heat.delete(name)
    assert cloud.get("servers", server) is None

    repeat = deployment.run(config=CONFIG, server=server)

    [warning] = repeat.raw["warnings"]
    assert repeat.outcome == "ok" and f"Nova has no server {server}" in warning


def test_a_servers_id_in_another_spelling_gets_a_warning(deployment):
    for server in (str(uuid.uuid4()).upper(), uuid.uuid4().hex):
        [warning] = deployment.run(True, config=CONFIG, server=server).raw["warnings"]
        assert "in lower case and with dashes" in warning


ECHOING_HOOK = """\
#!/usr/bin/env python3
import json, sys

job = json.load(sys.stdin)
action = next(given["value"] for given in job["inputs"] if given["name"] == "deploy_action")
said = dict.fromkeys(("deploy_stdout", "deploy_stderr"), "it is " + job["config"]["password"])
json.dump({"deploy_status_code": int(action == "DELETE"), **said}, sys.stdout)
"""


def test_a_secret_that_the_task_no_longer_gives_is_masked(make_server, deployment, heat, sandbox):
    # Heat waits for the answer to a withdrawal only from a server that Nova has.
    name, server = make_server(user_data_format="SOFTWARE_CONFIG")
    path = f"/software_deployments/metadata/{server}"
    agent = Agent(sandbox, lambda: heat.request("GET", path)["metadata"])
    sandbox.write("hooks/echoing", ECHOING_HOOK).chmod(0o700)
    args = {
        "config": {"group": "echoing", "config": {"password": {"get_input": "pw"}}},
        "servers": {"web": server},
        "signal_transport": "HEAT_SIGNAL",
        "secret_inputs": ["pw"],
        "actions": ["CREATE", "UPDATE", "DELETE"],
    }
    made = agent.serve(lambda: deployment.run(**args, input_values={"pw": "first-S3cret"}))

    rotation = deployment.run(True, **args, input_values={"pw": "another-one"})
    withdrawal = agent.serve(lambda: deployment.run(state="absent"))

    assert (made.outcome, rotation.outcome, withdrawal.failed) == ("changed", "changed", True)
    for result in (rotation, withdrawal):
        assert result.raw["servers"]["web"]["deploy_stdout"] == "it is ******"
        assert "S3cret" not in result.output
    heat.delete(name)  # The deployment can go only once its server has.
