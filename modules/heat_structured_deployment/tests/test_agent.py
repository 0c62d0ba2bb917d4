"""The whole round with HEAT_SIGNAL, for a server that Heat did not make."""

import json

import pytest

from harness.agent import Agent
from harness.deployment import Deployment

STARS = "******"
SPLITTING_HOOK = """\
#!/usr/bin/env python3
import json, sys

login = json.load(sys.stdin)["config"]["dsn"].split("/")[2]
json.dump({"deploy_status_code": 1, "deploy_stdout": login, "login": login}, sys.stdout)
"""


class Server:
    def __init__(self, sandbox, deployment):
        self.deployment = deployment
        self.servers = deployment.servers("web")
        path = f"/software_deployments/metadata/{self.servers['web']}"
        self.agent = Agent(sandbox, lambda: deployment.heat.request("GET", path)["metadata"])

    def deploy(self, **args):
        args |= {"servers": self.servers, "signal_transport": "HEAT_SIGNAL"}
        return self.agent.serve(lambda: self.deployment.run(**args))


@pytest.fixture
def server(sandbox, front, heat):
    return Server(sandbox, Deployment(front, heat))


def answer(result):
    return result.raw["servers"]["web"]


@pytest.mark.parametrize("front", ["cli"], indirect=True)
def test_the_json_file_hook_applies_a_config_and_then_a_change(server, sandbox):
    file = sandbox.root / "etc/app.json"
    content = {"port": {"get_input": "port"}, "literal": {"get_param": "port"}}
    config = {"group": "json-file", "config": {str(file): content}}

    for port in (80, 8080):
        result = server.deploy(config=config, input_values={"port": port})
        assert result.outcome == "changed"
        assert (answer(result)["status"], answer(result)["deploy_status_code"]) == ("COMPLETE", 0)
        assert json.loads(file.read_text()) == {"port": port, "literal": {"get_param": "port"}}

    file.unlink()
    assert server.deploy(config=config, input_values={"port": 8080}).outcome == "ok"
    assert not file.exists()


@pytest.mark.parametrize("front", ["playbook"], indirect=True)
def test_a_failed_hook_is_reported_and_a_retry_brings_its_outputs(server, sandbox):
    content = {"needs": "licence", "whom": {"get_input": "whom"}}
    config = {"group": "greeting", "config": content, "outputs": ["greeting"]}
    args = {"config": config, "input_values": {"whom": "wörld"}}

    failed = server.deploy(**args)
    assert failed.failed
    assert "server web failed: there is no licence" in failed.outcome
    assert (answer(failed)["status"], answer(failed)["deploy_status_code"]) == ("FAILED", 3)
    assert answer(failed)["deploy_stdout"] == "looking\n"
    assert answer(failed)["deploy_stderr"] == "there is no licence\n"

    sandbox.write("licence", "")
    retried = server.deploy(**args)
    assert retried.outcome == "changed"
    assert (answer(retried)["status"], answer(retried)["deploy_status_code"]) == ("COMPLETE", 0)
    assert answer(retried)["deploy_stdout"] == "greeted"
    assert answer(retried)["outputs"] == {"greeting": "hello, wörld"}
    assert server.deployment.heat.show(server.deployment.name)["stack_status"] == "UPDATE_COMPLETE"


@pytest.mark.parametrize("front", ["cli"], indirect=True)
def test_a_failed_servers_answer_shows_no_part_of_a_secret_input(server, sandbox):
    hook = sandbox.write("hooks/splitting", SPLITTING_HOOK)
    hook.chmod(0o700)
    config = {"group": "splitting", "config": {"dsn": {"get_input": "dsn"}}, "outputs": ["login"]}
    secret = {"dsn": "postgres://app:S3cretPw9@db/orders"}

    failed = server.deploy(config=config, input_values=secret, secret_inputs=["dsn"])

    assert failed.failed and "S3cret" not in failed.output
    assert (answer(failed)["outputs"], answer(failed)["deploy_stdout"]) == ({"login": STARS}, STARS)
