"""The bot's handle on the solver and the coach, which may still be compiling as players arrive."""

from __future__ import annotations

import asyncio
import logging
import sys
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import cache
from typing import TYPE_CHECKING

from bot.domain.errors import Busy
from bot.runtime.compiling import fill_cache
from engine import Board, Move
from engine.advice import Advice
from engine.knowledge import Knowledge
from engine.messages import Code, later
from engine.rules import Difficulty

if TYPE_CHECKING:
    from engine.solver import Solution

log = logging.getLogger(__name__)

_MEMORY_MB = 48
_LONGEST_WAIT = 600
_SECONDS_TO_LOAD = 10
"""Ample for loading compiled code from the cache. Any longer, and it is being compiled."""


class Unavailable(Code):
    STARTING = later("The solver is still starting. Try again in a few minutes.")
    FAILED = later("This needs the solver, which failed to start. Tell the bot's operator.")
    RESTARTING = later("The bot is restarting. Your game is safe: try again in a moment.")


class Solver:
    """The methods that are not `async` block: call them from a worker, once `ready`."""

    def __init__(self, clock: Callable[[], float] = time.perf_counter, effort: float = 1) -> None:
        """Every budget is measured on `clock`. `effort` scales all of the coach's work."""
        self.ready = False
        self._clock, self._effort = clock, effort
        self._settled = asyncio.Event()
        self._loading: asyncio.Task[None] | None = None
        self._due = clock()
        """When loading should be over, unless the code has to be compiled first."""
        self._closed = False

    def start(self) -> None:
        """Load in the background, once."""
        if not self._loading:
            self._due = self._clock() + _SECONDS_TO_LOAD
            self._loading = asyncio.create_task(self.load())

    async def close(self) -> None:
        """Stop compiling, and cut searches short: a process cannot exit before its threads."""
        self._closed = True
        if self._loading:
            self._loading.cancel()
            await asyncio.wait([self._loading])

    async def load(self) -> None:
        try:
            if "engine.solver" not in sys.modules:
                log.info("Preparing the solver. The first start compiles it; play can begin now.")
                await fill_cache()
            self._due = self._clock() + _SECONDS_TO_LOAD
            await asyncio.to_thread(_warm_up)
        except Exception:
            log.exception("The solver could not be loaded, so hints fall back on rules of thumb.")
        else:
            self.ready = True
            log.info("The solver is ready.")
        self._settled.set()

    async def wait(self) -> None:
        """For work that cannot be done without the solver."""
        try:
            await asyncio.wait_for(self._settled.wait(), _LONGEST_WAIT)
        except TimeoutError:
            raise Busy(Unavailable.STARTING()) from None
        if not self.ready:
            raise Busy(Unavailable.FAILED())

    async def wait_if_nearly_ready(self) -> None:
        """For work that has a fallback: wait for the solver to load, but not to compile."""
        if not self.ready:
            with suppress(TimeoutError):
                await asyncio.wait_for(self._settled.wait(), self._due - self._clock())

    def now(self) -> float:
        """A search looks at its clock often, which makes this the place to end one."""
        if self._closed:
            raise Busy(Unavailable.RESTARTING())
        return self._clock()

    def solve(self, board: Board, seconds: float, shorten: float = 0) -> Solution:
        from engine.solver import solve

        return solve(board, seconds=seconds, shorten=shorten, memory_mb=_MEMORY_MB, clock=self.now)

    def advise(self, knowledge: Knowledge, effort: float, seconds: float | None = None) -> Advice:
        """`effort` is a share of the coach's usual work. Within `seconds`, the answer repeats."""
        from engine.coach import advise

        return advise(knowledge, samples=self._samples(effort), seconds=seconds, clock=self.now)

    def odds_after(
        self, knowledge: Knowledge, moves: Sequence[Move], effort: float, seconds: float
    ) -> float:
        from engine.coach import odds_after

        samples = self._samples(effort)
        return odds_after(knowledge, moves, samples=samples, seconds=seconds, clock=self.now)

    def win_rate(self, board: Board, at_least: float = 0) -> float:
        from engine.solver.difficulty import win_rate

        return win_rate(board, at_least)

    def grade(self, board: Board) -> Difficulty:
        from engine.solver.difficulty import grade

        return grade(board)

    def _samples(self, effort: float) -> int:
        from engine.coach import SAMPLES

        return round(SAMPLES * effort * self._effort)


@cache
def _warm_up() -> None:
    from engine.coach import warm_up

    warm_up()
