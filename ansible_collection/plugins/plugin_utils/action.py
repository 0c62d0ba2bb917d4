"""The action behind every tenon.cloud module: one round trip to a binary kept on the target."""

from __future__ import annotations

import os
from contextlib import nullcontext
from typing import Any

from ansible.errors import AnsibleActionFail
from ansible.plugins.action import ActionBase
from ansible.utils.display import Display

from . import binaries, cache, compat, controller, controller_files, forecasts, progress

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


class TenonAction(ActionBase):
    # The group whose forecasts the module takes, or "".
    FORECASTS = ""

    def run(self, tmp: None = None, task_vars: dict[str, Any] | None = None) -> dict[str, Any]:
        task_vars = task_vars or {}
        if self._task.async_val:
            raise AnsibleActionFail(
                f"{self._task.action} cannot run with async, which would write its arguments "
                "to a file. Remove async. For long work in Heat, use `wait: false`, "
                "and repeat the task later with `wait: true`."
            )
        super().run(tmp, task_vars)
        self._keep_stdin_a_pipe()

        module = self._task.action.rpartition(".")[2]
        delegates = task_vars.get("ansible_delegated_vars", {})
        of_target = delegates.get(self._task.delegate_to, task_vars)
        folder = self._variable("tenon_cache_dir", of_target, task_vars)
        chosen = self._variable("tenon_binary", of_target)
        builds = binaries.available(chosen and self._loader.path_dwim(chosen))
        command = cache.run_command(builds, folder, self._compute_environment_string(), module)
        host = task_vars.get("inventory_hostname", "")
        follower = progress.Progress(self, cache.run_command(builds, folder, "", "follow"), host)
        arguments = self._arguments(module, task_vars, "" if self._task.no_log else follower.token)

        def send() -> dict[str, Any]:
            with nullcontext() if self._task.no_log else follower.shown():
                return self._send(command, arguments)

        reply = send()
        notice, platform = cache.notice(reply["stdout"])
        if notice == cache.MISS:
            self._upload(binaries.for_platform(builds, platform), platform, folder)
            reply = send()
            notice, _ = cache.notice(reply["stdout"])
        if notice == cache.MISS or reply["rc"] == CANNOT_EXECUTE:
            raise AnsibleActionFail(
                f"Cannot run Tenon's binary on the target: {_reason(reply)}. {NEEDS_FOLDER}"
            )
        result = compat.parse_result(self, reply)
        if foreseen := result.pop(forecasts.KEY, None):
            forecasts.store(self.FORECASTS, foreseen)
        if missing := result.pop(controller_files.MISSING_KEY, None):
            result["msg"] += controller_files.ControllerFiles(self).hint(missing)
        follower.show(result.pop(progress.KEY, ()))
        self._show_table(result)
        return result

    def _show_table(self, result: dict[str, Any]) -> None:
        """Ansible shows a diff only for a change, and drift is none."""
        table = result.get("diff", {}).get("prepared")
        if table and not self._task.no_log and (result.get("failed") or not result["changed"]):
            Display().display(table)

    def _variable(self, name: str, *hosts: dict[str, Any]) -> str:
        """Return a variable from the first of some hosts' variables that has it."""
        for variables in hosts:
            if name in variables:
                templar = self._templar.copy_with_new_env(available_variables=variables)
                return str(templar.template(variables[name]) or "")
        return ""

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

    def _arguments(self, module: str, task_vars: dict[str, Any], token: str) -> bytes:
        arguments = {**self._task.args, "_tenon_plugin": True, progress.KEY: token}
        self._update_module_args(module, arguments, task_vars)
        if self._connection.transport == "local":
            arguments["_tenon_search_path"] = self._search_path()
        if arguments.get("files_from") == "controller":
            files, program = controller_files.ControllerFiles(self), controller.chosen(task_vars)
            arguments[controller_files.KEY] = files.gather(program, module, arguments)
        if self._task.check_mode and self.FORECASTS:
            arguments[forecasts.KEY] = forecasts.load(self.FORECASTS)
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

    def _upload(self, build: binaries.Binary, platform: str, folder: str) -> None:
        reply = self._send(cache.store_command(build, binaries.version(), folder), build.read())
        notice, detail = cache.notice(reply["stdout"])
        if notice == cache.UNFIT:
            raise binaries.unfit(build, platform, detail)
        if notice != cache.STORED:
            reason = f"no usable folder among {detail}" if notice else _reason(reply)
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
