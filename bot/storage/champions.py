"""Who holds each server's champion role. A row is `applied` once Discord agrees with it.

A server's `crowned_week` is the day on which its champion was last decided.
"""

from datetime import date

import sqlalchemy as sa

from bot.domain.days import monday_of
from bot.domain.server import RoleChange, RoleProblem
from bot.storage import claims
from bot.storage.database import Connection, put
from bot.storage.schema import champions, members, players, servers
from bot.storage.servers import IS_PRESENT

_DEPOSE = champions.update().where(champions.c.reigning).values(reigning=False, applied=False)


async def undecided(connection: Connection, day: date) -> list[tuple[int, int]]:
    """The id and role of each server whose champion is yet to be decided on `day`."""
    query = sa.select(servers.c.id, servers.c.role_id).where(_is_undecided(day))
    return [(guild_id, role_id) for guild_id, role_id in await connection.execute(query)]


async def lock_undecided(connection: Connection, guild_id: int, role_id: int, day: date) -> bool:
    """False if another process has decided, or the admins have chosen another role."""
    server = (servers.c.id == guild_id, servers.c.role_id == role_id, _is_undecided(day))
    query = sa.select(servers.c.id).where(*server).with_for_update()
    return await connection.scalar(query) is not None


async def decide(connection: Connection, guild_id: int, day: date) -> None:
    """Note the day, and clear any problem with giving the role, which is now tried again."""
    is_this_week = servers.c.crowned_week.is_(None) | (servers.c.crowned_week >= monday_of(day))
    left_to_admins = is_this_week & (servers.c.role_problem == RoleProblem.NOT_TAKEN_BACK)
    problem = sa.case((left_to_admins, servers.c.role_problem))
    query = servers.update().where(servers.c.id == guild_id)
    await connection.execute(query.values(crowned_week=day, role_problem=problem))


async def crown(
    connection: Connection, guild_id: int, role_id: int, player_id: int | None, *, holds: bool
) -> None:
    """Depose anyone else. A champion who already `holds` the role just keeps it."""
    here = champions.c.guild_id == guild_id
    await connection.execute(_DEPOSE.where(here, champions.c.player_id != (player_id or 0)))
    if player_id:
        key = {"guild_id": guild_id, "player_id": player_id, "role_id": role_id}
        state = {"reigning": True, "applied": holds}
        await put(connection, champions, key | state, update=state)


async def reconsider(connection: Connection, player_id: int, only: int | None) -> None:
    """Have the champion decided again in the player's servers, or in `only` one."""
    theirs = sa.select(members.c.guild_id).where(members.c.player_id == player_id)
    where = servers.c.id == only if only else servers.c.id.in_(theirs)
    query = servers.update().where(where, servers.c.role_id.is_not(None))
    await connection.execute(query.values(crowned_week=None))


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
    is_present = sa.exists().where(servers.c.id == champions.c.guild_id, IS_PRESENT)
    owed = (~champions.c.applied, claims.is_free(champions, now), is_present)
    query = champions.select().where(*owed)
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


def _is_undecided(day: date) -> sa.ColumnElement[bool]:
    waiting = servers.c.crowned_week.is_(None) | (servers.c.crowned_week < day)
    return servers.c.role_id.is_not(None) & IS_PRESENT & waiting


def _of(change: RoleChange) -> sa.ColumnElement[bool]:
    here = (champions.c.guild_id == change.guild_id) & (champions.c.role_id == change.role_id)
    return here & (champions.c.player_id == change.player_id)
