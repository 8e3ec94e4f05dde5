"""The servers that the bot is in, and their daily posts."""

from collections.abc import Collection
from datetime import date

import sqlalchemy as sa

from bot.domain.records import Server
from bot.storage.database import Connection, put
from bot.storage.schema import challenges, marks, members, servers, standings

_SERVERS = sa.select(servers.c.id, servers.c.channel_id, servers.c.announced_day, servers.c.problem)


async def add(connection: Connection, application_id: int, ids: Collection[int]) -> None:
    if rows := [{"id": guild_id, "application_id": application_id} for guild_id in ids]:
        await put(connection, servers, rows, update=["application_id"])


async def ids_of(connection: Connection, application_id: int) -> set[int]:
    query = sa.select(servers.c.id).where(servers.c.application_id == application_id)
    return set(await connection.scalars(query))


async def get(connection: Connection, guild_id: int) -> Server:
    row = (await connection.execute(_SERVERS.where(servers.c.id == guild_id))).first()
    return Server(guild_id) if row is None else Server(*row)


async def set_channel(connection: Connection, guild_id: int, channel_id: int | None) -> None:
    query = servers.update().where(servers.c.id == guild_id)
    await connection.execute(query.values(channel_id=channel_id, problem=None))


async def report(
    connection: Connection, server: Server, problem: str | None, *, stop: bool
) -> None:
    """Record how a post went, unless an admin has chosen another channel since."""
    same = (servers.c.id == server.id) & (servers.c.channel_id == server.channel_id)
    query = servers.update().where(same).values(problem=problem)
    # A refused post is known not to have gone out, so a new channel may have that day's.
    await connection.execute(query.values(channel_id=None, announced_day=None) if stop else query)


async def due(connection: Connection, day: date) -> list[Server]:
    return [Server(*row) for row in await connection.execute(_SERVERS.where(_due(day)))]


async def claim(connection: Connection, guild_id: int, day: date) -> bool:
    """True for one caller only, however many processes ask."""
    query = servers.update().where(servers.c.id == guild_id, _due(day)).values(announced_day=day)
    return (await connection.execute(query)).rowcount == 1


async def delete(connection: Connection, guild_id: int) -> None:
    for table in (members, standings, challenges, marks):
        await connection.execute(table.delete().where(table.c.guild_id == guild_id))
    await connection.execute(servers.delete().where(servers.c.id == guild_id))


def _due(day: date) -> sa.ColumnElement[bool]:
    waiting = servers.c.announced_day.is_(None) | (servers.c.announced_day < day)
    return servers.c.channel_id.is_not(None) & waiting
