"""Copies of a whole database, each taken from one moment of it and then checked."""

from __future__ import annotations

import hashlib
from collections.abc import AsyncIterator
from pathlib import Path
from typing import Any, NamedTuple

import sqlalchemy as sa

from bot.domain.errors import StorageError
from bot.storage.database import Connection, Database
from bot.storage.inspection import check_integrity, connected, is_absent, read_schema
from bot.storage.migrate import migrate
from bot.storage.schema import metadata

BATCH = 500
"""Rows held in memory at once."""

_Rows = list[dict[str, Any]]


class _Tally(NamedTuple):
    """A table's row count and checksum. Order is ignored, as the databases sort differently."""

    rows: int = 0
    digest: int = 0

    def plus(self, batch: _Rows) -> _Tally:
        hashes = (hashlib.sha256(repr(tuple(row.values())).encode()).digest() for row in batch)
        return _Tally(self.rows + len(batch), self.digest + sum(map(int.from_bytes, hashes)))


async def copy_to_file(source: Database, file: Path) -> None:
    """Write `source` to a new SQLite file, without holding up whoever writes to it."""
    url = sa.URL.create("sqlite", database=str(file)).render_as_string()
    async with connected(url) as target:
        if source.is_sqlite:
            _require_file(source)
            async with source.read() as connection:
                # SQLite's own copy suits any schema, so it can be taken before or after an upgrade.
                await connection.exec_driver_sql("VACUUM INTO ?", (str(file),))
        else:
            await check_source(source)
            await copy_rows(source, target)
        async with target.read() as connection:
            await check_integrity(connection)
            if not await connection.run_sync(lambda sync: sa.inspect(sync).get_table_names()):
                raise StorageError("The database is empty.")


async def check_source(source: Database) -> None:
    """Raises `StorageError` unless `source` is whole, and has this release's tables."""
    _require_file(source)
    async with source.read() as connection:
        schema = await read_schema(connection)
        if schema.found is None:
            raise StorageError("The database holds none of the bot's tables.")
        if not schema.is_current:
            raise StorageError(
                f"The database is from an older release (schema {schema.found}). Use that "
                "release for this, or run this one on it once to bring it up to date."
            )
        await check_integrity(connection)


async def copy_rows(source: Database, target: Database) -> dict[str, int]:
    """Fill an empty `target` in one transaction, and return the number of rows in each table."""
    counts = {}
    async with source.snapshot() as reading, target.transaction() as writing:
        await writing.run_sync(migrate)
        await _require_empty(writing)
        for table in metadata.sorted_tables:
            sent = await _copy_table(table, reading, writing)
            if await _tally(table, writing) != sent:
                raise StorageError(f"The copy of table {table.name} differs from the original.")
            counts[table.name] = sent.rows
    return counts


def _require_file(db: Database) -> None:
    if is_absent(db):
        raise StorageError("The database file does not exist.")


async def _require_empty(target: Connection) -> None:
    for table in metadata.sorted_tables:
        if target.dialect.name == "postgresql":
            # A bot that is started meanwhile must not write between the check and the commit.
            await target.exec_driver_sql(f'LOCK TABLE "{table.name}" IN EXCLUSIVE MODE')
        if await target.scalar(sa.select(sa.exists().select_from(table))):
            raise StorageError(f"The target already holds data, in table {table.name}.")


async def _copy_table(table: sa.Table, source: Connection, target: Connection) -> _Tally:
    sent = _Tally()
    try:
        async for batch in _batches(table, source):
            await target.execute(table.insert(), batch)
            sent = sent.plus(batch)
    except (ValueError, TypeError, sa.exc.DBAPIError) as error:
        # SQLite stores any value in any column. Class 22 is SQL's code for a value that is refused.
        state = str(getattr(getattr(error, "orig", None), "sqlstate", ""))
        if isinstance(error, sa.exc.DBAPIError) and not state.startswith("22"):
            raise
        raise StorageError(f"Table {table.name} has a value that its column cannot hold.") from None
    return sent


async def _tally(table: sa.Table, connection: Connection) -> _Tally:
    tally = _Tally()
    async for batch in _batches(table, connection):
        tally = tally.plus(batch)
    return tally


async def _batches(table: sa.Table, connection: Connection) -> AsyncIterator[_Rows]:
    """Each batch starts after the last one's key, which needs no cursor kept open on a server."""
    key = list(table.primary_key)
    first: sa.Select[Any] = sa.select(table).order_by(*key).limit(BATCH)
    query = first
    while batch := [dict(row) for row in (await connection.execute(query)).mappings()]:
        yield batch
        query = first.where(sa.tuple_(*key) > tuple(batch[-1][column.name] for column in key))
