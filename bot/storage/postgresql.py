"""PostgreSQL, directly or through a pooler such as PgBouncer, and across its restarts."""

from __future__ import annotations

import asyncio
import time
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import AbstractAsyncContextManager, asynccontextmanager
from functools import partial
from typing import Any, TypeVar

import sqlalchemy as sa
from sqlalchemy.ext.asyncio import AsyncEngine

from bot.domain.errors import SetupError
from bot.storage.connection import LOCK_SECONDS, Connection, Turns, committing, engine_for
from bot.storage.faults import DISCONNECTED, as_storage_errors, fault_of
from bot.storage.migrate import migrate
from bot.storage.schema import notes

T = TypeVar("T")

_CONNECTIONS = 8
RESTART_SECONDS = 20
"""How long into an outage requests wait for the server, before they fail at once."""


class Postgresql:
    transactions_at_once = 3

    def __init__(self, url: sa.URL) -> None:
        try:
            self._engine = engine_for(_for_asyncpg(url), _CONNECTIONS)
        except ImportError:
            raise SetupError('PostgreSQL needs an extra: pip install ".[postgres]"') from None
        sa.event.listen(self._engine.sync_engine, "do_connect", self._choose_options)
        sa.event.listen(self._engine.sync_engine, "checkout", _replace_if_dropped)
        self._turns = Turns(_CONNECTIONS)
        self._is_direct = False
        """Whether `open` found that no pooler stands before the server."""
        self._is_open = False
        self._down_since: float | None = None

    async def open(self) -> None:
        async with self.transaction() as connection:
            await connection.run_sync(migrate)
            # Up to here, a database that is read-only has had no cause to say so.
            await connection.execute(notes.delete().where(sa.false()))
            # A pooler greets its clients with a process id of its own making.
            driver: Any = (await connection.get_raw_connection()).driver_connection
            real_id = await connection.scalar(sa.select(sa.func.pg_backend_pid()))
            self._is_direct = driver.get_server_pid() == real_id
        await self._engine.dispose()  # So that every connection is made with what is now known.
        self._is_open = True

    async def close(self) -> None:
        await self._engine.dispose()

    async def tidy(self) -> None:
        """PostgreSQL clears up after itself."""

    def read(self) -> AbstractAsyncContextManager[Connection]:
        return self._lend(_Reader(self._engine, self))

    look_up = read

    def write(self) -> AbstractAsyncContextManager[Connection]:
        return self._lend(self._engine.connect())

    @asynccontextmanager
    async def transaction(self, begin: str = "BEGIN") -> AsyncIterator[Connection]:
        async with self.write() as connection, committing(connection):
            await self.through_a_restart(connection, partial(connection.exec_driver_sql, begin))
            if not self._is_direct:  # A direct connection has had this setting since it logged in.
                await connection.exec_driver_sql(f"SET LOCAL lock_timeout = '{LOCK_SECONDS}s'")
            yield connection

    def snapshot(self) -> AbstractAsyncContextManager[Connection]:
        return self.transaction("BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY")

    async def through_a_restart(
        self, connection: Connection, work: Callable[[], Awaitable[T]]
    ) -> T:
        """Repeat `work` while the server seems to be restarting. At start, it is tried once."""
        while True:
            try:
                result = await work()
            except Exception as error:
                if not self._is_open or fault_of(error) not in DISCONNECTED:
                    raise
                self._down_since = self._down_since or time.monotonic()
                if time.monotonic() - self._down_since > RESTART_SECONDS:
                    raise
                if connection.sync_connection:
                    await connection.rollback()  # SQLAlchemy reconnects only after this.
                await asyncio.sleep(0.1)
            else:
                self._down_since = None
                return result

    @asynccontextmanager
    async def _lend(self, connection: Connection) -> AsyncIterator[Connection]:
        with as_storage_errors():
            async with self._turns:
                await self.through_a_restart(connection, connection.start)
                try:
                    yield connection
                finally:
                    await asyncio.shield(connection.close())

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


class _Reader(Connection):
    """A connection for queries alone, which can safely be asked again after a restart."""

    def __init__(self, engine: AsyncEngine, server: Postgresql) -> None:
        super().__init__(engine)
        self._server = server

    async def execute(self, *args: Any, **options: Any) -> Any:
        return await self._server.through_a_restart(
            self, partial(super().execute, *args, **options)
        )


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
