"""Who holds each server's champion role. A row is `applied` once Discord agrees with it."""

from datetime import date

import sqlalchemy as sa

from bot.domain.server import RoleChange, RoleProblem
from bot.storage import claims
from bot.storage.database import Connection, put
from bot.storage.schema import champions, members, players, servers

_DEPOSE = champions.update().where(champions.c.reigning).values(reigning=False, applied=False)


async def undecided(connection: Connection, week: date) -> list[tuple[int, int]]:
    """The id and role of each server that is yet to crown the champion of `week`."""
    query = sa.select(servers.c.id, servers.c.role_id).where(_is_undecided(week))
    return [(guild_id, role_id) for guild_id, role_id in await connection.execute(query)]


async def crown(
    connection: Connection, guild_id: int, role_id: int, week: date, player_id: int | None
) -> None:
    """Does nothing if another process has. A champion who wins again just keeps the role."""
    server = (servers.c.id == guild_id, servers.c.role_id == role_id, _is_undecided(week))
    decide = servers.update().where(*server).values(crowned_week=week, role_problem=None)
    if (await connection.execute(decide)).rowcount != 1:
        return
    here = champions.c.guild_id == guild_id
    await connection.execute(_DEPOSE.where(here, champions.c.player_id != (player_id or 0)))
    if player_id:
        key = {"guild_id": guild_id, "player_id": player_id, "role_id": role_id}
        await put(connection, champions, key | {"reigning": True, "applied": False}, ["reigning"])


async def vacate(connection: Connection, guild_id: int) -> None:
    """Take the role from whoever has it, and have the week decided again."""
    await connection.execute(_DEPOSE.where(champions.c.guild_id == guild_id))
    server = servers.update().where(servers.c.id == guild_id)
    await connection.execute(server.values(crowned_week=None))


async def with_unlisted_champion(connection: Connection) -> list[int]:
    """The servers whose champion has since hidden, been removed or deleted their data."""
    listed = sa.exists().where(
        members.c.player_id == champions.c.player_id,
        members.c.guild_id == champions.c.guild_id,
        players.c.id == members.c.player_id,
        ~members.c.removed,
        ~players.c.hidden,
    )
    query = sa.select(champions.c.guild_id).where(champions.c.reigning, ~listed)
    return list(await connection.scalars(query))


async def to_apply(connection: Connection, now: float) -> list[RoleChange]:
    query = champions.select().where(~champions.c.applied, claims.is_free(champions, now))
    return [
        RoleChange(row.guild_id, row.player_id, row.role_id, row.reigning)
        for row in await connection.execute(query)
    ]


async def claim(connection: Connection, change: RoleChange, now: float) -> bool:
    owed = (champions.c.reigning == change.give, ~champions.c.applied)
    return await claims.take(connection, champions, now, _of(change), *owed)


async def release(connection: Connection, change: RoleChange, *, holds: bool | None) -> None:
    """End a claim, knowing whether the player now `holds` the role. None has it tried again."""
    if holds is False:
        unchanged = champions.c.reigning == change.give
        await connection.execute(champions.delete().where(_of(change), unchanged))
    applied = champions.c.reigning if holds else False
    query = champions.update().where(_of(change))
    await connection.execute(query.values(claimed_at=None, applied=applied))


async def report(connection: Connection, guild_id: int, problem: RoleProblem | None) -> None:
    query = servers.update().where(servers.c.id == guild_id)
    await connection.execute(query.values(role_problem=problem))


def _is_undecided(week: date) -> sa.ColumnElement[bool]:
    waiting = servers.c.crowned_week.is_(None) | (servers.c.crowned_week < week)
    return servers.c.role_id.is_not(None) & waiting


def _of(change: RoleChange) -> sa.ColumnElement[bool]:
    here = (champions.c.guild_id == change.guild_id) & (champions.c.role_id == change.role_id)
    return here & (champions.c.player_id == change.player_id)
