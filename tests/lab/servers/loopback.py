"""Keeps a service from the network."""

from __future__ import annotations

import ipaddress
import socket
from collections.abc import Callable
from typing import Any


def confine() -> None:
    """Refuse to look up or reach any other host, whatever URL a template names."""
    # An audit hook would do this too, but Python calls one for every id() and every frame.
    for name in ("getaddrinfo", "gethostbyname", "gethostbyname_ex", "gethostbyaddr"):
        setattr(socket, name, _confined(getattr(socket, name), lambda host, *_: host))
    for name in ("connect", "connect_ex", "sendto"):
        setattr(socket.socket, name, _confined(getattr(socket.socket, name), _host_of_address))
    socket.getfqdn = lambda name="": name or "localhost"


def _host_of_address(*arguments: Any) -> Any:
    address = arguments[-1]
    return address[0] if isinstance(address, tuple) else "localhost"


def _confined(function: Callable[..., Any], host_of: Callable[..., Any]) -> Callable[..., Any]:
    def confined(*arguments: Any, **options: Any) -> Any:
        host = options["host"] if "host" in options else host_of(*arguments)
        if not _is_loopback(host):
            raise PermissionError(f"the lab reaches loopback only, not {host}")
        return function(*arguments, **options)

    return confined


def _is_loopback(host: str) -> bool:
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"
