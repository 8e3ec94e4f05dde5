"""The two statements of every press, at a fraction of their usual cost on SQLite.

SQLAlchemy visits aiosqlite's thread four times for a statement, and those visits cost more
than the statement does. Here it writes the SQL once, and the driver runs it in one visit.
"""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Any

import sqlalchemy as sa
from sqlalchemy.dialects import sqlite

from bot.storage.database import Connection

_SQLITE = sqlite.dialect(paramstyle="named")


class Lookup:
    """A query for at most one row. Its parameters must be numbers, text or None."""

    def __init__(self, query: sa.Select[*tuple[Any, ...]]) -> None:
        self._query, self._sql = query, str(query.compile(dialect=_SQLITE))
        types = (column.type.dialect_impl(_SQLITE) for column in query.selected_columns)
        self._readers = [each.result_processor(_SQLITE, None) for each in types]

    async def row(self, connection: Connection, keys: Mapping[str, Any]) -> Sequence[Any] | None:
        if connection.dialect.name != "sqlite":
            return (await connection.execute(self._query, keys)).first()
        for row in await _driver(connection).execute_fetchall(self._sql, keys):
            return [read(v) if read else v for read, v in zip(self._readers, row, strict=True)]
        return None


class Change:
    """An update of whichever columns it is given, which must be numbers, text or None."""

    def __init__(self, update: sa.Update) -> None:
        self._update = update
        self._sql: dict[tuple[str, ...], str] = {}

    async def count(self, connection: Connection, values: Mapping[str, Any]) -> int:
        """Make it, and return how many rows it changed."""
        if connection.dialect.name != "sqlite":
            return (await connection.execute(self._update, values)).rowcount
        if (keys := tuple(values)) not in self._sql:
            self._sql[keys] = str(self._update.compile(dialect=_SQLITE, column_keys=list(keys)))
        return int((await _driver(connection).execute(self._sql[keys], values)).rowcount)


def _driver(connection: Connection) -> Any:
    assert connection.sync_connection
    return connection.sync_connection.connection.driver_connection
