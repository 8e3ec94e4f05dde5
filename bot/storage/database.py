"""Connections and transactions, on SQLite or PostgreSQL."""

from __future__ import annotations

import asyncio
from collections.abc import AsyncIterator, Iterable, Iterator, Mapping, Sequence
from contextlib import AbstractAsyncContextManager, asynccontextmanager, contextmanager
from functools import cache
from pathlib import Path
from typing import Any

import sqlalchemy as sa
from sqlalchemy.dialects import postgresql, sqlite
from sqlalchemy.ext.asyncio import AsyncConnection, create_async_engine

from bot.domain.errors import SetupError, StorageError
from bot.storage.migrate import migrate
from bot.storage.schema import notes

Connection = AsyncConnection

PATIENCE = 2
"""Seconds to wait for a lock."""
_LONGEST_QUEUE = 8
"""Seconds to wait for a free connection."""

_CAUSES = {
    "locked by another program": ("locked", "lock timeout", "deadlock"),
    "full": ("is full", "no space left", "could not extend"),
    "read-only": ("readonly", "read-only", "permission denied"),
    "damaged, or not a database": ("malformed", "not a database", "corrupt"),
    "not writable (disk full or failing)": ("disk i/o",),
    "not in a place that can be opened": ("unable to open", "not a directory", "file exists"),
    "refusing this user or password": ("authentication", 'role "'),
    "missing": ('database "',),
    "too busy": ("too many",),
    "out of reach": ("connect", "name or service", "name resolution", "timeouterror", "shutting"),
}


class Database:
    def __init__(self, url: str) -> None:
        """`url` starts with `sqlite:///` or `postgresql://`. Nothing is touched until `open`."""
        self.url = sa.make_url(url)
        self.is_sqlite = self.url.get_backend_name() == "sqlite"
        if self.is_sqlite:
            # One writer, so that this process queues for the file in order instead of polling.
            self._reader, self._writer = self._sqlite(3), self._sqlite(1)
        else:
            self._reader = self._writer = self._postgresql()

    @property
    def place(self) -> str:
        """Where it is, for the operator. It holds no password."""
        url = self.url
        return (
            str(url.database) if self.is_sqlite else f"{url.database} on {url.host or 'a socket'}"
        )

    async def open(self) -> None:
        """Create the tables or bring them up to date."""
        if self.is_sqlite:
            with _explained():
                Path(self.url.database or "").parent.mkdir(parents=True, exist_ok=True)
        async with self.transaction() as connection:
            await connection.run_sync(migrate)
            # Up to here, a database that is read-only has had no cause to say so.
            await connection.execute(notes.delete().where(sa.false()))
        if self.is_sqlite:
            # Only now, so that a file which is refused is left exactly as it was.
            async with self.write() as connection:
                await connection.exec_driver_sql("PRAGMA journal_mode=WAL")

    async def close(self) -> None:
        await self._reader.engine.dispose()
        await self._writer.engine.dispose()

    def read(self) -> AbstractAsyncContextManager[Connection]:
        return self._reader.connect()

    def write(self) -> AbstractAsyncContextManager[Connection]:
        """A connection on which each statement commits by itself."""
        return self._writer.connect()

    @asynccontextmanager
    async def transaction(self) -> AsyncIterator[Connection]:
        """A connection whose statements commit together, or not at all."""
        async with self.write() as connection:
            await connection.exec_driver_sql("BEGIN IMMEDIATE" if self.is_sqlite else "BEGIN")
            try:
                yield connection
                await connection.exec_driver_sql("COMMIT")
            except BaseException:
                try:
                    await connection.exec_driver_sql("ROLLBACK")
                except BaseException:
                    # Closing ends the transaction too, if the fault has not already done so.
                    await connection.invalidate()
                raise

    def _sqlite(self, connections: int) -> _Pool:
        pool = _Pool(self.url.set(drivername="sqlite+aiosqlite"), connections, timeout=PATIENCE)

        @sa.event.listens_for(pool.engine.sync_engine, "connect")
        def configure(connection: Any, _record: object) -> None:
            cursor = connection.cursor()
            # In WAL mode NORMAL survives any crash of the bot; a power cut may undo the last moves.
            cursor.execute("PRAGMA synchronous=NORMAL")
            cursor.execute("PRAGMA foreign_keys=ON")
            cursor.execute("PRAGMA secure_delete=FAST")
            cursor.close()

        return pool

    def _postgresql(self) -> _Pool:
        url = self.url.set(drivername="postgresql+asyncpg")
        if "sslmode" in url.query:  # Hosts hand out libpq's spelling; asyncpg calls it `ssl`.
            url = url.update_query_dict({"ssl": str(url.query["sslmode"])})
            url = url.difference_update_query(["sslmode", "channel_binding"])
        try:
            settings = {"lock_timeout": f"{PATIENCE}s"}
            pool = _Pool(url, 8, timeout=5, command_timeout=60, server_settings=settings)
        except ImportError:
            raise SetupError('PostgreSQL needs an extra: pip install ".[postgres]"') from None

        @sa.event.listens_for(pool.engine.sync_engine, "checkout")
        def replace_if_dropped(connection: Any, _record: object, _proxy: object) -> None:
            # The driver has seen the socket close, so this costs no round trip as a ping would.
            if connection.driver_connection.is_closed():
                raise sa.exc.DisconnectionError

        return pool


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


class _Pool:
    def __init__(self, url: sa.URL, connections: int, **connect_args: object) -> None:
        # Transactions are begun by hand, which spares a lone statement three round trips.
        self.engine = create_async_engine(
            url,
            isolation_level="AUTOCOMMIT",
            skip_autocommit_rollback=True,
            pool_size=connections,
            max_overflow=0,
            hide_parameters=True,
            connect_args=connect_args,
        )
        # SQLAlchemy's own queue lets newcomers go first, so under load a request can starve.
        self._turns = asyncio.Semaphore(connections)

    @asynccontextmanager
    async def connect(self) -> AsyncIterator[Connection]:
        try:
            async with asyncio.timeout(_LONGEST_QUEUE):
                await self._turns.acquire()
        except TimeoutError:
            raise StorageError("The database is too busy.") from None
        try:
            with _explained():
                async with self.engine.connect() as connection:
                    yield connection
        finally:
            self._turns.release()


@contextmanager
def _explained() -> Iterator[None]:
    try:
        yield
    except Exception as error:
        # The drivers' own errors come unwrapped while connecting, and from `prepared`.
        from_driver = type(error).__module__.startswith(("asyncpg", "sqlite3"))
        if not from_driver and not isinstance(error, sa.exc.SQLAlchemyError | OSError):
            raise
        detail = repr(getattr(error, "orig", error)).lower()
        found = (cause for cause, signs in _CAUSES.items() if any(s in detail for s in signs))
        raise StorageError(f"The database is {next(found, 'failing')}.") from error
