"""Replays each of a release's scripts, for the recorder and for the test alike."""

import json
import shlex
from contextlib import suppress
from typing import Any

import yaml

from harness.cli import CommandLine
from harness.sandbox import Sandbox
from releases import fronts
from releases.checkout import Minion
from releases.normalise import promised
from releases.plugins import plugins
from releases.release import Release
from releases.stage import Stage, staged


def ansible(stage: Stage) -> None:
    def receive(task: str, action: str, result: Any) -> None:
        stage.note(task, promised(result), action)

    fronts.play(stage.sandbox, receive, "--diff", "ansible.yaml")


def salt(stage: Stage) -> None:
    def receive(call: str, result: Any) -> None:
        if call.startswith("state.") and isinstance(result, dict):
            states = {tag: promised(state) for tag, state in result.items()}
            stage.note(call, states, " ".join([call, *states]))
        else:
            stage.note(call, promised(result), call)

    minion = Minion(stage.sandbox)
    minion.config["file_roots"]["base"].append(str(stage.sandbox.root / "examples/salt"))
    minion.set_pillar(yaml.safe_load(_script(stage, "pillar.yaml")))
    # With no default cloud, a call that names none can only work through the keystone.* settings.
    del stage.sandbox.env["OS_CLOUD"]
    stage.sandbox.use_clouds(lab=stage.project.cloud, second={})
    fronts.call_salt(minion, receive, {line: _call(line) for line in _lines(stage, "salt.txt")})


def commands(stage: Stage) -> None:
    for line in _lines(stage, "commands.txt"):
        done = stage.sandbox.run("sh", "-c", line)
        output = done.stdout
        with suppress(ValueError):
            output = promised(json.loads(output))
        stage.note(line, {"status": done.returncode, "output": output}, line)


def options(stage: Stage) -> None:
    """Run tasks on the command line, which costs a fraction of what Ansible does."""
    for step, task in yaml.safe_load(_script(stage, "options.yaml")).items():
        [(module, args)] = task.items()
        stage.note(step, promised(CommandLine(stage.sandbox).run(module, args).raw), module)


REPLAYS = {run.__name__: run for run in (ansible, salt, commands, options, plugins)}


def replay(script: str, release: Release, sandbox: Sandbox) -> dict[str, Any]:
    """Return, by step, the result and what the service then held."""
    with staged(release, sandbox) as stage:
        REPLAYS[script](stage)
        return stage.steps()


def _script(stage: Stage, name: str) -> str:
    return (stage.sandbox.root / name).read_text()


def _lines(stage: Stage, name: str) -> list[str]:
    lines = _script(stage, name).splitlines()
    return [line for line in lines if line and not line.startswith("#")]


def _call(line: str) -> fronts.Call:
    """Read a line as salt-call reads its arguments."""
    function, *words = shlex.split(line)
    args = [yaml.safe_load(word) for word in words if "=" not in word]
    named = (word.split("=", 1) for word in words if "=" in word)
    return function, args, {name: yaml.safe_load(value) for name, value in named}
