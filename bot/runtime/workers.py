"""Bounded queues that players share fairly, and the threads that keep slow work off the loop."""

from __future__ import annotations

import asyncio
from collections.abc import AsyncIterator, Callable, Hashable
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager
from dataclasses import dataclass, field
from typing import Any, TypeVar

from bot.domain.errors import Busy
from engine.messages import Code, later

T = TypeVar("T")

_TURNS_REMEMBERED = 64
"""So also the most turns for which newcomers can go ahead of someone who is waiting."""


class NoRoom(Code):
    ONE_AT_A_TIME = later("I am still working on your last request. Try again when it is done.")
    QUEUE_FULL = later("I am busy with other players' games. Try again in a few seconds.")


@dataclass(eq=False, slots=True)
class _Place:
    player_id: int | None
    last_turn: int
    called: asyncio.Event = field(default_factory=asyncio.Event)
    """Set when its turn comes, or when it is turned away."""


class Places:
    """A queue with one place for each player, and `depth` in all.

    Whoever has gone longest without a turn is next. When it is full, whoever had one last is
    turned away, so players who ask again and again cannot keep another out.
    """

    def __init__(self, at_once: int, depth: int) -> None:
        self.at_once, self._depth = at_once, depth
        self._working: list[_Place] = []
        self._waiting: list[_Place] = []
        """The next one first."""
        self._turns = 0
        self._last_turns: dict[int | None, int] = {}
        """By player, the oldest first."""

    def __len__(self) -> int:
        return len(self._working) + len(self._waiting)

    @asynccontextmanager
    async def take(self, player_id: int | None) -> AsyncIterator[None]:
        """Wait for a turn, or raise `Busy`. The bot's own jobs, with no player, always get one."""
        place = self._join(player_id)
        try:
            self._call_next()
            await place.called.wait()
            if place not in self._working:
                raise Busy(NoRoom.QUEUE_FULL())
            yield
        finally:
            for places in (self._working, self._waiting):
                if place in places:
                    places.remove(place)
            self._call_next()

    def close(self) -> None:
        while self._waiting:
            self._waiting.pop().called.set()

    def _join(self, player_id: int | None) -> _Place:
        is_a_player = player_id is not None
        if is_a_player and any(p.player_id == player_id for p in self._working + self._waiting):
            raise Busy(NoRoom.ONE_AT_A_TIME())
        long_ago = self._turns - _TURNS_REMEMBERED
        place = _Place(player_id, max(self._last_turns.get(player_id, long_ago), long_ago))
        self._waiting.append(place)
        self._waiting.sort(key=lambda each: each.last_turn)
        if is_a_player and len(self) > self._depth:
            last = next(each for each in reversed(self._waiting) if each.player_id is not None)
            self._waiting.remove(last)
            last.called.set()
        return place

    def _call_next(self) -> None:
        while self._waiting and len(self._working) < self.at_once:
            place = self._waiting.pop(0)
            self._working.append(place)
            place.called.set()
            self._turns += 1
            self._last_turns.pop(place.player_id, None)
            self._last_turns[place.player_id] = self._turns
            if len(self._last_turns) > _TURNS_REMEMBERED:
                del self._last_turns[next(iter(self._last_turns))]


class Workers(Places):
    """Threads for jobs, each of which holds a place while it waits and while it runs."""

    def __init__(self, name: str, threads: int, depth: int) -> None:
        super().__init__(threads, depth)
        self._pool = ThreadPoolExecutor(threads, thread_name_prefix=name)
        self._running: dict[tuple[int | None, Hashable], asyncio.Task[Any]] = {}

    async def run(self, player_id: int | None, job: Callable[[], T], request: Hashable = None) -> T:
        """A player who repeats a `request` that is under way, by a double press, shares its job."""
        key = player_id, request or object()
        task: asyncio.Task[T] | None = self._running.get(key)
        if task:
            return await task
        task = self._running[key] = asyncio.create_task(self._run_in_turn(player_id, job))
        try:
            return await task
        finally:
            del self._running[key]

    def close(self) -> None:
        super().close()
        self._pool.shutdown(wait=False, cancel_futures=True)

    async def _run_in_turn(self, player_id: int | None, job: Callable[[], T]) -> T:
        async with self.take(player_id):
            return await asyncio.get_running_loop().run_in_executor(self._pool, job)
