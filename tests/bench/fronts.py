"""The ways to run tasks as a user does. Each counts those that succeeded and changed."""

import getpass
import json
import re
import sys
from collections.abc import Mapping, Sequence

from measure import Failure, Run, execute
from workspace import FOLDER, INSTALLED, write

LOCAL = {"ansible_connection": "local", "ansible_python_interpreter": sys.executable}


class Playbook:
    def __init__(
        self, *options: str, hosts: Mapping[str, object] | None = None, **variables: str
    ) -> None:
        self._options = options
        self._hosts = hosts or {"localhost": LOCAL}
        self._variables = {"ANSIBLE_PIPELINING": "true", "ANSIBLE_NOCOLOR": "true", **variables}

    def run(self, tasks: Sequence[object]) -> Run:
        inventory = write("hosts.json", {"all": {"hosts": self._hosts}})
        play = write("play.json", [{"hosts": "all", "gather_facts": False, "tasks": tasks}])
        run = execute(["ansible-playbook", "-i", inventory, *self._options, play], self._variables)
        for ok, changed in re.findall(r": ok=(\d+) +changed=(\d+)", run.output):
            run.succeeded += int(ok)
            run.changed += int(changed)
        return run


class Salt:
    """A masterless minion, from one of the lab's environments."""

    def __init__(self, environment: str, config: Mapping[str, object] | None = None) -> None:
        self._program = INSTALLED / environment / "bin/salt-call"
        minion = {
            "id": "bench",
            "user": getpass.getuser(),
            "root_dir": str(FOLDER / environment),
            "file_client": "local",
            "file_roots": {"base": [str(FOLDER / "files")]},
            "pillar_roots": {"base": []},
            "fileserver_list_cache_time": 0,
            "metadata_server_grains": False,
            "enable_fqdns_grains": False,
            "enable_gpu_grains": False,
            "grains_cache": True,
            **(config or {}),
        }
        self._config = write(f"{environment}/minion", minion).parent

    def run(self, tasks: Sequence[object]) -> Run:
        states = {f"timed{number}": task for number, task in enumerate(tasks)}
        # A file with no state is an error, so every run has this one.
        write("files/main.sls", {"first": {"test.nop": []}, **states})
        options = ["--out=json", "--retcode-passthrough", "--log-level=quiet"]
        try:
            run = execute([self._program, "-c", self._config, *options, "state.apply", "main"])
        except Failure as failure:
            comments = re.findall(r'"comment": (".*")', str(failure))
            reasons = [json.loads(comment) for comment in comments if comment != '"Success!"']
            raise Failure(reasons[0] if reasons else failure) from failure
        for state in json.loads(run.output)["local"].values():
            if state["__id__"] in states:
                run.succeeded += state["result"] is True
                run.changed += bool(state["changes"])
        return run


class Script:
    """Shell commands, whose output says `succeeded` or `changed` once for each."""

    def __init__(self, succeeded: str, changed: str) -> None:
        self._succeeded = succeeded
        self._changed = changed

    def run(self, tasks: Sequence[object]) -> Run:
        run = execute(["sh", "-e", write("script.sh", "".join(f"{line}\n" for line in tasks))])
        run.succeeded = len(re.findall(self._succeeded, run.output, re.MULTILINE))
        run.changed = len(re.findall(self._changed, run.output, re.MULTILINE))
        return run
