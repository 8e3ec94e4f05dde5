"""Bounded pools of threads, which keep slow work off the event loop."""

from __future__ import annotations

import asyncio
from collections.abc import Callable, Hashable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from typing import Any, TypeVar

from bot.domain.errors import Busy
from engine.messages import Code, later

T = TypeVar("T")


class NoRoom(Code):
    ONE_AT_A_TIME = later("I am still working on your last request. Try again when it is done.")
    QUEUE_FULL = later("I am busy with other players' games. Try again in a few seconds.")


class Places:
    """Room in a queue: one place for each player, and `depth` in all."""

    def __init__(self, depth: int) -> None:
        self._depth = depth
        self._owners: set[object] = set()

    def __len__(self) -> int:
        return len(self._owners)

    @contextmanager
    def take(self, player_id: int | None) -> Iterator[None]:
        """Raises `Busy` past the bounds. The bot's own jobs, with no player, are never refused."""
        if player_id in self._owners:
            raise Busy(NoRoom.ONE_AT_A_TIME())
        if player_id is not None and len(self) >= self._depth:
            raise Busy(NoRoom.QUEUE_FULL())
        owner = object() if player_id is None else player_id
        self._owners.add(owner)
        try:
            yield
        finally:
            self._owners.discard(owner)


class Workers(Places):
    """Threads for jobs, each of which holds a place while it waits and while it runs."""

    def __init__(self, name: str, threads: int, depth: int) -> None:
        super().__init__(depth)
        self._pool = ThreadPoolExecutor(threads, thread_name_prefix=name)
        self._running: dict[tuple[int | None, Hashable], asyncio.Future[Any]] = {}

    async def run(self, player_id: int | None, job: Callable[[], T], request: Hashable = None) -> T:
        """A player who repeats a `request` that is under way, by a double press, shares its job."""
        key = player_id, request or object()
        future: asyncio.Future[T] | None = self._running.get(key)
        if future:
            return await future
        with self.take(player_id):
            future = asyncio.get_running_loop().run_in_executor(self._pool, job)
            self._running[key] = future
            try:
                return await future
            finally:
                del self._running[key]

    def close(self) -> None:
        self._pool.shutdown(wait=False, cancel_futures=True)
