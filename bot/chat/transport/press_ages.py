"""How long ago a player pressed. After a lost connection, Discord delivers old presses too.

An interaction's id holds the time at which Discord made it, by a clock that this machine's may
not match. So the difference between the two is learned from interactions that were answered.
"""

from __future__ import annotations

import time
from collections.abc import Callable
from typing import NamedTuple

import discord

DEADLINE = 3
"""Seconds within which Discord wants a first answer."""
_TRUSTED_SECONDS = 600
"""How long the measured difference holds with no answer to confirm it."""
_DOUBTED_AFTER = 10
"""How long it holds after a press was dropped as too old. Old presses come together and soon
stop, so a longer run of them suggests that the measurement is wrong."""
_DRIFT = 0.001
"""More than any two clocks drift apart, in seconds a second."""
_SIMULATED_BEYOND = 86_400
"""A clock this far from ours is a simulator's, which need not even run."""


class PressAge(NamedTuple):
    seconds: float
    is_sure: bool
    """False if no recent answer bears it out."""


class PressAges:
    def __init__(
        self, wall: Callable[[], float] = time.time, steady: Callable[[], float] = time.monotonic
    ) -> None:
        self._wall, self._steady = wall, steady
        self._least_delay: float | None = None
        """The steady clock less Discord's, for an interaction that arrives at once."""
        self._measured_at = self._trusted_until = 0.0

    def of(self, interaction_id: int) -> PressAge:
        made, now = _made_at(interaction_id), self._steady()
        by_the_wall = abs(self._wall() - made)
        if by_the_wall > _SIMULATED_BEYOND:
            return PressAge(0, is_sure=True)
        if self._least_delay is None:
            return PressAge(by_the_wall, is_sure=False)
        return PressAge(now - made - self._least_delay, is_sure=now < self._trusted_until)

    def was_in_time(self, interaction_id: int, arrived: float) -> None:
        """Discord took an answer to this, so it was new at `arrived`, by the steady clock."""
        least = delay = arrived - _made_at(interaction_id)
        if self._least_delay is not None and delay - self._least_delay <= DEADLINE:
            least = min(delay, self._least_delay + _DRIFT * max(arrived - self._measured_at, 0))
        self._least_delay, self._measured_at = least, max(arrived, self._measured_at)
        self._trusted_until = self._measured_at + _TRUSTED_SECONDS

    def was_thrown_away(self) -> None:
        self._trusted_until = min(self._trusted_until, self._steady() + _DOUBTED_AFTER)


def _made_at(interaction_id: int) -> float:
    return ((interaction_id >> 22) + discord.utils.DISCORD_EPOCH) / 1000
