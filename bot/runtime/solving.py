"""The bot's handle on the solver, which may still be compiling when players arrive."""

from __future__ import annotations

import asyncio
import logging
import sys
import time
from typing import TYPE_CHECKING

from bot.domain.errors import Busy
from bot.runtime.compiling import fill_cache
from engine import Board
from engine.rules import Difficulty

if TYPE_CHECKING:
    from engine.solver import Solution

log = logging.getLogger(__name__)

_MEMORY_MB = 48
_LONGEST_WAIT = 600


class Solver:
    def __init__(self) -> None:
        self.ready = False
        self._settled = asyncio.Event()
        self._loading: asyncio.Task[None] | None = None
        self._closed = False

    def start(self) -> None:
        """Load in the background, once."""
        self._loading = self._loading or asyncio.create_task(self.load())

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
            raise Busy("The solver is still starting. Try again in a few minutes.") from None
        if not self.ready:
            raise Busy("This needs the solver, which failed to start. Tell the bot's operator.")

    def solve(self, board: Board, seconds: float, shorten: float = 0) -> Solution:
        """Blocks: call it from a lane, once ready."""
        from engine.solver import solve

        return solve(
            board, seconds=seconds, shorten=shorten, memory_mb=_MEMORY_MB, clock=self._clock
        )

    def grade(self, board: Board) -> Difficulty:
        from engine.solver.difficulty import grade

        return grade(board)

    def _clock(self) -> float:
        """A search looks at its clock often, which makes this the place to end one."""
        if self._closed:
            raise Busy("The bot is restarting. Your game is safe: try again in a moment.")
        return time.perf_counter()


def _warm_up() -> None:
    from engine.coach import warm_up

    warm_up()
