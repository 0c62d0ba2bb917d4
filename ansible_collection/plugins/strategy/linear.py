"""The builtin linear strategy, except that it forks no worker for a task whose `when` is false."""

from __future__ import annotations

from typing import Any

from ansible.module_utils.parsing.convert_bool import boolean
from ansible.plugins.loader import connection_loader
from ansible.plugins.strategy import linear
from ansible.release import __version__ as core_version
from ansible.utils.display import Display

DOCUMENTATION = """
name: linear
short_description: Linear, but skips tasks with a false condition without starting a worker
author: The Tenon authors
description:
  - Runs tasks as P(ansible.builtin.linear#strategy) does, with the same results and callbacks,
    but starts no worker for a task whose C(when) is certainly false.
  - Gives each task C(physical_host_addrs) for its host and its delegates.
  - With the variable C(tenon_delegate_pipelining) false, delegated tasks are not pipelined.
  - On a version of ansible-core that it was not tested with, it warns and runs as plain linear.
"""

TESTED_WITH = ("2.19",)

display = Display()


class StrategyModule(linear.StrategyModule):
    def __init__(self, tqm: Any) -> None:
        super().__init__(tqm)
        self._is_tested = ".".join(core_version.split(".")[:2]) in TESTED_WITH
        if not self._is_tested:
            display.warning(
                f"tenon.cloud.linear is tested with ansible-core {', '.join(TESTED_WITH)}, "
                f"not {core_version}, so it runs as plain linear (ansible.builtin.linear). "
                "To silence this warning, use that strategy."
            )
            return
        # Other versions may lack what these import.
        from ..plugin_utils.skipping import Skipper
        from ..plugin_utils.skipping_engine import CarefulEngine

        self._engine = CarefulEngine(self._loader)
        self._skipper = Skipper(self._engine)
        # Otherwise each worker loads it afresh, as core preloads only its own connections.
        connection_loader.get("tenon.cloud.ssh", class_only=True)

    def _queue_task(
        self, host: Any, task: Any, task_vars: dict[str, Any], play_context: Any
    ) -> None:
        if self._is_tested:
            if self._skip(host, task, task_vars, play_context):
                return
            self._add_addresses(host, task, task_vars)
            task = self._apply_delegate_pipelining(task, task_vars)
        super()._queue_task(host, task, task_vars, play_context)

    def _skip(self, host: Any, task: Any, task_vars: dict[str, Any], play_context: Any) -> bool:
        """Report a task as skipped, as a worker's result would. Return False if it needs one."""
        result = self._skipper.result(host, task, task_vars)
        if result is None:
            return False
        if not task.no_log:
            condition = result._return_data["false_condition"]
            display.v(f"Skipped in the controller, as this is false: {condition}", host=host.name)
        queued = {"host": host, "task": task, "task_vars": task_vars, "play_context": play_context}
        self._queued_task_cache[host.name, task._uuid] = queued
        self._tqm.send_callback("v2_runner_on_start", host, task)
        self._pending_results += 1
        with self._results_lock:
            self._results.append(result)
        return True

    def _add_addresses(self, host: Any, task: Any, task_vars: dict[str, Any]) -> None:
        from ..plugin_utils.task_addresses import physical_hosts

        if "physical_host_addrs" in task_vars:  # The user's own.
            return
        addresses = {}
        for name, (variable, address) in physical_hosts(self._engine, task, task_vars).items():
            display.v(f"Physical host {name} is at {address}, by its {variable}", host=host.name)
            addresses[name] = address
        if addresses:
            task_vars["physical_host_addrs"] = addresses

    def _apply_delegate_pipelining(self, task: Any, task_vars: dict[str, Any]) -> Any:
        if not task.delegate_to or "tenon_delegate_pipelining" not in task_vars:
            return task
        # Any value that is not clearly true turns pipelining off, which always works.
        wish = self._engine.value(task_vars["tenon_delegate_pipelining"], task_vars)
        if boolean(wish, strict=False):
            return task
        # A task's own variables reach its delegate. All hosts share the task, so copy it.
        cautious = task.copy(exclude_parent=True, exclude_tasks=True)
        cautious._parent = task._parent
        cautious.vars = {**task.vars, "ansible_pipelining": False, "ansible_ssh_pipelining": False}
        return cautious
