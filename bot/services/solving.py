"""The bot's handle on the solver, which may still be compiling when players arrive."""

from __future__ import annotations

import asyncio
import logging
import sys
from typing import TYPE_CHECKING

from bot.compiling import fill_cache
from bot.errors import Busy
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

        return solve(board, seconds=seconds, shorten=shorten, memory_mb=_MEMORY_MB)

    def grade(self, board: Board) -> Difficulty:
        from engine.solver.difficulty import grade

        return grade(board)


def _warm_up() -> None:
    from engine.solver import warm_up

    warm_up()
