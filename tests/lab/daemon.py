"""One background process of the lab, with its port, folder and log."""

import fcntl
import hashlib
import http.client
import os
import random
import signal
import socket
import ssl
import subprocess
import sys
import time
from collections.abc import Callable, Mapping, Sequence
from contextlib import closing, suppress
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from layout import HOST, LAB, LOGS, STATE, LabError, isolated_environ, read, write

START_SECONDS = 300
STOP_SECONDS = 10
# Linux gives outgoing connections the ports from 32768 on.
_PORTS = range(12000, 32000)


@dataclass(frozen=True)
class Process:
    pid_file: Path

    def is_running(self) -> bool:
        """The process holds a lock on its pid file, so a reused pid is never taken for it."""
        if not self.pid_file.exists():
            return False
        with self.pid_file.open() as pid_file:
            try:
                fcntl.flock(pid_file, fcntl.LOCK_SH | fcntl.LOCK_NB)
            except BlockingIOError:
                return True
        return False

    def stop(self) -> None:
        for ending in (signal.SIGTERM, signal.SIGKILL):
            if not self.is_running():
                return
            with suppress(ProcessLookupError):
                os.killpg(int(read(self.pid_file)), ending)
            _wait(lambda: not self.is_running(), STOP_SECONDS)


def running_in(lab: Path) -> set[Process]:
    processes = {Process(path) for path in lab.glob("state/*/pid")}
    return {process for process in processes if process.is_running()}


class Daemon:
    def __init__(
        self,
        name: str,
        certificate: Path | None = None,
        ready_path: str = "",
        speaks_http: bool = True,
    ) -> None:
        """With a certificate it serves HTTPS. It is ready when it answers: at ready_path, 200."""
        self.name = name
        self._certificate = certificate
        self._ready_path = ready_path
        self._speaks_http = speaks_http
        self.folder = STATE / name
        self.log = LOGS / f"{name}.log"
        self.process = Process(self.folder / "pid")

    @cached_property
    def port(self) -> int:
        """The last port if it is still ours or free, so that URLs outlive a restart."""
        port_file = self.folder / "port"
        port = int(read(port_file) or 0)
        if not (port and (self.process.is_running() or _is_free(port))):
            port = _unused_port()
            write(port_file, str(port))
        return port

    @property
    def url(self) -> str:
        scheme = "https" if self._certificate else "http"
        return f"{scheme}://{HOST}:{self.port}"

    def start(self, command: Sequence[str | Path], files: Mapping[str, str], version: str) -> None:
        """Run the command in a folder with these files, unless just that is running already."""
        recipe = hashlib.sha256(repr((command, files, version)).encode()).hexdigest()
        recipe_file = self.folder / "recipe"
        if self.process.is_running() and read(recipe_file) == recipe:
            return
        self.process.stop()

        print(f"lab: starting {self.name}", file=sys.stderr)
        for name, text in files.items():
            write(self.folder / name, text)
        write(recipe_file, recipe)
        LOGS.mkdir(parents=True, exist_ok=True)
        self.log.unlink(missing_ok=True)
        with self.process.pid_file.open("w") as pid_file, self.log.open("ab") as log:
            fcntl.flock(pid_file, fcntl.LOCK_EX)
            process = subprocess.Popen(
                command,
                cwd=self.folder,
                env=isolated_environ(),
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
                pass_fds=[pid_file.fileno()],
                start_new_session=True,
            )
            pid_file.write(str(process.pid))

    def wait_until_ready(self) -> None:
        _wait(lambda: not self.process.is_running() or self._answers(), START_SECONDS)
        if not (self.process.is_running() and self._answers()):
            raise LabError.from_log(f"{self.name} did not start", self.log)

    def _answers(self) -> bool:
        with closing(self._connection()) as connection:
            try:
                connection.connect()
                if not self._speaks_http:
                    return True
                connection.request("GET", self._ready_path or "/")
                status = connection.getresponse().status
            except OSError:
                return False
        if self._ready_path:
            return status == http.HTTPStatus.OK
        return status < http.HTTPStatus.INTERNAL_SERVER_ERROR

    def _connection(self) -> http.client.HTTPConnection:
        if self._certificate:
            context = ssl.create_default_context(cafile=self._certificate)
            return http.client.HTTPSConnection(HOST, self.port, timeout=30, context=context)
        return http.client.HTTPConnection(HOST, self.port, timeout=30)


def _unused_port() -> int:
    """The catalog lists a service before it starts, so its port must stay free until then."""
    port_files = [*LAB.glob("state/*/port"), *LAB.glob("*/state/*/port")]
    ports = list(set(_PORTS) - {int(read(path)) for path in port_files})
    random.shuffle(ports)
    return next(filter(_is_free, ports))


def _is_free(port: int) -> bool:
    with suppress(OSError), socket.create_server((HOST, port)):
        return True
    return False


def _wait(condition: Callable[[], bool], seconds: float) -> None:
    deadline = time.monotonic() + seconds
    while not condition() and time.monotonic() < deadline:
        time.sleep(0.1)
