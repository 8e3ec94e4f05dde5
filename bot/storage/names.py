"""The names under which players may be shown to others."""

from collections.abc import Collection

import sqlalchemy as sa

from bot.storage.database import Connection
from bot.storage.schema import members, players


async def listed(
    connection: Connection, player_ids: Collection[int], guild_id: int | None
) -> dict[int, str]:
    """Of those who are not hidden and, in a server, are on its leaderboards."""
    query = sa.select(players.c.id, players.c.name)
    if guild_id:
        query = sa.select(players.c.id, members.c.name).join(members)
        query = query.where(members.c.guild_id == guild_id, ~members.c.removed)
    rows = await connection.execute(query.where(players.c.id.in_(player_ids), ~players.c.hidden))
    return {row.id: row.name for row in rows}


async def in_server(connection: Connection, player_id: int, guild_id: int | None) -> str | None:
    member = (members.c.player_id == player_id, members.c.guild_id == guild_id)
    name: str | None = await connection.scalar(sa.select(members.c.name).where(*member))
    return name
