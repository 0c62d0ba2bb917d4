"""A service of the lab, and how it says what it needs."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Protocol

from daemon import Daemon
from identity import Identity


class Software(Protocol):
    """Something that is installed under .lab."""

    def install(self) -> None:
        """Install it, unless it is up to date."""


@dataclass(frozen=True)
class Service:
    daemon: Daemon
    start: Callable[[], None]
    software: tuple[Software, ...]
    # These are started first. One that must also be ready by then is waited for in `start`.
    needs: tuple["Service", ...] = ()
    # Adds its accounts and endpoints to Keystone, if it is part of OpenStack.
    register: Callable[[Identity], None] | None = None
    # Adds the objects that tests and examples name. It runs until it has succeeded once.
    seed: Callable[[], None] | None = None


def in_starting_order(services: Iterable[Service]) -> list[Service]:
    """The services and all that they need, each once and after its own needs."""
    ordered: list[Service] = []
    for service in services:
        ordered += [*in_starting_order(service.needs), service]
    return list(dict.fromkeys(ordered))
