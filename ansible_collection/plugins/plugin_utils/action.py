"""The action behind every tenon.cloud module: it passes the arguments and the result."""

from __future__ import annotations

import os
from contextlib import nullcontext
from typing import Any

from ansible.errors import AnsibleActionFail
from ansible.plugins.action import ActionBase
from ansible.utils.display import Display

from . import binaries, compat, controller, controller_files, forecasts, launchers, progress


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

        module = self._task.action.rpartition(".")[2]
        delegates = task_vars.get("ansible_delegated_vars", {})
        of_target = delegates.get(self._task.delegate_to, task_vars)
        folder = self._variable("tenon_cache_dir", of_target, task_vars)
        chosen = self._variable("tenon_binary", of_target)
        builds = binaries.available(chosen and self._loader.path_dwim(chosen))
        launcher = launchers.choose(self, builds, folder)
        follower = progress.Progress(launcher, task_vars.get("inventory_hostname", ""))
        token = "" if self._task.no_log else follower.token
        with nullcontext() if self._task.no_log else follower.shown():
            reply = launcher.run(module, lambda: self._arguments(module, task_vars, token))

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
