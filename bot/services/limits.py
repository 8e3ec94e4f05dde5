"""How fast one player may ask for things.

Each front end admits a request once, as it arrives. Only heavy work is charged for again.
"""

from __future__ import annotations

import asyncio
import time
from collections.abc import Callable

from bot.domain.errors import Busy
from engine.messages import Code, later

HEAVY = 10
"""What a review, a replay or an export costs, in actions."""
_BURST_SECONDS = 3
_AT_ONCE_SECONDS = 1
"""How many seconds' worth of actions are let in without a pause."""


class RateRefusal(Code):
    TOO_FAST = later(
        "Too fast: the limit on actions is {rate} a second. Nothing was changed; "
        "wait a moment and go on."
    )


class RateLimit:
    """A token bucket for each player, kept as the time at which it will be full again."""

    def __init__(self, rate: float, clock: Callable[[], float] = time.monotonic) -> None:
        """`rate` is in actions a second; 0 sets no limit."""
        self._rate, self._clock = rate, clock
        self._full_at: dict[int, float] = {}
        self._sweep_at = 0.0

    async def admit(self, player_id: int) -> None:
        """Spend one action. A long burst is spread out, so that others get a turn within it."""
        self.spend(player_id)
        ahead = self._full_at.get(player_id, 0) - self._clock()
        if ahead > _AT_ONCE_SECONDS:
            await asyncio.sleep((ahead - _AT_ONCE_SECONDS) / 2)

    def spend(self, player_id: int, actions: int = 1) -> None:
        """Raises `Busy` if the player's bucket is empty."""
        if not self._rate:
            return
        now = self._clock()
        if now >= self._sweep_at:
            self._full_at = {player: at for player, at in self._full_at.items() if at > now}
            self._sweep_at = now + 60
        owed = max(self._full_at.get(player_id, now) - now, 0)
        if owed >= _BURST_SECONDS:
            raise Busy(RateRefusal.TOO_FAST(rate=f"{self._rate:g}"))
        self._full_at[player_id] = now + owed + actions / self._rate
