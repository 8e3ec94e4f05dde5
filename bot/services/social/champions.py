"""The role for the week's champion: the best of last week who is still in the server.

It is decided whenever the leaderboard's players change, and each day, since Discord does not say
when a member leaves. A change of it is claimed, made, and then released.
"""

from __future__ import annotations

from dataclasses import dataclass
from datetime import date

from bot.domain.days import DAY, first_open_day
from bot.domain.server import RoleChange, RoleProblem
from bot.domain.standings import Leaderboard, Ranking
from bot.services.app import App
from bot.storage import champions, standings
from bot.storage.database import Connection

_MOST_CANDIDATES = 10


@dataclass(frozen=True, slots=True)
class Decision:
    """Who is to have a server's role on `day`."""

    guild_id: int
    role_id: int
    day: date


async def to_decide(app: App) -> list[Decision]:
    day = first_open_day(app.clock())
    async with app.db.read() as connection:
        vacant = await champions.with_unlisted_champion(connection)
    for guild_id in vacant:
        async with app.db.transaction() as connection:
            await champions.vacate(connection, guild_id)
    async with app.db.read() as connection:
        return [Decision(*server, day) for server in await champions.undecided(connection, day)]


async def candidates(app: App, decision: Decision) -> list[int]:
    """The ids of last week's leaders, the best first."""
    async with app.db.read() as connection:
        return await _candidates(connection, decision, app.clock())


async def crown(
    app: App, decision: Decision, among: list[int], player_id: int | None, *, holds: bool = False
) -> None:
    """Does nothing if the candidates are no longer those that the player was chosen `among`."""
    guild_id, role_id, day = decision.guild_id, decision.role_id, decision.day
    async with app.db.transaction() as connection:
        is_open = await champions.lock_undecided(connection, guild_id, role_id, day)
        if is_open and await _candidates(connection, decision, app.clock()) == among:
            await champions.decide(connection, guild_id, day)
            await champions.crown(connection, guild_id, role_id, player_id, holds=holds)


async def owed(app: App) -> list[RoleChange]:
    """The changes that Discord is yet to be told."""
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


async def _candidates(connection: Connection, decision: Decision, now: float) -> list[int]:
    last_week = Leaderboard(Ranking.WEEK, decision.day - 7 * DAY)
    places = range(1, _MOST_CANDIDATES + 1)
    entries = await standings.page(connection, decision.guild_id, last_week, now, places)
    return [entry.player_id for entry in entries]
