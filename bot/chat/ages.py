"""How long ago a player pressed. After a lost connection, Discord delivers old presses too.

An interaction's id holds the time at which Discord made it, by a clock that this machine's may
not match. So the difference between the two is learned from interactions that were answered.
"""

from __future__ import annotations

import time
from collections.abc import Callable
from typing import NamedTuple

import discord

_TRUSTED_SECONDS = 600
"""How long a measured difference holds. Clocks drift apart."""
_ANOTHER_WORLD = 86_400
"""A clock this far from ours is a simulator's, which need not even run."""


class Age(NamedTuple):
    seconds: float
    is_sure: bool
    """False if it rests on this machine's clock being right."""


class Ages:
    def __init__(
        self, wall: Callable[[], float] = time.time, steady: Callable[[], float] = time.monotonic
    ) -> None:
        self._wall, self._steady = wall, steady
        self._least_delay = 0.0
        """The steady clock less Discord's, at the arrival that was promptest."""
        self._trusted_until = -float("inf")

    def of(self, interaction_id: int) -> Age:
        made, now = _made_at(interaction_id), self._steady()
        by_the_wall = self._wall() - made
        if abs(by_the_wall) > _ANOTHER_WORLD:
            return Age(0, is_sure=True)
        if now < self._trusted_until:
            return Age(now - made - self._least_delay, is_sure=True)
        if self._trusted_until > -float("inf"):
            return Age(now - made - self._least_delay, is_sure=False)
        return Age(abs(by_the_wall), is_sure=False)

    def was_in_time(self, interaction_id: int, arrived: float) -> None:
        """Discord took an answer to this, so it was new at `arrived`, by the steady clock."""
        delay = arrived - _made_at(interaction_id)
        if delay <= self._least_delay or arrived >= self._trusted_until:
            self._least_delay, self._trusted_until = delay, arrived + _TRUSTED_SECONDS


def _made_at(interaction_id: int) -> float:
    return ((interaction_id >> 22) + discord.utils.DISCORD_EPOCH) / 1000
