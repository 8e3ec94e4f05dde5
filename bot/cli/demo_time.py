"""`/demo`: moving the demo's clock on, to see what a new day brings."""

from __future__ import annotations

import time
from collections.abc import Callable
from datetime import UTC, datetime

from discord import Interaction, app_commands
from discord.app_commands import Range, command, describe

from bot.chat.client import Client
from bot.domain.days import DAY, close_of, day_of
from bot.storage import notes
from bot.storage.database import Database

_NOTE = "demo seconds ahead"


class DemoClock:
    """The real time, plus all that has been skipped. That is stored, so time never runs back."""

    def __init__(self, db: Database) -> None:
        self._db, self._ahead = db, 0.0

    def __call__(self) -> float:
        return time.time() + self._ahead

    @property
    def now(self) -> datetime:
        return datetime.fromtimestamp(self(), UTC)

    async def load(self) -> bool:
        """Returns whether the demo has run on this database before."""
        async with self._db.read() as connection:
            stored = await notes.get(connection, _NOTE)
        await self.skip(float(stored or 0))
        return stored is not None

    async def skip(self, seconds: float) -> None:
        self._ahead += seconds
        async with self._db.write() as connection:
            await notes.save(connection, _NOTE, str(self._ahead))


class DemoCommands(app_commands.Group):
    def __init__(self, client: Client, clock: DemoClock) -> None:
        super().__init__(
            name="demo",
            description="Only in the demo",
            allowed_installs=app_commands.AppInstallationType(guild=True),
            allowed_contexts=app_commands.AppCommandContext(guild=True),
        )
        self._client, self._clock = client, clock
        self.on_moved: Callable[[], None] = lambda: None

    @command(name="next-day", description="Move on a day: a new daily, and its post")
    async def next_day(self, interaction: Interaction) -> None:
        now = self._clock()
        # Just after midnight, a whole day would not be enough to close today's leaderboard.
        await self._skip(interaction, max(DAY.total_seconds(), close_of(day_of(now)) - now))

    @command(description="Move on some hours, to a post or a reminder that you have set")
    @describe(hours="How many")
    async def later(self, interaction: Interaction, hours: Range[int, 1, 24 * 7] = 1) -> None:
        await self._skip(interaction, hours * 3600)

    async def _skip(self, interaction: Interaction, seconds: float) -> None:
        await self._clock.skip(seconds)
        self.on_moved()
        await interaction.response.send_message(f"It is now {self._clock.now:%A %d %B, %H:%M} UTC.")
        if self._client.app.solver.ready:  # Or the page would freeze until it is.
            await self._client.do_chores()
