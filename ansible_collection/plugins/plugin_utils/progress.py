"""Shows a long task's progress, by asking it from a second thread while the first one waits."""

from __future__ import annotations

import contextvars
import copy
import json
import secrets
import threading
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from typing import Any

from ansible.errors import AnsibleError
from ansible.utils.display import Display

KEY = "_tenon_progress"
QUIET_SECONDS = 4
PAUSE_SECONDS = 1
MAX_PAUSE_SECONDS = 30
LAST_ANSWER_SECONDS = 3


class Progress:
    def __init__(self, action: Any, command: str, host: str) -> None:
        """`command` runs the binary's `follow` on the target."""
        self.token = secrets.token_hex(16)
        self._action, self._command, self._host = action, command, host

    @contextmanager
    def shown(self) -> Iterator[None]:
        ended = threading.Event()
        run = contextvars.copy_context().run
        thread = threading.Thread(target=run, args=(self._follow, ended), daemon=True)
        thread.start()
        try:
            yield
        finally:
            ended.set()
            thread.join(LAST_ANSWER_SECONDS)

    def show(self, lines: Iterable[str]) -> None:
        for line in lines:
            Display().display(f"[{self._host}] {line}", stderr=True)

    def _follow(self, ended: threading.Event) -> None:
        pause, request = QUIET_SECONDS, json.dumps({"token": self.token}).encode()
        # A failure here must not touch the task, which then only goes on in silence.
        with suppress(AnsibleError, OSError, ValueError, KeyError):
            while not ended.wait(pause):
                reply = self._twin()._low_level_execute_command(self._command, in_data=request)
                lines = json.loads(reply["stdout"][reply["stdout"].index("{") :])["lines"]
                self.show(lines)
                pause = PAUSE_SECONDS if lines else min(2 * pause, MAX_PAUSE_SECONDS)

    def _twin(self) -> Any:
        """A connection and its `become` keep the state of the command that is running."""
        twin = copy.copy(self._action)
        twin._connection = copy.copy(self._action._connection)
        twin._connection.become = copy.copy(self._action._connection.become)
        return twin
