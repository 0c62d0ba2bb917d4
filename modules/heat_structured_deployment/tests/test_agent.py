"""The whole round with HEAT_SIGNAL: the scripts of heat-agents apply configs and answer Heat."""

import json
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from harness import lab
from harness.deployment import Deployment

SCRIPTS = lab.LAB / "agent"
APPLY = SCRIPTS / "heat-config/os-refresh-config/configure.d/55-heat-config"
NOTIFY = SCRIPTS / "heat-config/bin/heat-config-notify"
JSON_FILE_HOOK = SCRIPTS / "heat-config-json-file/install.d/hook-json-file.py"

GREETING_HOOK = """\
#!/usr/bin/env python3
import json, os, sys

config = json.load(sys.stdin)["config"]
if not os.path.exists(config["needs"]):
    print("looking")
    print("there is no", config["needs"], file=sys.stderr)
    sys.exit(3)
answer = {"deploy_status_code": 0, "deploy_stdout": "greeted", "deploy_stderr": ""}
json.dump({**answer, "greeting": "hello, " + config["whom"], "undeclared": 1}, sys.stdout)
"""


class Server:
    """A server in the sandbox. It polls the lab itself, as os-collect-config would look beyond."""

    def __init__(self, sandbox, deployment):
        self.sandbox = sandbox
        self.deployment = deployment
        sandbox.write("hooks/greeting", GREETING_HOOK).chmod(0o700)
        (sandbox.root / "hooks/json-file").symlink_to(JSON_FILE_HOOK)
        self.env = {
            "HEAT_SHELL_CONFIG": str(sandbox.root / "configs.json"),
            "HEAT_CONFIG_HOOKS": str(sandbox.root / "hooks"),
            "HEAT_CONFIG_DEPLOYED": str(sandbox.root / "deployed"),
            "HEAT_CONFIG_DEPLOYED_OLD": str(sandbox.root / "deployed"),
            "HEAT_CONFIG_NOTIFY": str(NOTIFY),
        }

    def deploy(self, **args):
        """Run the task with the agent at work, and return its result."""
        args |= {"servers": self.deployment.servers("web"), "signal_transport": "HEAT_SIGNAL"}
        with ThreadPoolExecutor(1) as pool:
            task = pool.submit(self.deployment.run, **args)
            while not task.done():
                self.poll()
                time.sleep(1)
        return task.result()

    def poll(self):
        # During a retry the list also holds the config that failed.
        path = f"/software_deployments/metadata/{self.deployment.servers('web')['web']}"
        configs = self.deployment.heat.request("GET", path)["metadata"]
        self.sandbox.write("configs.json", json.dumps(configs))
        done = self.sandbox.run(APPLY, env=self.env)
        assert done.returncode == 0, done.stderr
        # The agent exits with 0 even when it could not answer.
        assert "Error running heat-config-notify" not in done.stderr, done.stderr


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
