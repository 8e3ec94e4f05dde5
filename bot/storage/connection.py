"""Lending SQLAlchemy's connections in a fair order, and running transactions on them."""

from __future__ import annotations

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from typing import Any

import sqlalchemy as sa
from sqlalchemy.ext.asyncio import AsyncConnection, AsyncEngine, create_async_engine

from bot.domain.errors import StorageError
from bot.storage.faults import Fault

Connection = AsyncConnection

LOCK_SECONDS = 2
"""How long a statement waits for a lock that another program holds."""
QUEUE_SECONDS = 30
"""How long a request waits for a free connection."""


def engine_for(url: sa.URL, connections: int, **connect_args: Any) -> AsyncEngine:
    return create_async_engine(
        url,
        # Transactions are begun by hand, which spares a lone statement its BEGIN and COMMIT.
        isolation_level="AUTOCOMMIT",
        skip_autocommit_rollback=True,
        poolclass=sa.AsyncAdaptedQueuePool,
        pool_size=connections,
        max_overflow=0,
        hide_parameters=True,
        connect_args=connect_args,
    )


@asynccontextmanager
async def committing(connection: Connection) -> AsyncIterator[None]:
    """Commit the transaction that the block begins, or undo it if the block fails."""
    try:
        yield
        await connection.exec_driver_sql("COMMIT")
    except BaseException:
        # This fails only if the fault has already ended the transaction, or the connection.
        with suppress(sa.exc.SQLAlchemyError):
            await connection.exec_driver_sql("ROLLBACK")
        raise


class Turns:
    """Lets `at_once` callers in at a time, in the order that they came.

    SQLAlchemy's own queue lets newcomers go first, so under load a request could starve in it.
    One who has waited `seconds` gets a `StorageError`.
    """

    def __init__(self, at_once: int, seconds: float = QUEUE_SECONDS) -> None:
        self._places, self._seconds = asyncio.Semaphore(at_once), seconds

    async def __aenter__(self) -> None:
        try:
            async with asyncio.timeout(self._seconds if self._places.locked() else None):
                await self._places.acquire()
        except TimeoutError:
            raise StorageError(Fault.TOO_BUSY()) from None

    async def __aexit__(self, *_: object) -> None:
        self._places.release()
