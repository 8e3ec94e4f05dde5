"""Which dailies have been shared, and where."""

from datetime import date

import sqlalchemy as sa

from bot.storage.database import Connection
from bot.storage.schema import shares


async def add(connection: Connection, player_id: int, day: date, guild_id: int | None) -> bool:
    """False if it has been shared there already. The caller holds the player's lock."""
    row = {"player_id": player_id, "day": day, "guild_id": guild_id or 0}
    if await connection.scalar(sa.select(shares.c.day).filter_by(**row)):
        return False
    await connection.execute(shares.insert(), row)
    return True
