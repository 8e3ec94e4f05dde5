"""The one way to the solver and the coach, which may still be compiling as players arrive."""

from __future__ import annotations

import asyncio
import logging
import sys
import time
from collections.abc import Callable, Hashable
from contextlib import suppress
from enum import StrEnum
from functools import cache, partial
from typing import TypeVar

from bot.domain.errors import Busy
from bot.runtime.compiling import CompilingFailed, fill_cache
from bot.runtime.searching import Searcher
from bot.runtime.workers import Workers
from engine.messages import Code, later

log = logging.getLogger(__name__)

T = TypeVar("T")

_LONGEST_WAIT = 600
_SECONDS_TO_LOAD = 10
"""Ample for loading compiled code from the cache. Any longer, and it is being compiled."""
_FIRST_PAUSE, _LONGEST_PAUSE = 5, 60
"""Seconds between attempts to load. The pause doubles after each failure."""
_MOST_CROWD_A_THREAD = 4
"""A job hurries for those in its lane, but not so much that its answer is worthless."""


class Unavailable(Code):
    STARTING = later("The solver is still starting. Try again in a few minutes.")
    FAILED = later("This needs the solver, which failed to start. Tell the bot's operator.")
    RESTARTING = later("The bot is restarting. Your game is safe: try again in a moment.")


class Lane(StrEnum):
    """Each has its own threads, so a queue of reviews never stands in front of a hint or a deal."""

    HINTS = "hints"
    DEALS = "deals"
    REVIEWS = "reviews"
    STUDIES = "studies"


class Solver:
    """Starts the solver, and runs jobs on it in threads.

    A player has one job at a time in each lane. Jobs with the same `request` are the two halves
    of a double press, and share one search.
    """

    def __init__(self, clock: Callable[[], float] = time.perf_counter, effort: float = 1) -> None:
        """Every budget is measured on `clock`. `effort` scales all of the coach's work."""
        self.ready = False
        self.lanes = {
            Lane.HINTS: Workers(Lane.HINTS, threads=2, depth=8),
            Lane.DEALS: Workers(Lane.DEALS, threads=2, depth=256),
            Lane.REVIEWS: Workers(Lane.REVIEWS, threads=1, depth=16),
            Lane.STUDIES: Workers(Lane.STUDIES, threads=1, depth=16),
        }
        self._clock, self._effort = clock, effort
        self._settled = asyncio.Event()
        self._loading: asyncio.Task[None] | None = None
        self._due = clock()
        """When loading should be over, unless the code has to be compiled first."""
        self._closed = False

    @property
    def has_failed(self) -> bool:
        """Whether an attempt to load has failed, and none has succeeded since."""
        return self._settled.is_set() and not self.ready

    def start(self) -> None:
        """Load in the background, trying again for as long as it fails."""
        if not self._loading:
            self._due = self._clock() + _SECONDS_TO_LOAD
            self._loading = asyncio.create_task(self._keep_loading())

    async def load(self) -> None:
        """Make one attempt."""
        try:
            if "engine.solver" not in sys.modules:
                await fill_cache(usual_seconds=_SECONDS_TO_LOAD)
            self._due = self._clock() + _SECONDS_TO_LOAD
            await asyncio.to_thread(_warm_up)
        except Exception as error:
            log.error(
                "The solver could not be loaded, so hints fall back on rules of thumb until "
                "another attempt succeeds. %s",
                error,
                exc_info=not isinstance(error, CompilingFailed),
            )
        else:
            self.ready = True
            log.info("The solver is ready.")
        self._settled.set()

    async def close(self) -> None:
        """Stop compiling, and cut searches short: a process cannot exit before its threads."""
        self._closed = True
        for workers in self.lanes.values():
            workers.close()
        if self._loading:
            self._loading.cancel()
            await asyncio.wait([self._loading])

    async def wait(self) -> None:
        """Until the solver is ready. Raises `Busy` if it has failed, or takes too long."""
        await self._settle_within(_LONGEST_WAIT)
        if not self.ready:
            raise Busy(Unavailable.FAILED() if self.has_failed else Unavailable.STARTING())

    async def run(
        self,
        lane: Lane,
        player_id: int | None,
        job: Callable[[Searcher], T],
        request: Hashable = None,
        *,
        meanwhile: Callable[[Callable[[], float]], T | None] | None = None,
    ) -> T:
        """What `job` returns, after any wait for the solver. Raises `Busy` if the lane is full.

        `meanwhile` tries to do without a solver that is not ready. It is given only the clock.
        """
        workers = self.lanes[lane]
        if meanwhile and not self.ready:
            unaided = partial(meanwhile, self._now)
            if found := await workers.run(player_id, unaided, ("meanwhile", request)):
                return found
        await self.wait()
        crowd = min(1 + len(workers), _MOST_CROWD_A_THREAD * workers.at_once)
        searcher = Searcher(self._now, self._now(), crowd, self._effort)
        return await workers.run(player_id, partial(job, searcher), request)

    async def run_if_free(
        self,
        lane: Lane,
        player_id: int,
        job: Callable[[Searcher], T],
        request: Hashable = None,
        *,
        patient: bool = False,
    ) -> T | None:
        """As `run`, but None if the solver is not ready or the lane is full.

        A `patient` caller waits for a solver that is loading, though not for it to compile.
        """
        if patient:
            await self._settle_within(self._due - self._clock())
        if self.ready:
            with suppress(Busy):
                return await self.run(lane, player_id, job, request)
        return None

    async def _keep_loading(self) -> None:
        pause = _FIRST_PAUSE
        await self.load()
        while not self.ready:
            await asyncio.sleep(pause)
            pause = min(2 * pause, _LONGEST_PAUSE)
            await self.load()

    async def _settle_within(self, seconds: float) -> None:
        if not self.ready:
            with suppress(TimeoutError):
                async with asyncio.timeout(seconds):
                    await self._settled.wait()

    def _now(self) -> float:
        """A search looks at its clock often, which makes this the place to end one."""
        if self._closed:
            raise Busy(Unavailable.RESTARTING())
        return self._clock()


@cache
def _warm_up() -> None:
    from engine.coach import warm_up

    warm_up()
