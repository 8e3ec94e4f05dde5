"""Rationing gateway sessions: Discord resets the token of a bot that starts 1,000 in a day.

The ration is kept in the database, so it holds however often a supervisor restarts the bot,
and among all the processes of one bot.
"""

from __future__ import annotations

import asyncio
import logging

from bot.domain.errors import StorageError
from bot.services.app import App
from bot.storage import notes

log = logging.getLogger(__name__)

INTERVAL = 120
"""Seconds in which one session is earned: 720 a day."""
_SESSIONS_A_SHARD = 20
"""How many can be saved up for each shard, and spent without a wait."""
_MOST_SESSIONS = 250
"""The most that can be saved up in all. With a day's earnings, it stays under 1,000."""


class SessionBudget:
    """A token bucket, kept as the time at which it will be full again."""

    def __init__(self, app: App, application_id: int, shards: int) -> None:
        self._app, self._key = app, f"sessions {application_id}"
        self._seconds_to_fill = INTERVAL * min(_SESSIONS_A_SHARD * shards, _MOST_SESSIONS)
        self._full_at = 0.0

    async def wait(self) -> None:
        """Wait until a session could be started, without counting one."""
        await self._await_turn(0)

    async def take(self) -> None:
        """Wait for a session, and count it as started."""
        await self._await_turn(INTERVAL)

    async def _await_turn(self, cost: float) -> None:
        while seconds := await self.claim(cost):
            log.warning(
                "The bot has connected very often of late. Waiting %.0f s, so that Discord does "
                "not reset its token.",
                seconds,
            )
            await asyncio.sleep(seconds)

    async def claim(self, cost: float = INTERVAL) -> float:
        """Spend `cost` and return 0 if a session may start now; else, the seconds to wait."""
        try:
            async with self._app.db.transaction() as connection:
                stored = await notes.lock(connection, self._key, default="0")
                self._full_at = max(self._full_at, float(stored))
                seconds = self._spend(cost)
                await notes.save(connection, self._key, str(self._full_at))
                return seconds
        except StorageError:  # Connect all the same, or no player would be told of the fault.
            return self._spend(cost)

    def _spend(self, cost: float) -> float:
        now = self._app.clock()
        # Never more than an empty bucket's worth, as the clock may have been put back.
        until_full = min(max(self._full_at - now, 0), self._seconds_to_fill)
        wait = max(until_full + INTERVAL - self._seconds_to_fill, 0)
        self._full_at = now + until_full + (0 if wait else cost)
        return wait
