"""A server's agent, in the sandbox: the scripts of heat-agents apply configs and answer Heat."""

import json
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor

from harness import lab
from harness.front import Result
from harness.heat import Json
from harness.sandbox import Sandbox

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


class Agent:
    """It is given its configs by `fetch`, as os-collect-config would look beyond the lab."""

    def __init__(self, sandbox: Sandbox, fetch: Callable[[], list[Json]]) -> None:
        self._sandbox, self._fetch = sandbox, fetch
        sandbox.write("hooks/greeting", GREETING_HOOK).chmod(0o700)
        (sandbox.root / "hooks/json-file").symlink_to(JSON_FILE_HOOK)
        self._env = {
            "HEAT_SHELL_CONFIG": str(sandbox.root / "configs.json"),
            "HEAT_CONFIG_HOOKS": str(sandbox.root / "hooks"),
            "HEAT_CONFIG_DEPLOYED": str(sandbox.root / "deployed"),
            "HEAT_CONFIG_DEPLOYED_OLD": str(sandbox.root / "deployed"),
            "HEAT_CONFIG_NOTIFY": str(NOTIFY),
        }

    def serve(self, run_task: Callable[[], Result]) -> Result:
        """Poll for configs until the task ends, and return its result."""
        with ThreadPoolExecutor(1) as pool:
            task = pool.submit(run_task)
            while not task.done():
                self._poll()
                time.sleep(1)
        return task.result()

    def _poll(self) -> None:
        # During a retry the list also holds the config that failed.
        self._sandbox.write("configs.json", json.dumps(self._fetch()))
        done = self._sandbox.run(APPLY, env=self._env)
        assert done.returncode == 0, done.stderr
        # The agent exits with 0 even when it could not answer.
        assert "Error running heat-config-notify" not in done.stderr, done.stderr
