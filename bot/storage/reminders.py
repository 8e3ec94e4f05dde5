"""Players' daily reminders."""

from collections.abc import Callable
from dataclasses import asdict, replace
from datetime import date
from typing import Any

import sqlalchemy as sa

from bot.domain.schedules import LocalHour, Reminder, Stopped
from bot.storage import claims
from bot.storage.database import Connection, put
from bot.storage.schema import reminders

_CHOSEN = ("hour", "time_zone", "locale", "reminded_day", "unheeded", "stopped")


async def get(connection: Connection, player_id: int) -> Reminder | None:
    query = reminders.select().where(reminders.c.player_id == player_id)
    return next(iter(await _read(connection, query)), None)


async def save(connection: Connection, reminder: Reminder) -> None:
    await put(connection, reminders, asdict(reminder), update=_CHOSEN)


async def set_channel(connection: Connection, reminder: Reminder, channel_id: int) -> None:
    await connection.execute(reminders.update().where(_of(reminder)).values(channel_id=channel_id))


async def owed(
    connection: Connection, day: date, now: float, has_come: Callable[[LocalHour], bool], most: int
) -> list[Reminder]:
    waiting = (_is_owed(day), claims.is_free(reminders, now))
    when = (reminders.c.hour, reminders.c.time_zone)
    times = await connection.execute(sa.select(*when).where(*waiting).distinct())
    ripe = [tuple(each) for each in times if has_come(LocalHour(*each))]
    query = reminders.select().where(*waiting, sa.tuple_(*when).in_(ripe)).limit(most)
    return await _read(connection, query) if ripe else []


async def claim(connection: Connection, reminder: Reminder, day: date, now: float) -> bool:
    unchanged = (reminders.c.hour == reminder.hour, reminders.c.time_zone == reminder.time_zone)
    return await claims.take(connection, reminders, now, _of(reminder), *unchanged, _is_owed(day))


async def release(connection: Connection, reminder: Reminder, **changes: Any) -> None:
    """End a claim. `changes` are to fields of `Reminder`."""
    query = reminders.update().where(_of(reminder))
    await connection.execute(query, changes | {"claimed_at": None})


def _of(reminder: Reminder) -> sa.ColumnElement[bool]:
    return reminders.c.player_id == reminder.player_id


def _is_owed(day: date) -> sa.ColumnElement[bool]:
    waiting = reminders.c.reminded_day.is_(None) | (reminders.c.reminded_day < day)
    return reminders.c.hour.is_not(None) & waiting


async def _read(connection: Connection, query: sa.Select[Any]) -> list[Reminder]:
    found = [Reminder(*row) for row in await connection.execute(query)]
    return [
        replace(each, stopped=Stopped(each.stopped)) if each.stopped else each for each in found
    ]
