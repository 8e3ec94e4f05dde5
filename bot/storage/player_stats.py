"""Each player's running totals and achievements."""

from collections.abc import Iterable
from dataclasses import asdict, fields

import sqlalchemy as sa

from bot.domain.records import Totals
from bot.storage.database import Connection, put
from bot.storage.schema import achievements, totals
from engine import Scoring

_FIELDS = [field.name for field in fields(Totals)]


async def totals_of(connection: Connection, player_id: int) -> list[Totals]:
    query = sa.select(*(totals.c[name] for name in _FIELDS)).where(totals.c.player_id == player_id)
    rows = await connection.execute(query.order_by(totals.c.scoring, totals.c.draw))
    return [Totals(draw, Scoring(scoring), *rest) for draw, scoring, *rest in rows]


async def save_totals(connection: Connection, player_id: int, new: Totals) -> None:
    await put(connection, totals, asdict(new) | {"player_id": player_id}, update=_FIELDS[2:])


async def achievements_of(connection: Connection, player_id: int) -> set[str]:
    query = sa.select(achievements.c.key).where(achievements.c.player_id == player_id)
    return set(await connection.scalars(query))


async def award(connection: Connection, player_id: int, keys: Iterable[str], now: float) -> None:
    for key in keys:
        await put(connection, achievements, {"player_id": player_id, "key": key, "earned_at": now})
