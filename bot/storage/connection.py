"""What the rest of the storage may ask of a connection, whichever database is behind it."""

from __future__ import annotations

import asyncio
from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from typing import Any, TypeVar, overload

import sqlalchemy as sa

from bot.domain.errors import StorageError
from bot.storage.faults import Fault

T = TypeVar("T")
Parameters = Mapping[str, Any] | Sequence[Mapping[str, Any]] | None
Result = sa.CursorResult[*tuple[Any, ...]]

LOCK_SECONDS = 2
"""How long a statement waits for a lock that another program holds."""


class Connection(ABC):
    """The methods of SQLAlchemy's `AsyncConnection` that we use. Results are fetched whole."""

    dialect: sa.Dialect

    @abstractmethod
    async def execute(self, statement: sa.Executable, parameters: Parameters = None) -> Result: ...

    @abstractmethod
    async def exec_driver_sql(self, sql: str, parameters: tuple[Any, ...] = ()) -> Result: ...

    @abstractmethod
    async def run_sync(self, work: Callable[[sa.Connection], T]) -> T:
        """For Alembic and schema inspection, which are not asynchronous."""

    @overload
    async def scalar(self, statement: sa.Select[T], parameters: Parameters = None) -> T | None: ...
    @overload
    async def scalar(self, statement: sa.Executable, parameters: Parameters = None) -> Any: ...
    async def scalar(self, statement: sa.Executable, parameters: Parameters = None) -> Any:
        return (await self.execute(statement, parameters)).scalar()

    async def scalars(
        self, statement: sa.Executable, parameters: Parameters = None
    ) -> sa.ScalarResult[Any]:
        return (await self.execute(statement, parameters)).scalars()


class Turns:
    """Lets `at_once` callers in at a time, in the order that they came.

    One who has waited `seconds` gets a `StorageError`.
    """

    def __init__(self, at_once: int, seconds: float) -> None:
        self._places, self._seconds = asyncio.Semaphore(at_once), seconds

    async def __aenter__(self) -> None:
        if not self._places.locked():  # The usual case, which needs no timer.
            await self._places.acquire()
            return
        try:
            async with asyncio.timeout(self._seconds):
                await self._places.acquire()
        except TimeoutError:
            raise StorageError(Fault.TOO_BUSY()) from None

    async def __aexit__(self, *_: object) -> None:
        self._places.release()
