"""Makes SQLite fit for a service that expects a database server."""

from __future__ import annotations

import sqlite3
from contextlib import closing
from typing import Any

import sqlalchemy


def share(*paths: str) -> None:
    """Let many threads use these files without "database is locked".

    oslo.db begins every transaction at once, and SQLite fails one that has read and then finds
    another writer. Begun at its first write instead, a transaction waits its turn.
    """
    for path in paths:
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
        sqlalchemy.engine.Engine, "before_cursor_execute", begin_at_first_write, retval=True
    )
