"""The role for the week's champion. A change of it is claimed, made, and then released."""

from __future__ import annotations

from bot.domain.days import last_closed_week
from bot.domain.server import RoleChange, RoleProblem
from bot.domain.standings import Leaderboard, Ranking
from bot.services.app import App
from bot.services.social import leaderboards
from bot.storage import champions


async def owed(app: App) -> list[RoleChange]:
    """Decide any champion that is due, and return the changes that Discord is yet to be told."""
    week = last_closed_week(app.clock())
    async with app.db.read() as connection:
        vacant = await champions.with_unlisted_champion(connection)
    for guild_id in vacant:
        async with app.db.transaction() as connection:
            await champions.vacate(connection, guild_id)
    async with app.db.read() as connection:
        undecided = await champions.undecided(connection, week)
    for guild_id, role_id in undecided:
        best = await leaderboards.leader(app, guild_id, Leaderboard(Ranking.WEEK, week))
        async with app.db.transaction() as connection:
            player_id = best.player_id if best else None
            await champions.crown(connection, guild_id, role_id, week, player_id)
    async with app.db.read() as connection:
        return await champions.to_apply(connection, app.clock())


async def claim(app: App, change: RoleChange) -> bool:
    """Whether the caller, and nobody else, is to make it now. To make it twice does no harm."""
    async with app.db.write() as connection:
        return await champions.claim(connection, change, app.clock())


async def made(app: App, change: RoleChange) -> None:
    async with app.db.transaction() as connection:
        await champions.release(connection, change, holds=change.give)


async def put_back(app: App, change: RoleChange) -> None:
    async with app.db.transaction() as connection:
        await champions.release(connection, change, holds=None)


async def dropped(app: App, change: RoleChange, problem: RoleProblem | None) -> None:
    """It cannot be made. With no `problem`, the player has left, and the admins need not know."""
    async with app.db.transaction() as connection:
        if problem:
            await champions.report(connection, change.guild_id, problem)
        await champions.release(connection, change, holds=False)
