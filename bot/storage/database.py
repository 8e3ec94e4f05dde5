"""Connections and transactions, on SQLite or PostgreSQL. Failures are raised as `StorageError`."""

from __future__ import annotations

from collections.abc import AsyncIterator, Iterable, Mapping, Sequence
from contextlib import AbstractAsyncContextManager, asynccontextmanager
from functools import cache
from typing import Any, Literal, get_args

import sqlalchemy as sa
from sqlalchemy.dialects import postgresql, sqlite

from bot.storage.connection import Connection, Turns
from bot.storage.postgresql import Postgresql
from bot.storage.sqlite import Sqlite

__all__ = ["Connection", "Database", "put"]

Queue = Literal["moves", "endings", "other"]

_BURST_SECONDS = 120
"""How long a transaction may queue. A player whose answer was deferred can wait that long."""


class Database:
    def __init__(self, url: str) -> None:
        """`url` starts with `sqlite:///` or `postgresql://`. Nothing is touched until `open`."""
        self.url = sa.make_url(url)
        self.is_sqlite = self.url.get_backend_name() == "sqlite"
        self._backend = Sqlite(self.url) if self.is_sqlite else Postgresql(self.url)
        at_once = self._backend.transactions_at_once
        self._queues = {queue: Turns(at_once, _BURST_SECONDS) for queue in get_args(Queue)}

    @property
    def place(self) -> str:
        """Where it is, for the operator. It holds no password."""
        if self.is_sqlite:
            return str(self.url.database)
        return f"{self.url.database} on {self.url.host or 'a socket'}"

    async def open(self) -> None:
        """Create the tables or bring them up to date."""
        await self._backend.open()

    async def close(self) -> None:
        await self._backend.close()

    async def tidy(self) -> None:
        """Clear away what writing leaves behind, such as old copies of rows in SQLite's log."""
        await self._backend.tidy()

    def read(self) -> AbstractAsyncContextManager[Connection]:
        """A connection on which each query sees the latest commits."""
        return self._backend.read()

    def look_up(self) -> AbstractAsyncContextManager[Connection]:
        """As `read`, for one query by a key. It is cheaper, but a slow one would hold up moves."""
        return self._backend.look_up()

    def snapshot(self) -> AbstractAsyncContextManager[Connection]:
        """A connection on which every query sees the same moment."""
        return self._backend.snapshot()

    def write(self) -> AbstractAsyncContextManager[Connection]:
        """A connection on which each statement commits by itself."""
        return self._backend.write()

    @asynccontextmanager
    async def transaction(self, queue: Queue = "other") -> AsyncIterator[Connection]:
        """A connection whose statements commit together, or not at all.

        The queues take turns with each other and with `write`, so that a thousand wins at once
        stand in front of nobody's move. Await nothing but the connection inside the block.
        """
        async with self._queues[queue], self._backend.transaction() as connection:
            yield connection


async def put(
    connection: Connection,
    table: sa.Table,
    rows: Mapping[str, Any] | Sequence[Mapping[str, Any]],
    update: Iterable[str] = (),
) -> None:
    """Insert `rows`. Where one's key is taken, change only the columns in `update`."""
    await connection.execute(_upsert(connection.dialect.name, table, tuple(update)), rows)


@cache
def _upsert(dialect: str, table: sa.Table, update: tuple[str, ...]) -> sa.Insert:
    insert = sqlite.insert(table) if dialect == "sqlite" else postgresql.insert(table)
    if not update:
        return insert.on_conflict_do_nothing()
    changes = {name: insert.excluded[name] for name in update}
    return insert.on_conflict_do_update(index_elements=table.primary_key, set_=changes)
