"""Kills a command, with all that it has started, at one of its requests."""

import math
import signal
import subprocess
from contextlib import suppress
from itertools import count
from pathlib import Path

import psutil

from harness.proxy import Answer, Proxy, Request
from harness.sandbox import HANG_SECONDS, Sandbox


def kill_at(
    proxy: Proxy, pattern: str, sandbox: Sandbox, *command: str | Path, number: int = 1
) -> bool:
    """Kill once the service has answered the `number`th request that matches, if there is one."""
    seen = count(1)

    def forward_and_kill(request: Request) -> Answer | None:
        is_last, answer = next(seen) == number, proxy.forward(request)
        if not is_last:
            return answer
        # Ansible's workers are in sessions of their own, so a signal to the group would miss them.
        for member in [psutil.Process(process.pid), *psutil.Process(process.pid).children(True)]:
            with suppress(psutil.NoSuchProcess):
                member.kill()
        return None

    proxy.inject(pattern, forward_and_kill, math.inf)
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
    with subprocess.Popen(command, cwd=sandbox.root, env=sandbox.env, **pipes) as process:
        output, _ = process.communicate(timeout=HANG_SECONDS)
    proxy.withdraw(forward_and_kill)
    assert process.returncode in (0, -signal.SIGKILL), output
    return process.returncode != 0
