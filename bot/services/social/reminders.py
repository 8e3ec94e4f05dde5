"""Daily reminders: setting one, and which are owed. One is claimed, sent, and then released."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, replace
from datetime import date
from typing import Any

from bot.domain.days import DAY, day_of
from bot.domain.records import Visitor
from bot.domain.schedules import MOST_UNHEEDED, Reminder, Stopped, may_be_a_repeat
from bot.services.app import App
from bot.storage import player_stats, players, reminders, servers
from bot.storage.database import Connection


@dataclass(frozen=True, slots=True)
class Due:
    reminder: Reminder
    day: date
    language: str | None = None
    """The player's own choice, which is looked up with the claim."""

    @property
    def is_last(self) -> bool:
        """Whether no more will follow, unless the player plays."""
        return self.reminder.unheeded + 1 >= MOST_UNHEEDED


async def get(app: App, visitor: Visitor) -> Reminder:
    """Their reminder, or else one that is off and in this server's time zone."""
    async with app.db.read() as connection:
        return await _get(connection, visitor)


async def change(app: App, visitor: Visitor, edit: Callable[[Reminder], Reminder]) -> Reminder:
    """Store `edit` of a player's reminder. It waits for tomorrow if today's hour or DM is past."""
    now = app.clock()
    today = day_of(now)
    async with app.db.transaction() as connection:
        await players.lock(connection, visitor.id)
        old = await _get(connection, visitor)
        sent_today = old.reminded_day == today and old.unheeded > 0
        new = replace(edit(old), reminded_day=None, unheeded=0, stopped=None)
        if sent_today:
            new = replace(new, reminded_day=today, unheeded=1)
        if new.when and new.when.has_come(now):
            new = replace(new, reminded_day=today)
        await reminders.save(connection, new)
    return new


async def stop(app: App, player_id: int) -> None:
    """Stores nothing about somebody who has since deleted their data."""
    async with app.db.write() as connection:
        await reminders.release(connection, Reminder(player_id), hour=None, stopped=None)


async def next_at(app: App, reminder: Reminder) -> float | None:
    """When the next will come, if the player does nothing meanwhile. None if none will."""
    now = app.clock()
    async with app.db.read() as connection:
        played = await player_stats.last_daily(connection, reminder.player_id) or date.min
    if reminder.when is None or _heeding(reminder, played).unheeded >= MOST_UNHEEDED:
        return None
    if played >= day_of(now):
        return reminder.when.first_turn_from(played + DAY)
    return reminder.when.next_turn(now, reminder.reminded_day)


async def opened(app: App, reminder: Reminder, channel_id: int) -> None:
    """Keep the id of the player's DM, as Discord limits how fast they are opened."""
    async with app.db.write() as connection:
        await reminders.set_channel(connection, reminder, channel_id)


async def owed(app: App, most: int) -> list[Due]:
    now = app.clock()
    day = day_of(now)
    async with app.db.read() as connection:
        found = await reminders.owed(connection, day, now, lambda when: when.has_come(now), most)
    return [Due(reminder, day) for reminder in found]


async def claim(app: App, due: Due) -> Due | None:
    """The reminder as it is to be sent now, by the caller alone. None if there is no need."""
    reminder, now = due.reminder, app.clock()
    async with app.db.write() as connection:
        if not await reminders.claim(connection, reminder, due.day, now):
            return None
        played = await player_stats.last_daily(connection, reminder.player_id) or date.min
        player = await players.get(connection, reminder.player_id)
    reminder = _heeding(reminder, played)
    due = Due(reminder, due.day, player.language if player else None)
    if played >= due.day:
        await _release(app, due, reminded_day=due.day, unheeded=0)
    elif reminder.unheeded >= MOST_UNHEEDED:
        await _release(app, due, hour=None, stopped=Stopped.UNHEEDED)
    elif may_be_a_repeat(reminder.claimed_at, due.day, now):
        await sent(app, due)
    else:
        return due
    return None


async def sent(app: App, due: Due) -> None:
    await _release(app, due, reminded_day=due.day, unheeded=due.reminder.unheeded + 1)


async def skipped(app: App, due: Due) -> None:
    """Discord would not take today's, through no fault of the player's."""
    await _release(app, due, reminded_day=due.day, unheeded=due.reminder.unheeded)


async def put_back(app: App, due: Due) -> None:
    await _release(app, due)


async def lost_channel(app: App, due: Due) -> None:
    """Have the DM opened afresh in the next round."""
    await _release(app, due, channel_id=None)


async def undeliverable(app: App, reminder: Reminder) -> None:
    async with app.db.write() as connection:
        await reminders.release(
            connection, reminder, hour=None, channel_id=None, stopped=Stopped.UNDELIVERABLE
        )


def _heeding(reminder: Reminder, last_played: date) -> Reminder:
    """The reminder, with none counted as unheeded if its player has played since the last."""
    was_heeded = last_played >= (reminder.reminded_day or date.min)
    return replace(reminder, unheeded=0) if was_heeded else reminder


async def _get(connection: Connection, visitor: Visitor) -> Reminder:
    if found := await reminders.get(connection, visitor.id):
        return found
    server = await servers.get(connection, visitor.guild_id or 0)
    return Reminder(visitor.id, time_zone=server.when.time_zone)


async def _release(app: App, due: Due, **changes: Any) -> None:
    async with app.db.write() as connection:
        await reminders.release(connection, due.reminder, **changes)
