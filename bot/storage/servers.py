"""The servers that the bot is in, their settings, and their daily posts."""

from collections.abc import Callable, Collection
from datetime import date
from typing import Any

import sqlalchemy as sa

from bot.domain.schedules import LocalHour
from bot.domain.server import PostProblem, PublicGames, RoleProblem, Server
from bot.storage import channels, claims
from bot.storage.database import Connection, put
from bot.storage.schema import (
    challenges,
    champions,
    marks,
    members,
    races,
    servers,
    shares,
    standings,
)

IS_PRESENT = servers.c.left_at.is_(None)
"""Whether the bot is in the server, as far as it knows."""


async def add(connection: Connection, application_id: int, guild_id: int) -> None:
    row = {"id": guild_id, "application_id": application_id}
    await put(connection, servers, row, update=["application_id"])


async def note_present(connection: Connection, application_id: int, ids: Collection[int]) -> None:
    present = {"application_id": application_id, "left_at": None}
    if rows := [present | {"id": guild_id} for guild_id in ids]:
        await put(connection, servers, rows, update=present)


async def note_absent(connection: Connection, guild_id: int, now: float) -> None:
    """An absence that is already known keeps its time."""
    query = servers.update().where(servers.c.id == guild_id, IS_PRESENT)
    await connection.execute(query.values(left_at=now))


async def present_ids(connection: Connection, application_id: int) -> set[int]:
    query = sa.select(servers.c.id).where(servers.c.application_id == application_id, IS_PRESENT)
    return set(await connection.scalars(query))


async def left_by(connection: Connection, moment: float) -> list[int]:
    query = sa.select(servers.c.id).where(servers.c.left_at <= moment)
    return list(await connection.scalars(query))


async def get(connection: Connection, guild_id: int) -> Server:
    return next(iter(await _where(connection, servers.c.id == guild_id)), Server(guild_id))


async def limiting_public_games(connection: Connection) -> list[Server]:
    return await _where(connection, servers.c.public_games != PublicGames.ANYWHERE)


async def save_settings(connection: Connection, server: Server) -> None:
    """All but the record of what has been sent, which an admin's change leaves alone."""
    settings = {
        "channel_id": server.channel_id,
        "hour": server.when.hour,
        "time_zone": server.when.time_zone,
        "problem": server.problem,
        "public_games": server.public_games,
        "public_channels": " ".join(map(str, server.public_channels)),
        "role_id": server.role_id,
        "role_problem": server.role_problem,
        "language": server.language,
        "locale": server.locale,
    }
    await connection.execute(servers.update().where(servers.c.id == server.id).values(settings))


async def claim_hello(connection: Connection, guild_id: int) -> bool:
    """True only once for a server."""
    query = servers.update().where(servers.c.id == guild_id, ~servers.c.greeted)
    return (await connection.execute(query.values(greeted=True))).rowcount == 1


async def owed_a_post(
    connection: Connection, day: date, now: float, has_come: Callable[[LocalHour], bool]
) -> list[Server]:
    owed = (_is_owed(day), claims.is_free(servers, now))
    when = (servers.c.hour, servers.c.time_zone)
    times = await connection.execute(sa.select(*when).where(*owed).distinct())
    ripe = [tuple(each) for each in times if has_come(LocalHour(*each))]
    return await _where(connection, *owed, sa.tuple_(*when).in_(ripe)) if ripe else []


async def claim_post(connection: Connection, server: Server, day: date, now: float) -> bool:
    return await claims.take(connection, servers, now, _is_unchanged(server), _is_owed(day))


async def release_post(
    connection: Connection, server: Server, sent: date | None, problem: PostProblem | None
) -> None:
    """End a claim. `sent` is the day that needs no more trying."""
    values: dict[str, Any] = {"claimed_at": None}
    if sent:
        values |= {"announced_day": sent, "problem": problem}
    await connection.execute(servers.update().where(servers.c.id == server.id).values(values))


async def stop_posts(connection: Connection, server: Server, problem: PostProblem) -> None:
    """Unless an admin has chosen another channel meanwhile, or the bot has left."""
    query = servers.update().where(_is_unchanged(server))
    await connection.execute(query.values(channel_id=None, problem=problem))


async def delete_if_left_by(connection: Connection, guild_id: int, moment: float) -> None:
    """Delete all of a server's data, unless the bot has just come back to it."""
    server = servers.delete().where(servers.c.id == guild_id, servers.c.left_at <= moment)
    if (await connection.execute(server)).rowcount:
        for table in (members, standings, challenges, marks, shares, champions, races):
            await connection.execute(table.delete().where(table.c.guild_id == guild_id))
        await channels.delete_in_server(connection, guild_id)


def _is_owed(day: date) -> sa.ColumnElement[bool]:
    waiting = servers.c.announced_day.is_(None) | (servers.c.announced_day < day)
    return servers.c.channel_id.is_not(None) & IS_PRESENT & waiting


def _is_unchanged(server: Server) -> sa.ColumnElement[bool]:
    return (servers.c.id == server.id) & (servers.c.channel_id == server.channel_id) & IS_PRESENT


async def _where(connection: Connection, *conditions: sa.ColumnElement[bool]) -> list[Server]:
    return [
        Server(
            id=row.id,
            channel_id=row.channel_id,
            when=LocalHour(row.hour, row.time_zone),
            announced_day=row.announced_day,
            claimed_at=row.claimed_at,
            problem=row.problem and PostProblem(row.problem),
            public_games=PublicGames(row.public_games),
            public_channels=tuple(map(int, row.public_channels.split())),
            role_id=row.role_id,
            role_problem=row.role_problem and RoleProblem(row.role_problem),
            language=row.language,
            locale=row.locale,
        )
        for row in await connection.execute(servers.select().where(*conditions))
    ]
