"""The two statements of every press, at a fraction of their usual cost on SQLite.

SQLAlchemy's work on a statement and its result costs more than the statement does. Here it
writes the SQL once, and the driver runs that.
"""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Any

import sqlalchemy as sa
from sqlalchemy.dialects import sqlite

from bot.storage.connection import Connection
from bot.storage.sqlite import SqliteConnection

_SQLITE = sqlite.dialect(paramstyle="named")


class Lookup:
    """A query for at most one row. Its parameters must be numbers, text or None."""

    def __init__(self, query: sa.Select[*tuple[Any, ...]]) -> None:
        self._query, self._sql = query, str(query.compile(dialect=_SQLITE))
        types = (column.type.dialect_impl(_SQLITE) for column in query.selected_columns)
        self._readers = [each.result_processor(_SQLITE, None) for each in types]

    async def row(self, connection: Connection, keys: Mapping[str, Any]) -> Sequence[Any] | None:
        if not isinstance(connection, SqliteConnection):
            return (await connection.execute(self._query, keys)).first()
        for row in (await connection.run_brief(self._sql, keys)).fetchall():
            stored = zip(self._readers, row, strict=True)
            return [read(value) if read else value for read, value in stored]
        return None


class Change:
    """An update of whichever columns it is given, which must be numbers, text or None."""

    def __init__(self, update: sa.Update) -> None:
        self._update = update
        self._sql: dict[tuple[str, ...], str] = {}

    async def count(self, connection: Connection, values: Mapping[str, Any]) -> int:
        """Make it, and return how many rows it changed."""
        if not isinstance(connection, SqliteConnection):
            return (await connection.execute(self._update, values)).rowcount
        if (keys := tuple(values)) not in self._sql:
            self._sql[keys] = str(self._update.compile(dialect=_SQLITE, column_keys=list(keys)))
        return (await connection.run_brief(self._sql[keys], values)).rowcount
