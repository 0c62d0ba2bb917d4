"""Real Ansible as a front, by each route that users take."""

import json
from pathlib import Path
from typing import Any

from harness import lab
from harness.front import Arguments, Result
from harness.sandbox import Sandbox


class Playbook:
    """`ansible-playbook` with the collection, on a local connection."""

    def __init__(self, sandbox: Sandbox) -> None:
        self.sandbox = sandbox
        self.env = {"ANSIBLE_CALLBACK_PLUGINS": str(Path(__file__).parent / "callbacks")}

    def run(self, module: str, args: Arguments, check: bool = False) -> Result:
        [result] = self.tasks([{f"tenon.cloud.{module}": args}], *_flags(check))
        return result

    def tasks(self, tasks: list[Arguments], *flags: str, **play_keywords: Any) -> list[Result]:
        """Run tasks as one play on localhost."""
        play = {"hosts": "localhost", "gather_facts": False, **play_keywords, "tasks": tasks}
        return self.playbook(self.sandbox.write("playbook.yaml", [play]), *flags)

    def playbook(self, path: Path, *flags: str) -> list[Result]:
        """Run a playbook, and return the result of each task that was not skipped."""
        return self._results("ansible-playbook", str(path), *flags)

    def _results(self, *command: str) -> list[Result]:
        record = self.sandbox.write("results.jsonl", "")
        done = self.sandbox.run(*command, env={**self.env, "RECORD_RESULTS_IN": str(record)})
        output = done.stdout + done.stderr
        lines = record.read_text().splitlines()
        assert lines, output
        return [Result.from_ansible(json.loads(line), output) for line in lines]


class AdHoc(Playbook):
    """`ansible -m` with key=value arguments, so that every value arrives as a string."""

    def run(self, module: str, args: Arguments, check: bool = False) -> Result:
        self.env["ANSIBLE_LOAD_CALLBACK_PLUGINS"] = "1"
        pairs = " ".join(f"{key}={_quote(_as_typed(value))}" for key, value in args.items())
        command = ["ansible", "localhost", "-m", f"tenon.cloud.{module}", "-a", pairs]
        [result] = self._results(*command, *_flags(check))
        return result


class Library(Playbook):
    """bin/MODULE alone in a library/ folder: no collection, and no Python on the target."""

    def run(self, module: str, args: Arguments, check: bool = False) -> Result:
        self.env["ANSIBLE_COLLECTIONS_PATH"] = str(self.sandbox.tmp)
        self.env["ANSIBLE_COLLECTIONS_SCAN_SYS_PATH"] = "0"
        if not (self.sandbox.root / "library" / module).exists():
            self.sandbox.write(f"library/{module}", (lab.BIN / module).read_bytes())
        no_python = {"ansible_python_interpreter": "/no/python"}
        [result] = self.tasks([{module: args}], *_flags(check), vars=no_python)
        return result


def _flags(check: bool) -> list[str]:
    return ["--diff", "--check"] if check else ["--diff"]


def _as_typed(value: Any) -> str:
    """Return a value as a user would type it after `key=`."""
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, list) and value and all(isinstance(item, str) for item in value):
        return ",".join(value)
    return value if isinstance(value, str) else json.dumps(value)


def _quote(text: str) -> str:
    # Ansible decodes backslash escapes in a value.
    escaped = text.replace("\\", "\\\\").replace("'", "\\x27")
    return f"'{escaped}'"
