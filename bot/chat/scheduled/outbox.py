"""Making the calls to Discord that nobody is waiting for, well inside its rate limits."""

from __future__ import annotations

import asyncio
import logging
import random
from asyncio import sleep
from collections.abc import Awaitable, Callable, Iterator
from time import monotonic
from typing import Protocol

import discord

from bot.chat.transport.faults import DISCORD_FAULTS, seconds_to_stay_away

log = logging.getLogger(__name__)

CALLS_A_SECOND = 20
"""Discord allows a bot 50, which leaves room for a second process and for live cards."""
_CALLS_A_REFUSAL = 4
"""Discord bans an address for 10,000 refusals in ten minutes, so each one slows the pace."""
_AT_ONCE = 4
_PATIENCE = 45
"""Seconds for one message, which is well inside its claim."""

Turn = Callable[[], Awaitable[None]]


class ScheduledMessage(Protocol):
    """Something owed, which any number of processes may have been told of."""

    async def claim(self) -> bool:
        """Whether this process, and no other, is to run it."""

    async def run(self, turn: Turn) -> None:
        """Await `turn` before each call to Discord, and record that it was done."""

    async def refused(self, fault: discord.HTTPException) -> None:
        """Discord will never take it."""

    async def put_back(self) -> None:
        """Discord is out of reach, so it is to be tried in a later round."""


class Outbox:
    def __init__(self, calls_a_second: float = CALLS_A_SECOND) -> None:
        self.calls_a_second = calls_a_second
        self._next_call = self._paused_until = 0.0
        self.halted_by: Exception | None = None
        """The fault that stopped the latest round, if one did."""

    async def run(self, messages: list[ScheduledMessage]) -> bool:
        """Run one round, and return False if it had to stop early.

        It stops at the first sign of an outage or a ban, which more calls would only lengthen.
        """
        if monotonic() < self._paused_until:
            return False
        # Shuffled, so that a message which always fails cannot stand in front of the rest.
        waiting, self.halted_by = iter(random.sample(messages, len(messages))), None
        await self._work_through(waiting, until_one_is_run=True)  # Is Discord there?
        workers = (self._work_through(waiting) for _ in range(_AT_ONCE))
        for fault in await asyncio.gather(*workers, return_exceptions=True):
            if fault:
                raise fault
        return not self.halted_by

    async def _work_through(
        self, waiting: Iterator[ScheduledMessage], *, until_one_is_run: bool = False
    ) -> None:
        while not self.halted_by and (message := next(waiting, None)):
            if await message.claim():
                await self._try(message)
                if until_one_is_run:
                    return

    async def _try(self, message: ScheduledMessage) -> None:
        try:
            async with asyncio.timeout(_PATIENCE):
                await message.run(self._turn)
        except _HaltedError:
            await message.put_back()
        except DISCORD_FAULTS as fault:
            if isinstance(fault, discord.HTTPException) and fault.status in (400, 403, 404):
                self._next_call += _CALLS_A_REFUSAL / self.calls_a_second
                await message.refused(fault)
            else:
                self._halt(fault)
                await message.put_back()

    async def _turn(self) -> None:
        now = monotonic()
        at = max(self._next_call, now)
        self._next_call = at + 1 / self.calls_a_second
        await sleep(at - now)
        if self.halted_by:
            raise _HaltedError

    def _halt(self, fault: Exception) -> None:
        log.warning("Posts and reminders will wait, as Discord did not take one: %r", fault)
        self.halted_by = fault
        self._paused_until = max(self._paused_until, monotonic() + seconds_to_stay_away(fault))


class _HaltedError(Exception):
    """The round stopped while a message was waiting for its turn."""
