"""PostgreSQL, directly or through a pooler such as PgBouncer, and across its restarts."""

from __future__ import annotations

import asyncio
import secrets
import time
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import AbstractAsyncContextManager, asynccontextmanager
from functools import partial
from typing import Any, TypeVar

import sqlalchemy as sa
from sqlalchemy.ext.asyncio import AsyncConnection, create_async_engine

from bot.domain.errors import SetupError
from bot.storage.connection import LOCK_SECONDS, Connection, Parameters, Result, Turns
from bot.storage.faults import Fault, fault_of, raise_as_storage_error
from bot.storage.migrate import migrate
from bot.storage.schema import notes

T = TypeVar("T")

_CONNECTIONS = 8
RESTART_SECONDS = 20
"""How long into an outage requests wait for the server, before they fail at once."""
_QUEUE_SECONDS = RESTART_SECONDS + 5
_RECEIPTS_KEPT_SECONDS = 600
_DISCONNECTED = (Fault.RESTARTING, Fault.OUT_OF_REACH)
_BEGIN = f"BEGIN; SET LOCAL lock_timeout = '{LOCK_SECONDS}s'"


class PostgresqlConnection(Connection):
    def __init__(self, inner: AsyncConnection, server: Postgresql, *, only_reads: bool) -> None:
        self.dialect, self._inner, self._server = inner.dialect, inner, server
        self._only_reads = only_reads

    async def execute(self, statement: sa.Executable, parameters: Parameters = None) -> Result:
        run = partial(self._inner.execute, statement, parameters)
        return await (self.through_a_restart(run) if self._only_reads else run())

    async def exec_driver_sql(self, sql: str, parameters: tuple[Any, ...] = ()) -> Result:
        return await self._inner.exec_driver_sql(sql, parameters)

    async def run_sync(self, work: Callable[[sa.Connection], T]) -> T:
        return await self._inner.run_sync(work)

    async def run_script(self, sql: str) -> str:
        """Several statements in one round trip. Returns the last one's tag, such as `COMMIT`."""
        driver = await self.driver()
        try:
            return str(await driver.execute(sql))
        except BaseException as error:
            # Closing ends the transaction too, whatever state it was left in.
            was_dropped = driver.is_closed()
            await self._inner.invalidate()
            if was_dropped and fault_of(error) is Fault.OTHER:
                raise ConnectionResetError from error
            raise

    async def driver(self) -> Any:
        return (await self._inner.get_raw_connection()).driver_connection

    async def roll_back(self) -> None:
        if not self._inner.invalidated:
            try:
                await self.run_script("ROLLBACK")
            except Exception:
                return  # The connection has been closed instead.

    async def through_a_restart(self, work: Callable[[], Awaitable[T]]) -> T:
        """Do `work`, again on a new connection if this one is lost. It must bear repeating."""

        async def attempt() -> T:
            if self._inner.invalidated:
                await self._inner.rollback()  # SQLAlchemy reconnects only after this.
            return await work()

        return await self._server.when_up(attempt)


class Postgresql:
    transactions_at_once = 3

    def __init__(self, url: sa.URL) -> None:
        try:
            self._engine = create_async_engine(
                _for_asyncpg(url),
                # Transactions are begun by hand, which spares a lone statement three round trips.
                isolation_level="AUTOCOMMIT",
                skip_autocommit_rollback=True,
                pool_size=_CONNECTIONS,
                max_overflow=0,
                hide_parameters=True,
            )
        except ImportError:
            raise SetupError('PostgreSQL needs an extra: pip install ".[postgres]"') from None
        sa.event.listen(self._engine.sync_engine, "do_connect", self._choose_options)
        sa.event.listen(self._engine.sync_engine, "checkout", _replace_if_dropped)
        # SQLAlchemy's own queue lets newcomers go first, so under load a request can starve.
        self._turns = Turns(_CONNECTIONS, _QUEUE_SECONDS)
        self._is_direct = False
        """Whether `open` found that no pooler stands before the server."""
        self._is_open = False
        self._down_since: float | None = None

    async def open(self) -> None:
        async with self._connection() as connection, _transaction_on(connection):
            await connection.run_sync(migrate)
            # Up to here, a database that is read-only has had no cause to say so.
            await connection.execute(notes.delete().where(sa.false()))
            # A pooler greets its clients with a process id of its own making.
            greeted_by = (await connection.driver()).get_server_pid()
            self._is_direct = greeted_by == await connection.scalar(sa.func.pg_backend_pid())
        await self._engine.dispose()  # So that every connection is made with what is now known.
        self._is_open = True

    async def close(self) -> None:
        await self._engine.dispose()

    async def tidy(self) -> None:
        too_old = notes.c.value < f"{time.time() - _RECEIPTS_KEPT_SECONDS:.0f}"
        async with self.write() as connection:
            await connection.execute(notes.delete().where(notes.c.key.like("receipt %"), too_old))

    def read(self) -> AbstractAsyncContextManager[Connection]:
        return self._connection(only_reads=True)

    def write(self) -> AbstractAsyncContextManager[Connection]:
        return self._connection()

    @asynccontextmanager
    async def transaction(self) -> AsyncIterator[Connection]:
        """If the answer to COMMIT is lost, a receipt written in the transaction tells its fate."""
        async with self._connection() as connection:
            if not self._is_open:  # There may be no table for a receipt.
                async with _transaction_on(connection):
                    yield connection
                return
            receipt = (
                "INSERT INTO notes (key, value) "
                f"VALUES ('receipt {secrets.token_hex(12)}', '{time.time():.0f}')"
            )
            is_committing = False
            try:
                async with _transaction_on(connection, f"{_BEGIN}; {receipt}"):
                    yield connection
                    is_committing = True
            except Exception as error:
                in_doubt = is_committing and fault_of(error) in _DISCONNECTED
                if not (in_doubt and await _is_stored(connection, receipt)):
                    raise

    @asynccontextmanager
    async def snapshot(self) -> AsyncIterator[Connection]:
        begin = "BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY"
        async with self._connection() as connection, _transaction_on(connection, begin):
            yield connection

    async def when_up(self, attempt: Callable[[], Awaitable[T]]) -> T:
        """Repeat `attempt` while the server seems to be restarting. At start, it is tried once."""
        while True:
            try:
                result = await attempt()
            except Exception as error:
                if not self._is_open or fault_of(error) not in _DISCONNECTED:
                    raise
                self._down_since = self._down_since or time.monotonic()
                if time.monotonic() - self._down_since > RESTART_SECONDS:
                    raise
                await asyncio.sleep(0.1)
            else:
                self._down_since = None
                return result

    @asynccontextmanager
    async def _connection(self, *, only_reads: bool = False) -> AsyncIterator[PostgresqlConnection]:
        async with self._turns:
            try:
                inner = await self.when_up(self._engine.connect)
                try:
                    yield PostgresqlConnection(inner, self, only_reads=only_reads)
                finally:
                    await asyncio.shield(inner.close())
            except Exception as error:
                raise_as_storage_error(error)
                raise

    def _choose_options(self, _dialect: Any, _record: Any, _args: Any, options: Any) -> None:
        # A pooler refuses most settings at log-in, and may give each statement another session,
        # in which nothing is prepared.
        direct = self._is_direct
        options |= {
            "timeout": 5,
            "command_timeout": 60 if self._is_open else None,  # A migration takes what it takes.
            "server_settings": {"lock_timeout": f"{LOCK_SECONDS}s"} if direct else None,
            "statement_cache_size": 100 if direct else 0,
            "prepared_statement_cache_size": 100 if direct else 0,
            "prepared_statement_name_func": None if direct else lambda: "",
        }


@asynccontextmanager
async def _transaction_on(
    connection: PostgresqlConnection, begin: str = _BEGIN
) -> AsyncIterator[None]:
    await connection.through_a_restart(partial(connection.run_script, begin))
    try:
        yield
    except BaseException:
        await connection.roll_back()
        raise
    await connection.run_script("COMMIT")


async def _is_stored(connection: PostgresqlConnection, receipt: str) -> bool:
    """Writing the receipt again waits for a commit still under way, as reading it would not."""

    async def clashes() -> bool:
        tag = await connection.run_script(f"{_BEGIN}; {receipt} ON CONFLICT DO NOTHING")
        await connection.roll_back()
        return tag == "INSERT 0 0"

    return await connection.through_a_restart(clashes)


def _for_asyncpg(url: sa.URL) -> sa.URL:
    """Hosts hand out libpq's spelling of a URL, with options that asyncpg does not know."""
    known = ("host", "port", "user", "password", "ssl")
    options = {name: value for name, value in url.query.items() if name in known}
    if "sslmode" in url.query:
        options["ssl"] = url.query["sslmode"]
    return url.set(drivername="postgresql+asyncpg", query=options)


def _replace_if_dropped(connection: Any, _record: object, _proxy: object) -> None:
    # The driver has seen the socket close, so this costs no round trip as a ping would.
    if connection.driver_connection.is_closed():
        raise sa.exc.DisconnectionError
