"""Tenon's lab: real services on loopback. See docs/lab.md."""

import argparse
import signal
import subprocess
import sys
from typing import Protocol

import environments
import etcd
import heat
import keystone
import kubernetes
import programs
import sahara
import shell
import standin
from daemon import Daemon
from identity import Identity
from layout import INSTANCE, ROOT, LabError, exclusively, refuse_machine_cluster


class Service(Protocol):
    """What each service's module provides."""

    DAEMON: Daemon

    def start(self) -> None: ...

    def register(self, identity: Identity) -> None: ...


SERVICES: tuple[Service, ...] = (keystone, heat, standin, sahara, etcd, kubernetes)


def install(names: list[str]) -> None:
    if names:
        environments.install_only(names)
    else:
        environments.install()
        programs.install()


def up() -> None:
    refuse_machine_cluster()
    install([])
    for service in SERVICES:
        service.start()
    keystone.DAEMON.wait_until_ready()
    identity = Identity(keystone.auth_url())
    for service in SERVICES:
        service.register(identity)
        service.DAEMON.wait_until_ready()
    shell.configure()


def down() -> None:
    for service in reversed(SERVICES):
        service.DAEMON.stop()


def run(command: list[str]) -> int:
    """Run a command against the lab, and stop the lab afterwards if it was not running before."""
    started_here = False
    try:
        with exclusively("lab"):
            started_here = not any(service.DAEMON.is_running() for service in SERVICES)
            up()
        return subprocess.call(command, env=shell.environ())
    finally:
        if started_here:
            with exclusively("lab"):
                down()


def _parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="python3 tests/lab", description=__doc__)
    actions = parser.add_subparsers(dest="action", required=True)
    actions.add_parser("up", help="install and start whatever is missing")
    actions.add_parser("down", help="stop the services and keep their data")
    for name, summary in (
        ("install", "install without starting"),
        ("lock", "pin the newest versions in the lock files"),
    ):
        action = actions.add_parser(name, help=summary)
        action.add_argument("names", nargs="*", help="only these Python environments")
    actions.add_parser("run", help=run.__doc__).add_argument("command", nargs="+")
    return parser.parse_args()


def main() -> int:
    arguments = _parse_arguments()
    # Being terminated cleans up as Ctrl-C does.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        if arguments.action == "run":
            return run(arguments.command)
        with exclusively("lab"):
            match arguments.action:
                case "up":
                    up()
                case "down":
                    down()
                case "install":
                    install(arguments.names)
                case "lock":
                    environments.lock(arguments.names)
    except (LabError, OSError) as error:
        print(f"lab: {error}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return 128 + signal.SIGINT
    if arguments.action == "up":
        env = INSTANCE.relative_to(ROOT) / "env"
        print(f"lab: ready. Use it with `. {env}`; stop it with `make lab-down`.")
    return 0


if __name__ == "__main__":
    sys.exit(main())
