"""Hosts an OpenStack service in one process, on loopback and SQLite."""

import gc
import ipaddress
import logging
import socket
import sqlite3
from collections.abc import Callable
from contextlib import closing
from typing import Any

import sqlalchemy
import waitress

_ACCESS_LOG = logging.getLogger("access")


def confine_to_loopback() -> None:
    """Refuse to look up or reach any other host, whatever URL a template names."""
    # An audit hook would do this too, but Python calls one for every id() and every frame.
    for name in ("getaddrinfo", "gethostbyname", "gethostbyname_ex"):
        setattr(socket, name, _confined(getattr(socket, name), lambda host, *_: host))
    for name in ("connect", "connect_ex", "sendto"):
        setattr(socket.socket, name, _confined(getattr(socket.socket, name), _host_of_address))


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


def share_database(path: str) -> None:
    """Let many threads use one SQLite file without "database is locked".

    oslo.db begins every transaction at once, and SQLite fails one that has read and then finds
    another writer. Begun at its first write instead, a transaction waits its turn.
    """
    with closing(sqlite3.connect(path)) as connection:
        connection.execute("PRAGMA journal_mode = WAL")

    def begin_at_first_write(
        _connection: object, cursor: sqlite3.Cursor, statement: str, parameters: object, *_: object
    ) -> tuple[str, object]:
        if statement == "BEGIN":
            cursor.connection.isolation_level = "IMMEDIATE"
            statement = ""
        return statement, parameters

    def never_reuse_ids(table: Any, *_: object, **__: object) -> None:
        """The ids of these tables outlive their rows, in Heat's memory or in another table."""
        if table.name in ("resource_properties_data", "application_credential"):
            table.dialect_options["sqlite"]["autoincrement"] = True

    sqlalchemy.event.listen(sqlalchemy.Table, "before_create", never_reuse_ids)
    sqlalchemy.event.listen(
        sqlalchemy.Engine, "before_cursor_execute", begin_at_first_write, retval=True
    )


def serve(application: Callable[..., Any], port: int) -> None:
    def logged(environ: dict[str, Any], start_response: Callable[..., Any]) -> Any:
        method, target = environ["REQUEST_METHOD"], environ["REQUEST_URI"]

        def log_and_start(status: str, *rest: object) -> Any:
            _ACCESS_LOG.info('"%s %s" %s', method, target, status.split()[0])
            return start_response(status, *rest)

        return application(environ, log_and_start)

    # What is loaded by now stays, and need not be searched for garbage again and again.
    gc.freeze()
    gc.set_threshold(100_000)
    waitress.serve(logged, host="127.0.0.1", port=port, threads=32, connection_limit=500)
