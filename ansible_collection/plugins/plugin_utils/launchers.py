"""The two ways to start a task's binary: in place on the controller, or from a cache."""

from __future__ import annotations

import copy
import os
import subprocess
from collections.abc import Callable
from pathlib import Path
from typing import Any, Protocol

from ansible.errors import AnsibleActionFail
from ansible.utils.display import Display

from . import binaries, cache

# The keys are `rc`, `stdout` and `stderr`, as Ansible gives them for a command.
Reply = dict[str, Any]

NEEDS_STDIN = (
    "Tenon sends a task's arguments on standard input, which must not be a terminal. "
    "Use ssh or a local connection without sudo's requiretty, "
    "or put the module's own binary in a library/ folder."
)
NEEDS_FOLDER = (
    "Set the variable tenon_cache_dir to the absolute path of a folder that is the user's own, "
    "has mode 0700 and is not mounted noexec."
)
CANNOT_EXECUTE = 126


class Launcher(Protocol):
    def run(self, module: str, arguments: Callable[[], bytes]) -> Reply:
        """Run a module in the task's environment."""

    def follow(self, request: bytes) -> Reply | None:
        """Ask for the progress of `run`, from another thread. Return None during an upload."""


def choose(action: Any, builds: dict[str, binaries.Binary], folder: str) -> Launcher:
    """`folder` is the user's choice of cache on the target, or ""."""
    connection = action._connection
    own = builds.get(binaries.controller())
    is_plain_local = connection.transport == "local" and not connection.become and not folder
    # Any other build has its version checked when it is put in the cache.
    if is_plain_local and own and own.is_bundled and os.access(own.path, os.X_OK):
        return InPlace(action, own.path)
    return Cached(action, builds, folder)


class InPlace:
    """Runs the collection's own build as a child of Ansible's worker, with no shell."""

    def __init__(self, action: Any, program: Path) -> None:
        self._action, self._program = action, program

    def run(self, module: str, arguments: Callable[[], bytes]) -> Reply:
        of_task: dict[str, Any] = {}
        self._action._compute_environment_string(of_task)
        variables = {str(name): str(value) for name, value in of_task.items()}
        return self._start(module, arguments, {**os.environ, **variables} if variables else None)

    def follow(self, request: bytes) -> Reply | None:
        return self._start("follow", lambda: request, None)

    def _start(
        self, command: str, stdin: Callable[[], bytes], variables: dict[str, str] | None
    ) -> Reply:
        Display().vvv(f"EXEC {self._program} {command} -", self._action._play_context.remote_addr)
        folder, pipe = self._action._loader.get_basedir(), subprocess.PIPE
        try:
            process = subprocess.Popen(
                [self._program, command, "-"],
                stdin=pipe,
                stdout=pipe,
                stderr=pipe,
                cwd=folder,
                env=variables,
            )
        except (OSError, ValueError) as error:
            raise AnsibleActionFail(
                f"Cannot start {self._program}: {error}. "
                "Check the task's environment, or install the collection again."
            ) from error
        try:
            outputs = process.communicate(stdin())  # The binary starts up while its input is made.
        finally:
            # After the task's `timeout`, the binary must start no more writes. subprocess.run
            # would kill it instead, in the middle of one.
            process.terminate()
        stdout, stderr = (output.decode(errors="replace") for output in outputs)
        return {"rc": process.returncode, "stdout": stdout, "stderr": stderr}


class Cached:
    """Runs the target's copy through the connection, and uploads it first if it is missing."""

    def __init__(self, action: Any, builds: dict[str, binaries.Binary], folder: str) -> None:
        self._action, self._builds, self._folder = action, builds, folder
        _keep_stdin_a_pipe(action._connection)

    def run(self, module: str, arguments: Callable[[], bytes]) -> Reply:
        environment = self._action._compute_environment_string()
        command = cache.run_command(self._builds, self._folder, environment, module)
        stdin = arguments()
        reply = self._send(command, stdin)
        notice, platform = cache.notice(reply["stdout"])
        if notice == cache.MISS:
            self._upload(binaries.for_platform(self._builds, platform), platform)
            reply = self._send(command, stdin)
            notice, _ = cache.notice(reply["stdout"])
        if notice == cache.MISS or reply["rc"] == CANNOT_EXECUTE:
            raise AnsibleActionFail(
                f"Cannot run Tenon's binary on the target: {_reason(reply)}. {NEEDS_FOLDER}"
            )
        return reply

    def follow(self, request: bytes) -> Reply | None:
        # A connection and its `become` keep the state of the command that is running.
        twin = copy.copy(self._action)
        twin._connection = copy.copy(self._action._connection)
        twin._connection.become = copy.copy(self._action._connection.become)
        command = cache.run_command(self._builds, self._folder, "", "follow")
        reply: Reply = twin._low_level_execute_command(command, in_data=request)
        notice, _ = cache.notice(reply["stdout"])
        return None if notice == cache.MISS else reply

    def _upload(self, build: binaries.Binary, platform: str) -> None:
        command = cache.store_command(build, binaries.version(), self._folder)
        reply = self._send(command, build.read())
        notice, detail = cache.notice(reply["stdout"])
        if notice == cache.UNFIT:
            raise binaries.unfit(build, platform, detail)
        if notice != cache.STORED:
            reason = f"no usable folder among {detail}" if notice else _reason(reply)
            raise AnsibleActionFail(
                f"Cannot keep Tenon's binary on the target: {reason}. {NEEDS_FOLDER}"
            )

    def _send(self, command: str, stdin: bytes) -> Reply:
        reply: Reply = self._action._low_level_execute_command(command, in_data=stdin)
        notice, _ = cache.notice(reply["stdout"])
        # The output stays out of the message: a terminal has echoed the arguments into it.
        if notice == cache.TERMINAL or "must have a tty" in reply["stderr"]:
            raise AnsibleActionFail(f"The target runs commands only in a terminal. {NEEDS_STDIN}")
        return reply


def _keep_stdin_a_pipe(connection: Any) -> None:
    """A terminal would echo the arguments, and never signal their end."""
    if not connection.has_pipelining:
        raise AnsibleActionFail(f"Cannot use the {connection.transport} connection. {NEEDS_STDIN}")
    if connection.transport == "local":
        # Otherwise a become password is typed into a terminal that replaces stdin.
        connection.set_option("pipelining", True)
    elif connection.has_option("ssh_extra_args"):
        # These come last on ssh's command line, where the last of -t and -T wins.
        extra = connection.get_option("ssh_extra_args") or ""
        connection.set_option("ssh_extra_args", f"{extra} -T")


def _reason(reply: Reply) -> str:
    return str(reply["stderr"].strip() or f"exit status {reply['rc']}")
