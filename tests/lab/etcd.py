"""etcd, which holds the Kubernetes API server's objects."""

import programs
from daemon import Daemon
from layout import HOST, read
from service import Service

DAEMON = Daemon("etcd")


def start() -> None:
    flags = [
        "--data-dir=data",
        f"--listen-client-urls={DAEMON.url}",
        f"--advertise-client-urls={DAEMON.url}",
        # It has no peers, so any free port will do.
        f"--listen-peer-urls=http://{HOST}:0",
    ]
    DAEMON.start([programs.BIN / "etcd", *flags], files={}, version=read(programs.PINS))


SERVICE = Service(DAEMON, start, software=(programs,))
