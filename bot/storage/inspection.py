"""Looking at a database without creating, migrating or changing it."""

from __future__ import annotations

import os
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path

import sqlalchemy as sa

from bot.domain.errors import StorageError
from bot.storage import migrate
from bot.storage.database import Connection, Database


@asynccontextmanager
async def connected(url: str) -> AsyncIterator[Database]:
    """The database as it is: `Database.open` would migrate it."""
    db = Database(url)
    try:
        yield db
    finally:
        await db.close()


def file_of(db: Database) -> Path | None:
    return Path(db.url.database or "").absolute() if db.is_sqlite else None


def name_of(db: Database) -> str:
    """Which database this is, without the user or the password."""
    return str(file_of(db) or db.place)


def is_absent(db: Database) -> bool:
    """Ask before connecting, which would create a SQLite file."""
    file = file_of(db)
    try:
        return file is not None and not file.exists()
    except OSError as error:
        raise StorageError(f"The database cannot be looked at: {error.strerror}.") from None


async def read_schema(connection: Connection) -> migrate.Schema:
    """Raises `StorageError` for a database that this release would refuse at start."""
    return await connection.run_sync(migrate.read_schema)


async def check_integrity(connection: Connection) -> None:
    """Read every page and index of a SQLite file. PostgreSQL has no such check built in."""
    if connection.dialect.name != "sqlite":
        return
    if (await connection.exec_driver_sql("PRAGMA integrity_check(1)")).scalar() != "ok":
        raise StorageError("The database is damaged: it fails SQLite's integrity check.")
    if (await connection.exec_driver_sql("PRAGMA foreign_key_check")).first():
        raise StorageError("The database is damaged: a row refers to one that is missing.")


async def check_writable(db: Database) -> None:
    if file := file_of(db):
        _check_file_writable(file)
        return
    async with db.read() as connection:
        if await connection.scalar(sa.text("SHOW transaction_read_only")) == "on":
            raise StorageError("The database is read-only.")
        may_create = sa.func.has_schema_privilege(sa.func.current_schema(), "CREATE")
        schema = await read_schema(connection)
        if not schema.is_current and not await connection.scalar(sa.select(may_create)):
            raise StorageError("This user may not create tables. Make it the database's owner.")


def _check_file_writable(file: Path) -> None:
    # SQLite keeps its log beside the file, so the folder must be writable too.
    folder = next(parent for parent in file.parents if parent.exists())
    if not folder.is_dir():
        raise StorageError("The database's path runs through a file, where a folder should be.")
    if not os.access(folder, os.W_OK) or (file.exists() and not os.access(file, os.W_OK)):
        raise StorageError("The database, or its folder, is read-only to this user.")
