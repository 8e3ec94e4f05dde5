"""Each player's level at each draw, and how it came to be there."""

from dataclasses import asdict

import sqlalchemy as sa

from bot.domain.ladder import Ladder
from bot.storage.database import Connection, put
from bot.storage.schema import games, ladders
from engine.rules import DRAWS

_GET = sa.select(ladders.c.points, ladders.c.owed, ladders.c.run).where(
    ladders.c.player_id == sa.bindparam("player"), ladders.c.draw == sa.bindparam("cards")
)


async def get(connection: Connection, player_id: int, draw: int) -> Ladder:
    """A newcomer's, if they have finished no game on it."""
    row = (await connection.execute(_GET, {"player": player_id, "cards": draw})).first()
    return Ladder(draw, *row) if row else Ladder(draw)


async def save(connection: Connection, player_id: int, ladder: Ladder) -> None:
    row = asdict(ladder) | {"player_id": player_id}
    await put(connection, ladders, row, update=["points", "owed", "run"])


async def has_fallen(connection: Connection, player_id: int) -> bool:
    falls = sa.select(games.c.id).where(games.c.player_id == player_id, games.c.first_fall)
    return await connection.scalar(falls.limit(1)) is not None


async def history(connection: Connection, player_id: int, most: int) -> dict[int, list[int]]:
    """For each draw played: the points before the latest `most` games, and after each."""
    changes = (
        sa.select(games.c.points_before, games.c.points_after)
        .where(games.c.player_id == player_id, games.c.points_after.is_not(None))
        .order_by(games.c.finished_at.desc())
        .limit(most)
    )
    found = {}
    for draw in DRAWS:
        if rows := (await connection.execute(changes.where(games.c.draw == draw))).all()[::-1]:
            found[draw] = [rows[0].points_before, *(row.points_after for row in rows)]
    return found
