"""The deal of each day. The first one stored stands."""

from dataclasses import asdict
from datetime import date

import sqlalchemy as sa

from bot.domain.records import Daily
from bot.storage.database import Connection, put
from bot.storage.schema import dailies
from engine.moves import format_line, parse_line
from engine.rules import Difficulty


async def get(connection: Connection, day: date) -> Daily | None:
    row = (await connection.execute(dailies.select().where(dailies.c.day == day))).first()
    if row is None:
        return None
    difficulty, line = Difficulty(row.difficulty), parse_line(row.line)
    return Daily(row.day, row.number, row.draw, difficulty, line, row.coached, row.level)


async def offer(connection: Connection, daily: Daily) -> None:
    await put(connection, dailies, asdict(daily) | {"line": format_line(daily.line)})


async def numbers_from(connection: Connection, day: date) -> set[int]:
    return set(await connection.scalars(sa.select(dailies.c.number).where(dailies.c.day >= day)))


async def latest_days(connection: Connection, before: date, most: int) -> list[date]:
    query = sa.select(dailies.c.day).where(dailies.c.day < before).order_by(dailies.c.day.desc())
    return list(await connection.scalars(query.limit(most)))
