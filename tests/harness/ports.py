"""Ports on loopback, for a test's own servers and for connections that must be refused."""

import socket
from collections.abc import Iterator
from contextlib import contextmanager

LOOPBACK = "127.0.0.1"


@contextmanager
def refusing(address: str = LOOPBACK) -> Iterator[int]:
    """Hold a port on which nothing listens."""
    with socket.socket() as holder:
        holder.bind((address, 0))
        yield holder.getsockname()[1]


def free(address: str = LOOPBACK) -> int:
    with refusing(address) as port:
        return port
