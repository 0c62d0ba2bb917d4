"""etcd, which holds the Kubernetes API server's objects."""

from daemon import Daemon
from environments import PROGRAMS
from layout import HOST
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
    DAEMON.start([PROGRAMS.bin / "etcd", *flags], files={}, version=PROGRAMS.pins)


SERVICE = Service(DAEMON, start, software=(PROGRAMS,))
