"""Real salt-call as a front."""

import getpass
import json
import subprocess
from pathlib import Path
from typing import Any

import yaml

from harness import lab
from harness.front import Arguments, Result
from harness.sandbox import Sandbox

# The lab's environment for each release of Salt.
RELEASES = {"3008": lab.LAB / "tools", "3006": lab.LAB / "salt3006"}


class Salt:
    """A masterless minion whose base file root is the sandbox. Tests may edit `config`."""

    def __init__(self, sandbox: Sandbox, release: str = "3008") -> None:
        self.sandbox = sandbox
        self.programs = RELEASES[release] / "bin"
        # The built-in heat module of 3006 needs the clients.
        hidden = Path(__file__).with_name("hidden_from_salt")
        self._env = {"PYTHONPATH": str(hidden)} if release == "3008" else {}
        self.config: dict[str, Any] = {
            "id": "test",
            "user": getpass.getuser(),
            "root_dir": str(sandbox.home / "minion"),
            "file_client": "local",
            "file_roots": {"base": [str(sandbox.root)]},
            "pillar_roots": {"base": [str(sandbox.root / "pillar")]},
            "fileserver_list_cache_time": 0,
            "metadata_server_grains": False,
            "enable_fqdns_grains": False,
            "enable_gpu_grains": False,
            "grains_cache": True,
        }

    def run(self, module: str, args: Arguments, check: bool = False) -> Result:
        function, args = _as_state(module, args)
        [result] = self.states({"under-test": state(function, **args)}, f"test={check}")
        if not result.failed:
            assert (result.raw["result"] is None) == (check and result.changed), result
        return result

    def states(self, states: dict[str, Any], *options: str) -> list[Result]:
        """Apply one SLS file that holds `states`."""
        self.sandbox.write("main.sls", "#!yaml\n" + yaml.safe_dump(states, sort_keys=False))
        return self.apply("main", *options)

    def apply(self, sls: str, *options: str) -> list[Result]:
        """Apply an SLS from the file roots, and return the results in the order they ran."""
        done = self.command("state.apply", sls, *options)
        output = done.stdout + done.stderr
        assert done.stdout, output
        returns = json.loads(done.stdout)["local"]
        assert isinstance(returns, dict), output
        in_order = sorted(returns.values(), key=lambda raw: raw["__run_num__"])
        return [Result.from_salt(raw, output) for raw in in_order]

    def call(self, function: str, *arguments: str) -> Any:
        """Return what an execution function returns."""
        done = self.command(function, *arguments)
        assert done.stdout, done.stderr
        return json.loads(done.stdout)["local"]

    def command(self, *arguments: str) -> subprocess.CompletedProcess[str]:
        folder = self.sandbox.write("etc/minion", self.config).parent
        command = [self.programs / "salt-call", "-c", folder, "--out=json", *arguments]
        return self.sandbox.run(*command, env=self._env)

    def set_pillar(self, pillar: dict[str, Any]) -> None:
        self.sandbox.write("pillar/top.sls", {"base": {"*": ["data"]}})
        self.sandbox.write("pillar/data.sls", "#!yaml\n" + yaml.safe_dump(pillar))


def state(function: str, /, **arguments: Any) -> dict[str, Any]:
    """Return one state's body, as an SLS file spells it."""
    return {function: [{key: value} for key, value in arguments.items()]}


def _as_state(module: str, args: Arguments) -> tuple[str, Arguments]:
    """Translate Ansible's module and arguments into the state that means the same."""
    args = dict(args)
    wanted = args.pop("state", "present")
    if module == "heat_stack_action":
        return "heat_stack_action.run", args
    if module != "heat_stack":
        return f"{module}.{wanted}", args
    if wanted == "present":
        return "heat.deployed", {"update": True, **args}
    return f"heat.{wanted}", args
