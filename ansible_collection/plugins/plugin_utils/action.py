"""The action behind every tenon.cloud module: one round trip to a binary kept on the target."""

from __future__ import annotations

import os
from typing import Any

from ansible.errors import AnsibleActionFail
from ansible.plugins.action import ActionBase

from . import binaries, cache, compat

NEEDS_STDIN = (
    "Tenon sends a task's arguments on standard input, which must not be a terminal. "
    "Use ssh or a local connection without sudo's requiretty, "
    "or put the module's own binary in a library/ folder."
)
NEEDS_FOLDER = (
    "Set the variable tenon_cache_dir to a folder that is the user's own, "
    "has mode 0700 and is not mounted noexec."
)
CANNOT_EXECUTE = 126


class TenonAction(ActionBase):
    def run(self, tmp: None = None, task_vars: dict[str, Any] | None = None) -> dict[str, Any]:
        task_vars = task_vars or {}
        if self._task.async_val:
            raise AnsibleActionFail(
                f"{self._task.action} cannot run with async, which would write its arguments "
                "to a file. Use `wait: false`, and repeat the task later with `wait: true`."
            )
        super().run(tmp, task_vars)
        self._keep_stdin_a_pipe()

        module = self._task.action.rpartition(".")[2]
        arguments = self._arguments(module, task_vars)
        folder = self._templar.template(task_vars.get("tenon_cache_dir", ""))
        builds = binaries.available()
        command = cache.run_command(builds, folder, self._compute_environment_string(), module)

        reply = self._send(command, arguments)
        notice, platform = cache.notice(reply["stdout"])
        if notice == cache.MISS:
            self._upload(builds, platform, folder)
            reply = self._send(command, arguments)
            notice, _ = cache.notice(reply["stdout"])
        if notice == cache.MISS or reply["rc"] == CANNOT_EXECUTE:
            raise AnsibleActionFail(
                f"Cannot run Tenon's binary on the target: {_reason(reply)}. {NEEDS_FOLDER}"
            )
        return compat.parse_result(self, reply)

    def _keep_stdin_a_pipe(self) -> None:
        """A terminal would echo the arguments, and never signal their end."""
        connection = self._connection
        if not connection.has_pipelining:
            raise AnsibleActionFail(
                f"Cannot use the {connection.transport} connection. {NEEDS_STDIN}"
            )
        if connection.transport == "local":
            # Otherwise a become password is typed into a terminal that replaces stdin.
            connection.set_option("pipelining", True)
        elif connection.has_option("ssh_extra_args"):
            # These come last on ssh's command line, where the last of -t and -T wins.
            extra = connection.get_option("ssh_extra_args") or ""
            connection.set_option("ssh_extra_args", f"{extra} -T")

    def _arguments(self, module: str, task_vars: dict[str, Any]) -> bytes:
        arguments = dict(self._task.args)
        self._update_module_args(module, arguments, task_vars)
        if self._connection.transport == "local":
            arguments["_tenon_search_path"] = self._search_path()
        try:
            return compat.encode_arguments(arguments)
        except TypeError as error:
            raise AnsibleActionFail(
                f"Cannot send the arguments of {module} as JSON: {error}. Give that value as text."
            ) from error

    def _search_path(self) -> list[str]:
        """Return the folders in which `copy` would look for a relative file, in order."""
        folders = []
        for base in [*self._task.get_search_path(), self._loader.get_basedir()]:
            folders += [os.path.abspath(os.path.join(base, "files")), os.path.abspath(base)]
        # A missing files/ must not turn ../name into the name beside it.
        return [folder for folder in dict.fromkeys(folders) if os.path.isdir(folder)]

    def _upload(self, builds: dict[str, binaries.Binary], platform: str, folder: str) -> None:
        if platform not in builds:
            raise AnsibleActionFail(
                f"Cannot run on {platform}: {binaries.FOLDER} has no build of Tenon for it. "
                "Run `make build` in a checkout, or delegate the task to a host that has one "
                f"(found: {', '.join(builds) or 'none'})."
            )
        content = builds[platform].read()
        command = cache.store_command(builds[platform].digest, len(content), folder)
        reply = self._send(command, content)
        notice, tried = cache.notice(reply["stdout"])
        if notice != cache.STORED:
            reason = f"no usable folder among {tried}" if notice else _reason(reply)
            raise AnsibleActionFail(
                f"Cannot keep Tenon's binary on the target: {reason}. {NEEDS_FOLDER}"
            )

    def _send(self, command: str, stdin: bytes) -> dict[str, Any]:
        reply: dict[str, Any] = self._low_level_execute_command(command, in_data=stdin)
        notice, _ = cache.notice(reply["stdout"])
        # The output stays out of the message: a terminal has echoed the arguments into it.
        if notice == cache.TERMINAL or "must have a tty" in reply["stderr"]:
            raise AnsibleActionFail(f"The target insists on a terminal. {NEEDS_STDIN}")
        return reply


def _reason(reply: dict[str, Any]) -> str:
    return str(reply["stderr"].strip() or f"exit status {reply['rc']}")
