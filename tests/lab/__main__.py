"""Tenon's lab: real services on loopback. See docs/lab.md."""

import argparse
import signal
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import environments
import keystone
import needs
import shell
from daemon import Process, running_in
from identity import Identity
from layout import (
    INSTANCE,
    LAB,
    NAME,
    ROOT,
    LabError,
    exclusively,
    read,
    refuse_machine_cluster,
    write,
)
from needs import Needs
from setups import SETUPS

# Each lab has a lock of its own, so that one that is starting does not hold up another.
_LOCK = f"lab-{NAME}"


def install(needed: Needs) -> None:
    with exclusively("install"):
        for software in needed.software:
            software.install()


def up(needed: Needs) -> None:
    refuse_machine_cluster()
    install(needed)
    for service in needed.services:
        service.start()
        if service is keystone.SERVICE:
            _fill_catalog()
    for service in needed.services:
        service.daemon.wait_until_ready()
        seeded = service.daemon.folder / "seeded"
        if service.seed and not seeded.exists():
            service.seed()
            seeded.touch()
    shell.configure()


def _fill_catalog() -> None:
    """Stopped services are listed too, so that the catalog never changes under a running test."""
    keystone.DAEMON.wait_until_ready()
    listed = [service for service in needs.SERVICES if service.register]
    record = keystone.DAEMON.folder / "catalog"
    addresses = "".join(f"{service.daemon.name} {service.daemon.url}\n" for service in listed)
    if read(record) != addresses:
        identity = Identity(keystone.auth_url())
        for register in filter(None, (service.register for service in listed)):
            register(identity)
        write(record, addresses)


def _running() -> set[Process]:
    """The unnamed lab counts the set-ups as its own, since its tests start them."""
    labs = [INSTANCE] if NAME else [INSTANCE, *(LAB / name for name in SETUPS)]
    return {process for lab in labs for process in running_in(lab)}


def down(processes: set[Process]) -> None:
    with ThreadPoolExecutor() as pool:
        list(pool.map(Process.stop, processes))


def run(needed: Needs, command: list[str]) -> int:
    """Run a command against the lab, and then stop the services that were started for it."""
    with exclusively(_LOCK):
        running_before = _running()
    try:
        with exclusively(_LOCK):
            up(needed)
        return subprocess.call(command, env=shell.environ())
    finally:
        with exclusively(_LOCK):
            down(_running() - running_before)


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
        with exclusively(_LOCK):
            match arguments.action:
                case "up":
                    up(needs.of(arguments.names))
                case "down":
                    down(_running())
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
