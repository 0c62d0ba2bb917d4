"""Tenon's lab: real services on loopback. See docs/lab.md."""

import argparse
import signal
import subprocess
import sys
from collections.abc import Sequence

import environments
import keystone
import needs
import shell
from identity import Identity
from layout import INSTANCE, ROOT, LabError, exclusively, refuse_machine_cluster
from needs import Needs
from service import Service, in_starting_order


def install(needed: Needs) -> None:
    for software in needed.software:
        software.install()


def up(needed: Needs) -> None:
    refuse_machine_cluster()
    install(needed)
    for service in needed.services:
        service.start()
    for service in needed.services:
        service.daemon.wait_until_ready()
    if registrations := [service.register for service in needed.services if service.register]:
        identity = Identity(keystone.auth_url())
        for register in registrations:
            register(identity)
    shell.configure()


def down(services: Sequence[Service]) -> None:
    for service in reversed(services):
        service.daemon.stop()


def run(needed: Needs, command: list[str]) -> int:
    """Run a command against the lab, and then stop the services that were started for it."""
    started = []
    try:
        with exclusively("lab"):
            started = [service for service in needed.services if not service.daemon.is_running()]
            up(needed)
        return subprocess.call(command, env=shell.environ())
    finally:
        with exclusively("lab"):
            down(started)


def _parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="python3 tests/lab", description=__doc__)
    actions = parser.add_subparsers(dest="action", required=True)
    only = f"only what these need: any of {', '.join(needs.NAMED)}"
    for name, summary, names in (
        ("up", "install and start whatever is missing", only),
        ("install", "install without starting", only),
        ("lock", "pin the newest versions in the lock files", "only these Python environments"),
    ):
        actions.add_parser(name, help=summary).add_argument("names", nargs="*", help=names)
    actions.add_parser("down", help="stop the services and keep their data")
    running = actions.add_parser("run", help=run.__doc__)
    running.add_argument("--for", dest="names", action="append", default=[], help=only)
    running.add_argument("command", nargs="+")
    return parser.parse_args()


def main() -> int:
    arguments = _parse_arguments()
    # Being terminated cleans up as Ctrl-C does.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        if arguments.action == "run":
            return run(needs.of(arguments.names), arguments.command)
        with exclusively("lab"):
            match arguments.action:
                case "up":
                    up(needs.of(arguments.names))
                case "down":
                    down(in_starting_order(needs.SERVICES))
                case "install":
                    install(needs.of(arguments.names))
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
