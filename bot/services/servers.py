"""A server's own settings and data."""

from __future__ import annotations

from collections.abc import AsyncIterator, Callable, Collection
from datetime import date

from bot.domain.days import day_of, first_open_day
from bot.domain.errors import Refusal
from bot.domain.records import Server
from bot.services.app import App
from bot.storage import players, servers, standings


async def get(app: App, guild_id: int) -> Server:
    async with app.db.read() as connection:
        return await servers.get(connection, guild_id)


async def set_channel(app: App, application_id: int, guild_id: int, channel_id: int | None) -> None:
    async with app.db.transaction() as connection:
        await servers.add(connection, application_id, [guild_id])
        await servers.set_channel(connection, guild_id, channel_id)


async def set_removed(app: App, guild_id: int, player_id: int, *, removed: bool) -> None:
    async with app.db.transaction() as connection:
        if await players.is_removed(connection, player_id, guild_id) is None:
            raise Refusal("That person has not used the bot in this server, so is on no board.")
        await players.lock(connection, player_id)
        await players.set_removed(connection, player_id, guild_id, removed)
        await standings.relist(connection, player_id, only=guild_id)


async def is_removed(app: App, guild_id: int, player_id: int) -> bool:
    async with app.db.read() as connection:
        return bool(await players.is_removed(connection, player_id, guild_id))


async def claim_posts(app: App) -> AsyncIterator[tuple[Server, date]]:
    """Each server that is owed today's post, to one caller only.

    Posts fall due when yesterday's board closes, so that its podium is final. The claim is
    stored before the post is sent: a crash between the two loses a post and never doubles one.
    """
    day = day_of(app.clock())
    if day != first_open_day(app.clock()):
        return
    async with app.db.read() as connection:
        owed = await servers.due(connection, day)
    for server in owed:
        async with app.db.write() as connection:
            claimed = await servers.claim(connection, server.id, day)
        if claimed:
            yield server, day


async def report(app: App, server: Server, problem: str | None, *, stop: bool = False) -> None:
    async with app.db.write() as connection:
        await servers.report(connection, server, problem, stop=stop)


async def joined(app: App, application_id: int, guild_id: int) -> None:
    async with app.db.write() as connection:
        await servers.add(connection, application_id, [guild_id])


async def left(app: App, guild_id: int) -> None:
    async with app.db.transaction() as connection:
        await servers.delete(connection, guild_id)


async def reconcile(
    app: App, application_id: int, present: Collection[int], is_ours: Callable[[int], bool]
) -> None:
    """Catch up on servers joined and left while the bot was down.

    Only this application's servers on this process's shards can be known to have gone.
    """
    async with app.db.transaction() as connection:
        known = await servers.ids_of(connection, application_id)
        await servers.add(connection, application_id, set(present) - known)
    for guild_id in known - set(present):
        if is_ours(guild_id):
            await left(app, guild_id)
