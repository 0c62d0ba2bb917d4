"""An Ansible callback that appends each task's result to a file, beside the ordinary output."""

import json
import os
from typing import Any

from ansible.plugins.callback import CallbackBase


class CallbackModule(CallbackBase):
    CALLBACK_VERSION = 2.0
    CALLBACK_TYPE = "aggregate"
    CALLBACK_NAME = "record"
    CALLBACK_NEEDS_ENABLED = False

    def v2_runner_on_ok(self, result: Any) -> None:
        self._record(result, failed=False)

    def v2_runner_on_failed(self, result: Any, ignore_errors: bool = False) -> None:
        self._record(result, failed=True)

    def v2_runner_on_unreachable(self, result: Any) -> None:
        self._record(result, failed=True)

    def _record(self, result: Any, failed: bool) -> None:
        # `result` is public since ansible-core 2.19.
        raw = result.result if hasattr(result, "result") else result._result
        with open(os.environ["RECORD_RESULTS_IN"], "a") as file:
            print(json.dumps({**raw, "failed": failed}, default=str), file=file)
