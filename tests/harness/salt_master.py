"""A real Salt master on loopback."""

import contextlib
import os
import signal
import socket
import subprocess
import tempfile
import time
from collections.abc import Iterator

from harness.salt import Salt
from harness.sandbox import HANG_SECONDS


@contextlib.contextmanager
def serving(minion: Salt) -> Iterator[None]:
    """Move the minion's file and pillar roots to a master, and point the minion at it."""
    sandbox = minion.sandbox
    port = _free_port()
    root = tempfile.TemporaryDirectory()  # the sandbox's path is too long for a socket
    config = {
        "user": minion.config["user"],
        "root_dir": root.name,
        "interface": "127.0.0.1",
        "ret_port": port,
        "publish_port": _free_port(),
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
    command = [str(minion.programs / "salt-master"), "-c", str(folder)]
    with root, subprocess.Popen(command, env=sandbox.env, start_new_session=True) as master:
        try:
            _wait_for(port, master)
            yield
        finally:
            with contextlib.suppress(ProcessLookupError):
                os.killpg(master.pid, signal.SIGKILL)


def _free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return int(listener.getsockname()[1])


def _wait_for(port: int, master: "subprocess.Popen[bytes]") -> None:
    deadline = time.monotonic() + HANG_SECONDS
    while master.poll() is None and time.monotonic() < deadline:
        with contextlib.suppress(OSError), socket.create_connection(("127.0.0.1", port)):
            return
        time.sleep(0.1)
    raise RuntimeError("salt-master did not start: see the test's captured stderr")
