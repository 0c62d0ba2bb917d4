"""An Ansible callback that posts each task's result to the test, and waits for its answer."""

import json
import os
from typing import Any
from urllib.request import urlopen

from ansible.plugins.callback import CallbackBase


class CallbackModule(CallbackBase):
    CALLBACK_VERSION = 2.0
    CALLBACK_TYPE = "aggregate"
    CALLBACK_NAME = "report"
    CALLBACK_NEEDS_ENABLED = False

    def v2_runner_on_ok(self, result: Any) -> None:
        self._report(result, failed=False)

    def v2_runner_on_failed(self, result: Any, ignore_errors: bool = False) -> None:
        self._report(result, failed=True)

    def _report(self, result: Any, failed: bool) -> None:
        step = {
            "task": result.task.get_name(),
            "action": result.task.action,
            "result": {**result.result, "failed": failed},
        }
        urlopen(os.environ["REPORT_TO"], json.dumps(step, default=str).encode()).close()
