"""Runs the binary on the controller, for the plugins that have no target."""

from __future__ import annotations

import json
import subprocess
from typing import Any

from ansible.errors import AnsibleError
from ansible.utils.display import Display

from . import binaries, compat


def chosen(variables: dict[str, Any]) -> str:
    """Return the user's binary for the controller, or "". A target's may not run here."""
    return str(variables.get("hostvars", {}).get("localhost", {}).get("tenon_binary", ""))


def ask(binary: str, command: list[str], request: dict[str, Any]) -> dict[str, Any]:
    """Return the binary's answer, or raise its failure. `binary` is what `chosen` gave."""
    program = binaries.for_platform(binaries.available(binary), binaries.controller()).path
    try:
        stdin = compat.encode_arguments(request)
        done = subprocess.run([program, *command], input=stdin, capture_output=True, check=False)
    except (OSError, TypeError) as error:
        raise AnsibleError(f"Cannot run {program}: {error}") from None
    try:
        answer: dict[str, Any] = json.loads(done.stdout)
    except ValueError:
        raise AnsibleError(
            f"{program} ended with exit status {done.returncode}, and gave no result. "
            f"Check that its --version prints: tenon {binaries.version()}"
        ) from None
    compat.register_secrets(answer.pop("_ansible_new_secrets", []))
    if answer.get("failed"):
        raise AnsibleError(answer["msg"])
    for warning in answer.get("warnings", ()):
        Display().warning(warning)
    return answer
