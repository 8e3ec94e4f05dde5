"""Each player's running totals, achievements and dailies."""

from collections.abc import Collection
from dataclasses import fields
from datetime import date

import sqlalchemy as sa

from bot.domain.records import DailyPlayed, Kind, Outcome, Totals
from bot.storage.database import Connection, put
from bot.storage.schema import IS_DAILY, achievements, games, totals
from engine import Scoring

_FIELDS = [field.name for field in fields(Totals)]
_PLAYER = sa.bindparam("player", type_=sa.BigInteger)
_TOTALS = (
    sa.select(*(totals.c[name] for name in _FIELDS))
    .where(totals.c.player_id == _PLAYER)
    .order_by(totals.c.scoring, totals.c.draw)
)
_ACHIEVEMENTS = sa.select(achievements.c.key).where(achievements.c.player_id == _PLAYER)
_DAILIES = sa.select(games.c.day, games.c.outcome, games.c.helped).where(
    games.c.player_id == _PLAYER, IS_DAILY
)
_LAST_DAILY = sa.select(sa.func.max(games.c.day)).where(games.c.player_id == _PLAYER, IS_DAILY)


async def totals_of(connection: Connection, player_id: int) -> list[Totals]:
    rows = await connection.execute(_TOTALS, {"player": player_id})
    return [Totals(draw, Scoring(scoring), *rest) for draw, scoring, *rest in rows]


async def save_totals(connection: Connection, player_id: int, new: Totals) -> None:
    row = {name: getattr(new, name) for name in _FIELDS} | {"player_id": player_id}
    await put(connection, totals, row, update=_FIELDS[2:])


async def achievements_of(connection: Connection, player_id: int) -> set[str]:
    return set(await connection.scalars(_ACHIEVEMENTS, {"player": player_id}))


async def award(connection: Connection, player_id: int, keys: Collection[str], now: float) -> None:
    if rows := [{"player_id": player_id, "key": key, "earned_at": now} for key in keys]:
        await put(connection, achievements, rows)


async def dailies_of(connection: Connection, player_id: int) -> dict[date, DailyPlayed]:
    """Each daily that the player began."""
    rows = await connection.execute(_DAILIES, {"player": player_id})
    return {day: DailyPlayed(outcome and Outcome(outcome), helped) for day, outcome, helped in rows}


async def last_daily(connection: Connection, player_id: int) -> date | None:
    day: date | None = await connection.scalar(_LAST_DAILY, {"player": player_id})
    return day


async def challenge_wins(connection: Connection, player_id: int) -> list[bool]:
    """Whether each challenge that the player has finished was won."""
    query = sa.select(games.c.outcome).where(
        games.c.player_id == player_id, games.c.kind == Kind.CHALLENGE, games.c.outcome.is_not(None)
    )
    return [outcome == Outcome.WON for outcome in await connection.scalars(query)]
