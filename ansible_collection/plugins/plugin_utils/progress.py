"""Shows a long task's progress, by asking it from a second thread while the first one waits."""

from __future__ import annotations

import contextvars
import json
import secrets
import threading
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress

from ansible.errors import AnsibleError
from ansible.utils.display import Display

from .launchers import Launcher

KEY = "_tenon_progress"
QUIET_SECONDS = 4
PAUSE_SECONDS = 1
MAX_PAUSE_SECONDS = 30
LAST_ANSWER_SECONDS = 3


class Progress:
    def __init__(self, launcher: Launcher, host: str) -> None:
        self.token = secrets.token_hex(16)
        self._launcher, self._host = launcher, host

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
                reply = self._launcher.follow(request)
                if reply is None:
                    continue
                lines = json.loads(reply["stdout"][reply["stdout"].index("{") :])["lines"]
                self.show(lines)
                pause = PAUSE_SECONDS if lines else min(2 * pause, MAX_PAUSE_SECONDS)
