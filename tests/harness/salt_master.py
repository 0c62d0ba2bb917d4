"""A real Salt master, and its minions, on loopback."""

import contextlib
import json
import os
import signal
import socket
import subprocess
import time
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from harness import ports
from harness.salt import Salt
from harness.sandbox import HANG_SECONDS


@contextlib.contextmanager
def serving(minion: Salt) -> Iterator[None]:
    """Move the minion's file and pillar roots to a master, and point the minion at it."""
    sandbox = minion.sandbox
    port = ports.free()
    config = {
        "user": minion.config["user"],
        "root_dir": str(sandbox.folder / "master"),
        "interface": "127.0.0.1",
        "ret_port": port,
        "publish_port": ports.free(),
        "auto_accept": True,
        "worker_threads": 1,
        "worker_pools": {"only": {"worker_count": 1, "commands": ["*"]}},
        "enable_fqdns_grains": False,
        "file_roots": minion.config.pop("file_roots"),
        "pillar_roots": minion.config.pop("pillar_roots"),
    }
    minion.config.update(file_client="remote", master="127.0.0.1", master_port=port)
    minion.config.update(auth_tries=2, auth_timeout=20)
    folder = sandbox.write("etc/master", config).parent
    with _daemon(minion, "salt-master", folder) as master:
        _wait_for(port, master)
        yield


@contextlib.contextmanager
def minions(salt: Salt, ids: list[str]) -> Iterator[None]:
    """Run a salt-minion daemon for each id, within `serving`, once all of them take jobs."""
    with contextlib.ExitStack() as stack:
        for minion_id in ids:
            root = str(salt.sandbox.folder / minion_id)
            config = {**salt.config, "id": minion_id, "root_dir": root}
            folder = salt.sandbox.write(f"etc/{minion_id}/minion", config).parent
            stack.enter_context(_daemon(salt, "salt-minion", folder))
        deadline = time.monotonic() + HANG_SECONDS
        while publish(salt, "--timeout=2", "test.ping") != dict.fromkeys(ids, True):
            if time.monotonic() > deadline:
                raise RuntimeError("a salt-minion did not start: see the test's captured stderr")
        yield


def publish(salt: Salt, *arguments: str) -> Any:
    """Run `salt '*'`, and return each minion's answer by its id."""
    command = [salt.programs / "salt", "-c", salt.sandbox.root / "etc", "--out=json", "--static"]
    output = salt.sandbox.run(*command, "*", *arguments).stdout
    return json.loads(output) if output.startswith("{") else {}


@contextlib.contextmanager
def _daemon(salt: Salt, program: str, folder: Path) -> Iterator["subprocess.Popen[bytes]"]:
    command = [salt.programs / program, "-c", folder]
    with subprocess.Popen(command, env=salt.sandbox.env, start_new_session=True) as daemon:
        try:
            yield daemon
        finally:
            with contextlib.suppress(ProcessLookupError):
                os.killpg(daemon.pid, signal.SIGKILL)


def _wait_for(port: int, master: "subprocess.Popen[bytes]") -> None:
    deadline = time.monotonic() + HANG_SECONDS
    while master.poll() is None and time.monotonic() < deadline:
        with contextlib.suppress(OSError), socket.create_connection(("127.0.0.1", port)):
            return
        time.sleep(0.1)
    raise RuntimeError("salt-master did not start: see the test's captured stderr")
