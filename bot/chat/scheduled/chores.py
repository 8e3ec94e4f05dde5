"""Work that is done again and again, each piece in a loop of its own so that none holds another."""

from __future__ import annotations

import asyncio
import logging
import time
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass, field

from bot.chat.transport.faults import DISCORD_FAULTS, seconds_to_stay_away
from engine import KlondikeError

log = logging.getLogger(__name__)

_SECONDS_TO_RECOVER = 150
"""How long a chore may go on failing before it is overdue."""


@dataclass(slots=True)
class Chore:
    name: str
    """Completes "Could not ..."."""
    work: Callable[[], Awaitable[object]]
    """Raises if it cannot be done. Returns True if more is waiting, to be run again at once."""
    every: float = 60
    """Seconds from the end of one run to the start of the next."""
    patience: float = 60
    """Seconds after which a run is taken to have hung, and is cancelled."""
    clock: Callable[[], float] = time.monotonic
    has_run: bool = field(default=False, init=False)
    _fault: Exception | None = field(default=None, init=False)
    _failing_since: float = field(default=0, init=False)

    @property
    def is_overdue(self) -> bool:
        """Whether every run has failed or hung for too long."""
        return bool(self._fault) and self.clock() - self._failing_since > _SECONDS_TO_RECOVER

    async def run(self) -> bool:
        """Do it once, and return whether more is waiting. A fault is logged, and never raised."""
        began = self.clock()
        try:
            async with asyncio.timeout(self.patience):
                is_behind = await self.work() is True
        except Exception as fault:
            self._note(fault, began)
            return False
        finally:
            self.has_run = True
        if self._fault:
            log.info("The bot can %s again.", self.name)
        self._fault = None
        return is_behind

    async def rest(self) -> None:
        await asyncio.sleep(
            max(self.every, seconds_to_stay_away(self._fault) if self._fault else 0)
        )

    def _note(self, fault: Exception, began: float) -> None:
        """A fault that repeats is logged once, as a chore may run every second."""
        if not self._fault:
            self._failing_since = began
        if _cause(fault) != (self._fault and _cause(self._fault)):
            is_a_bug = not isinstance(fault, (KlondikeError, *DISCORD_FAULTS))
            level = logging.WARNING if isinstance(fault, DISCORD_FAULTS) else logging.ERROR
            log.log(level, "Could not %s: %s", self.name, _cause(fault), exc_info=is_a_bug)
        self._fault = fault


async def keep_doing(chores: Sequence[Chore]) -> None:
    """Until it is cancelled."""

    async def repeat(chore: Chore) -> None:
        is_behind = await chore.run()
        if all(each.has_run for each in chores):
            log.debug("The chores are done.")
        while True:
            await (asyncio.sleep(0) if is_behind else chore.rest())
            is_behind = await chore.run()

    # Without `return_exceptions`, a stop would wait only for the first of them to end.
    await asyncio.gather(*map(repeat, chores), return_exceptions=True)


def _cause(fault: Exception) -> str:
    return str(fault) or type(fault).__name__
