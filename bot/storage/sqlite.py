"""SQLite, used from the event loop.

A statement of ours takes SQLite some microseconds, and a visit to a thread takes many times that.
So a statement runs on the loop, and moves to a thread only if it would hold the loop up: it has
to wait for a lock, it is a query that proves slow, or it is of a kind that may be long.
Commits do not wait for the disk. Checkpoints do, so they run in a thread too.
"""

from __future__ import annotations

import asyncio
import math
import sqlite3
import time
from collections.abc import AsyncIterator, Awaitable, Callable, Iterator, Mapping
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager, suppress
from functools import partial
from itertools import islice
from pathlib import Path
from typing import Any, Self, TypeVar, cast

import sqlalchemy as sa

from bot.storage.connection import LOCK_SECONDS, Connection, Parameters, Result, Turns
from bot.storage.faults import raise_as_storage_error, sqlite_code
from bot.storage.migrate import migrate
from bot.storage.schema import notes

T = TypeVar("T")

_READERS = 6
_QUEUE_SECONDS = 8
_SLOW_QUERY_SECONDS = 0.002
_STEPS_BETWEEN_LOOKS = 5000
"""Steps of SQLite's virtual machine between looks at a query's time: about 0.1 ms."""
_MOST_ROWS_ON_THE_LOOP = 100
_CHANGES_A_CHECKPOINT = 1000

_SETTINGS = (
    # In WAL mode NORMAL survives any crash of the bot; a power cut may undo the last moves.
    "synchronous=NORMAL",
    "foreign_keys=ON",
    "secure_delete=ON",  # What is deleted is overwritten with zeros.
    "wal_autocheckpoint=0",
)


class _EagerCursor(sqlite3.Cursor):
    """Fetches every row at once, so that a query's work is all done where it was run.

    A cursor with rows left in it would also hold its moment of the database open.
    """

    _rows: Iterator[Any] = iter(())

    def execute(self, sql: str, parameters: Any = (), /) -> Self:
        super().execute(sql, parameters)
        self._rows = iter(super().fetchall())
        return self

    def fetchone(self) -> Any:
        return next(self._rows, None)

    def fetchmany(self, size: int | None = 1) -> list[Any]:
        return list(islice(self._rows, size))

    def fetchall(self) -> list[Any]:
        return list(self._rows)


class _Driver(sqlite3.Connection):
    """SQLAlchemy asks it for cursors. Its own `execute` makes a plain one."""

    def cursor(self, factory: Any = _EagerCursor) -> Any:
        return super().cursor(factory)


class SqliteConnection(Connection):
    def __init__(self, sync: sa.Connection, threads: ThreadPoolExecutor) -> None:
        self.dialect, self._sync, self._threads = sync.dialect, sync, threads
        self._driver = cast(sqlite3.Connection, sync.connection.driver_connection)
        self._deadline = math.inf
        self._changes_at_checkpoint = 0
        self._prepare_for_the_loop()

    async def execute(self, statement: sa.Executable, parameters: Parameters = None) -> Result:
        work = partial(self._sync.execute, statement, parameters)
        if statement.is_select:
            return await self._on_the_loop(work, _SLOW_QUERY_SECONDS)
        is_short = isinstance(parameters, Mapping) or len(parameters or ()) < _MOST_ROWS_ON_THE_LOOP
        if is_short and (statement.is_insert or statement.is_update):
            return await self._on_the_loop(work)
        return await self._in_a_thread(work)  # A delete may cascade to any number of rows.

    async def exec_driver_sql(self, sql: str, parameters: tuple[Any, ...] = ()) -> Result:
        return await self._in_a_thread(partial(self._sync.exec_driver_sql, sql, parameters))

    async def run_sync(self, work: Callable[[sa.Connection], T]) -> T:
        return await self._in_a_thread(partial(work, self._sync))

    async def run_brief(self, sql: str, values: Mapping[str, Any] | None = None) -> sqlite3.Cursor:
        """Run a statement that is known to be quick, without SQLAlchemy."""
        return await self._on_the_loop(partial(self._driver.execute, sql, values or {}))

    async def checkpoint_if_due(self) -> None:
        """Move the log's pages into the database, so that the log can start again."""
        if self._driver.total_changes - self._changes_at_checkpoint >= _CHANGES_A_CHECKPOINT:
            self._changes_at_checkpoint = self._driver.total_changes
            await self.exec_driver_sql("PRAGMA main.wal_checkpoint(PASSIVE)")

    async def empty_the_log(self) -> None:
        """Put off if a backup or another long read needs the log, since writers are waiting."""
        truncate = partial(self._driver.execute, "PRAGMA main.wal_checkpoint(TRUNCATE)")
        await self._in_a_thread(lambda: truncate().fetchall(), lock_seconds=0.1)

    def roll_back(self) -> None:
        """Does nothing outside a transaction, as when a fault has already ended it."""
        self._driver.rollback()

    def close(self) -> None:
        self._sync.close()

    async def _on_the_loop(self, work: Callable[[], T], seconds: float = math.inf) -> T:
        """Only a query may be given `seconds`: to interrupt a change undoes its transaction."""
        self._deadline = time.perf_counter() + seconds
        try:
            return work()
        except (sqlite3.OperationalError, sa.exc.OperationalError) as error:
            if sqlite_code(error) not in (sqlite3.SQLITE_BUSY, sqlite3.SQLITE_INTERRUPT):
                raise
        finally:
            self._deadline = math.inf
        return await self._in_a_thread(work)

    async def _in_a_thread(self, work: Callable[[], T], lock_seconds: float = LOCK_SECONDS) -> T:
        def patiently() -> T:
            self._driver.set_progress_handler(None, 0)
            self._driver.execute(f"PRAGMA busy_timeout={lock_seconds * 1000:.0f}")
            return work()

        job = self._threads.submit(patiently)
        try:
            return await asyncio.wrap_future(job)
        finally:
            while not job.done():  # We were cancelled, and the thread still has the connection.
                self._driver.interrupt()
                with suppress(asyncio.CancelledError):
                    await asyncio.sleep(0.002)
            self._prepare_for_the_loop()

    def _prepare_for_the_loop(self) -> None:
        self._driver.execute("PRAGMA busy_timeout=0")
        self._driver.set_progress_handler(self._is_overdue, _STEPS_BETWEEN_LOOKS)

    def _is_overdue(self) -> bool:
        return time.perf_counter() > self._deadline


class Sqlite:
    """One connection that writes, so that this process queues for the file in order."""

    transactions_at_once = 1

    def __init__(self, url: sa.URL) -> None:
        self._file = Path(url.database or "")
        self._engine = sa.create_engine(
            url,
            poolclass=sa.NullPool,
            isolation_level="AUTOCOMMIT",  # Transactions are begun by hand.
            skip_autocommit_rollback=True,
            hide_parameters=True,
            connect_args={"factory": _Driver, "check_same_thread": False, "timeout": LOCK_SECONDS},
        )
        self._threads = ThreadPoolExecutor(_READERS + 1, thread_name_prefix="sqlite")
        self._readers, self._writer = _Pool(self._connect, _READERS), _Pool(self._connect, 1)

    async def open(self) -> None:
        try:
            self._file.parent.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            raise_as_storage_error(error)
        async with self.write() as connection:
            # A migration that alters a table drops and remakes it, which must not cascade.
            await connection.exec_driver_sql("PRAGMA foreign_keys=OFF")
            try:
                async with _transaction_on(connection):
                    await connection.run_sync(migrate)
                    # Up to here, a database that is read-only has had no cause to say so.
                    await connection.execute(notes.delete().where(sa.false()))
            finally:
                await connection.exec_driver_sql("PRAGMA foreign_keys=ON")
            # Only now, so that a file which is refused is left exactly as it was.
            await connection.exec_driver_sql("PRAGMA journal_mode=WAL")
            await connection.empty_the_log()

    async def close(self) -> None:
        self._readers.close()
        self._writer.close()

    async def tidy(self) -> None:
        async with self.write() as connection:
            await connection.empty_the_log()

    def read(self) -> _Loan:
        return _Loan(self._readers)

    def write(self) -> _Loan:
        return _Loan(self._writer, writes=True)

    @asynccontextmanager
    async def transaction(self) -> AsyncIterator[Connection]:
        async with self.write() as connection, _transaction_on(connection):
            yield connection

    @asynccontextmanager
    async def snapshot(self) -> AsyncIterator[Connection]:
        async with self.read() as connection, _transaction_on(connection, "BEGIN"):
            yield connection

    async def _connect(self) -> SqliteConnection:
        def connect() -> SqliteConnection:
            sync = self._engine.connect()
            try:
                for setting in _SETTINGS:
                    sync.exec_driver_sql(f"PRAGMA {setting}").close()
            except BaseException:
                sync.close()
                raise
            return SqliteConnection(sync, self._threads)

        return await asyncio.get_running_loop().run_in_executor(self._threads, connect)


class _Pool:
    """Up to `size` connections, each opened when it is first needed."""

    def __init__(self, connect: Callable[[], Awaitable[SqliteConnection]], size: int) -> None:
        self.connect, self.turns = connect, Turns(size, _QUEUE_SECONDS)
        self.idle: list[SqliteConnection] = []

    def close(self) -> None:
        while self.idle:
            self.idle.pop().close()


class _Loan:
    """One caller's use of a connection. The database's failures leave it as `StorageError`."""

    def __init__(self, pool: _Pool, *, writes: bool = False) -> None:
        self._pool, self._writes = pool, writes
        self._connection: SqliteConnection | None = None

    async def __aenter__(self) -> SqliteConnection:
        pool = self._pool
        if self._writes:
            await asyncio.sleep(0)  # Or a loop of writes would never let another task run.
        await pool.turns.__aenter__()
        try:
            self._connection = connection = pool.idle.pop() if pool.idle else await pool.connect()
            if self._writes:
                await connection.checkpoint_if_due()
        except BaseException as error:
            await self.__aexit__(type(error), error, None)
            raise
        return connection

    async def __aexit__(self, _type: object, error: BaseException | None, _trace: object) -> None:
        if self._connection:
            self._pool.idle.append(self._connection)
        await self._pool.turns.__aexit__()
        if error:
            raise_as_storage_error(error)


@asynccontextmanager
async def _transaction_on(
    connection: SqliteConnection, begin: str = "BEGIN IMMEDIATE"
) -> AsyncIterator[None]:
    try:
        await connection.run_brief(begin)
        yield
        await connection.run_brief("COMMIT")
    finally:
        connection.roll_back()
