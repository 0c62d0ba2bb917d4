"""An Ansible callback that writes down every event, when RECORD_EVENTS_IN names a file."""

import json
import os
from typing import Any

from ansible.plugins.callback import CallbackBase


class CallbackModule(CallbackBase):
    CALLBACK_VERSION = 2.0
    CALLBACK_TYPE = "aggregate"
    CALLBACK_NAME = "events"
    CALLBACK_NEEDS_ENABLED = False

    def _record(self, event: str, host: str, *details: Any) -> None:
        if path := os.environ.get("RECORD_EVENTS_IN"):
            with open(path, "a") as file:
                print(json.dumps([host, event, *details], default=str, sort_keys=True), file=file)

    def _result(self, event: str, result: Any) -> None:
        if "RECORD_EVENTS_IN" in os.environ:
            fields = {key: result.task_fields.get(key) for key in ("when", "register", "no_log")}
            notices = [str(notice) for notice in (*result.warnings, *result.deprecations)]
            details = (result.task_name, dict(result.result), fields, len(notices))
            self._record(event, result.host.name, *details)

    def v2_playbook_on_task_start(self, task: Any, is_conditional: bool) -> None:
        self._record("task", "", task.get_name())

    def v2_playbook_on_handler_task_start(self, task: Any) -> None:
        self._record("handler", "", task.get_name())

    def v2_runner_on_start(self, host: Any, task: Any) -> None:
        self._record("start", host.name, task.get_name())

    def v2_runner_on_ok(self, result: Any) -> None:
        self._result("ok", result)

    def v2_runner_on_skipped(self, result: Any) -> None:
        self._result("skipped", result)

    def v2_runner_on_failed(self, result: Any, ignore_errors: bool = False) -> None:
        self._result("failed", result)

    def v2_runner_item_on_ok(self, result: Any) -> None:
        self._result("item ok", result)

    def v2_runner_item_on_skipped(self, result: Any) -> None:
        self._result("item skipped", result)

    def v2_playbook_on_stats(self, stats: Any) -> None:
        for host in stats.processed:
            self._record("recap", host, stats.summarize(host))
