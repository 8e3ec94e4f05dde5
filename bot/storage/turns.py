"""The hours at which posts and reminders go out, taken together."""

from datetime import date

import sqlalchemy as sa

from bot.domain.days import DAY
from bot.domain.schedules import LocalHour
from bot.storage.database import Connection
from bot.storage.schema import reminders, servers


async def hours_chosen(connection: Connection) -> list[LocalHour]:
    query = sa.union(
        sa.select(servers.c.hour, servers.c.time_zone),
        sa.select(reminders.c.hour, reminders.c.time_zone).where(reminders.c.hour.is_not(None)),
    )
    return [LocalHour(*row) for row in await connection.execute(query)]


async def owe_again(connection: Connection, when: LocalHour, day: date) -> None:
    """Make the posts and reminders of that hour as if `day` had not yet had its own."""
    for table, served in (
        (servers, servers.c.announced_day),
        (reminders, reminders.c.reminded_day),
    ):
        at_that_hour = (table.c.hour == when.hour, table.c.time_zone == when.time_zone)
        query = table.update().where(*at_that_hour, served == day)
        await connection.execute(query.values({served: day - DAY}))
