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
_SAVED_A_SHARD, _MOST_SAVED = 20, 250


class SessionBudget:
    """A token bucket, kept as the time at which it will be full again."""

    def __init__(self, app: App, application_id: int, shards: int) -> None:
        self._app, self._key = app, f"sessions {application_id}"
        self._span = INTERVAL * min(_SAVED_A_SHARD * shards, _MOST_SAVED)
        self._full_at = 0.0

    async def wait(self) -> None:
        """Until a session could be started."""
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
        """0 if a session may start now, or else the seconds to wait."""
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
        owed = min(max(self._full_at - now, 0), self._span)  # The clock may have been put back.
        seconds = max(owed + INTERVAL - self._span, 0)
        self._full_at = now + owed + (0 if seconds else cost)
        return seconds
