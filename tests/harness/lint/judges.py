"""What Heat and lint each say of a stack's files."""

import json
import os
import re
from pathlib import Path
from typing import Any

from harness import lab
from harness.client import REFUSALS, OpenStackClient
from harness.heat import Heat
from harness.sandbox import Sandbox

# Only a cloud can tell that an object does not exist, or what its other services refuse.
NEEDS_A_CLOUD = re.compile(
    r"No (images|Flavor) matching|The (Image|Flavor|Key) \(.*\) could not be found"
    r"|Unable to find \w+ with name or id|Neutron server returns|\(HTTP 4\d\d\)|Request-ID"
)


def lint(sandbox: Sandbox, *arguments: str | Path) -> list[dict[str, Any]]:
    done = sandbox.run(lab.BIN / "tenon", "lint", "--format=json", *arguments)
    assert done.stdout, done.stderr
    report = json.loads(done.stdout)
    assert done.returncode == min(report["errors"], 1)
    findings: list[dict[str, Any]] = report["findings"]
    return findings


def errors(findings: list[dict[str, Any]]) -> list[dict[str, Any]]:
    return [found for found in findings if found["severity"] == "error"]


def refusal(command: Any, *arguments: str) -> str:
    try:
        command(*arguments)
    except REFUSALS as error:
        return f"{error} "
    return ""


def creation(client: OpenStackClient, heat: Heat, *files: str) -> tuple[str, str]:
    """Create a stack and delete it. Return why it failed, and the error of any output."""
    name = heat.new_name()
    if refused := refusal(client.stack_create, name, "--timeout=2", *files):
        return refused, ""
    stack = heat.wait(name)
    assert stack
    failure = "" if stack["stack_status"] == "CREATE_COMPLETE" else stack["stack_status_reason"]
    spoilt = [output.get("output_error", "") for output in stack.get("outputs", [])]
    heat.delete(name)
    return failure, "".join(spoilt)


def record(case: dict[str, Any]) -> None:
    if tally := os.environ.get("TENON_TRIAL_TALLY"):
        with Path(tally).open("a") as file:
            file.write(json.dumps(case) + "\n")
