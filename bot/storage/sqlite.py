"""SQLite, through aiosqlite, which gives each connection a thread of its own."""

from __future__ import annotations

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path
from typing import Any

import sqlalchemy as sa

from bot.storage.connection import LOCK_SECONDS, Connection, Turns, committing, engine_for
from bot.storage.faults import as_storage_errors
from bot.storage.migrate import migrate
from bot.storage.schema import notes

_READERS = 4
_SETTINGS = (
    # In WAL mode NORMAL survives any crash of the bot; a power cut may undo the last moves.
    "synchronous=NORMAL",
    "foreign_keys=ON",
    "secure_delete=ON",  # What is deleted is overwritten with zeros.
)


class Sqlite:
    """One connection writes, so that this process queues for the file instead of polling it.

    It stays open, and also makes the look-up that begins a press. Fetching a connection, and
    waking a second thread, would cost a press a fifth of its time.
    """

    transactions_at_once = 1

    def __init__(self, url: sa.URL) -> None:
        self._file = Path(url.database or "")
        url = url.set(drivername="sqlite+aiosqlite")
        self._readers = engine_for(url, _READERS, timeout=LOCK_SECONDS)
        self._writer = engine_for(url, 1, timeout=LOCK_SECONDS)
        self._kept_open: Connection | None = None
        self._turns_to_read, self._turns_to_write = Turns(_READERS), Turns(1)
        for engine in (self._readers, self._writer):
            sa.event.listen(engine.sync_engine, "connect", _apply_settings)

    async def open(self) -> None:
        with as_storage_errors():
            self._file.parent.mkdir(parents=True, exist_ok=True)
        async with self.write() as connection:
            # A migration that alters a table drops and remakes it, which must not cascade.
            await connection.exec_driver_sql("PRAGMA foreign_keys=OFF")
            async with committing(connection):
                await connection.exec_driver_sql("BEGIN IMMEDIATE")
                await connection.run_sync(migrate)
                # Up to here, a database that is read-only has had no cause to say so.
                await connection.execute(notes.delete().where(sa.false()))
            await connection.exec_driver_sql("PRAGMA foreign_keys=ON")
            # Only now, so that a file which is refused is left exactly as it was.
            await connection.exec_driver_sql("PRAGMA journal_mode=WAL")
        await self.tidy()

    async def close(self) -> None:
        if self._kept_open:
            await self._kept_open.close()
            self._kept_open = None
        await self._readers.dispose()
        await self._writer.dispose()

    async def tidy(self) -> None:
        """Empty the log. If a long read needs it, such as a backup's, that waits for next time."""
        async with self.write() as connection:
            await connection.exec_driver_sql("PRAGMA busy_timeout=100")  # Moves are waiting.
            try:
                await connection.exec_driver_sql("PRAGMA main.wal_checkpoint(TRUNCATE)")
            finally:
                if not connection.invalidated:
                    await connection.exec_driver_sql(f"PRAGMA busy_timeout={LOCK_SECONDS * 1000}")

    @asynccontextmanager
    async def read(self) -> AsyncIterator[Connection]:
        with as_storage_errors():
            async with self._turns_to_read, self._readers.connect() as connection:
                yield connection

    @asynccontextmanager
    async def write(self) -> AsyncIterator[Connection]:
        with as_storage_errors():
            async with self._turns_to_write:
                connection = self._kept_open = self._kept_open or await self._writer.connect()
                if connection.invalidated:  # As by a cancelled statement.
                    await connection.rollback()  # SQLAlchemy reconnects only after this.
                yield connection

    look_up = write

    @asynccontextmanager
    async def transaction(self) -> AsyncIterator[Connection]:
        async with self.write() as connection, committing(connection):
            await connection.exec_driver_sql("BEGIN IMMEDIATE")
            yield connection

    @asynccontextmanager
    async def snapshot(self) -> AsyncIterator[Connection]:
        async with self.read() as connection, committing(connection):
            await connection.exec_driver_sql("BEGIN")
            yield connection


def _apply_settings(connection: Any, _record: object) -> None:
    for setting in _SETTINGS:
        connection.execute(f"PRAGMA {setting}").close()
