"""A server's own settings and data."""

from __future__ import annotations

from collections.abc import Callable, Collection
from enum import Enum, auto

from bot.domain.days import DAY
from bot.domain.errors import Refusal
from bot.domain.records import Visitor
from bot.domain.server import Server
from bot.services.app import App
from bot.services.social import live_cards
from bot.storage import champions, players, servers, standings, tombstones
from engine.messages import Code, later

KEPT_AFTER_LEAVING = 7 * DAY.total_seconds()
"""How long a server's data outlives the bot's absence, which may be a slip."""


class ServerRefusal(Code):
    NO_PUBLIC_GAMES = later(
        "This server's admins keep games private in this channel, so nobody can play together "
        "here. /solitaire play still works."
    )


class Listing(Enum):
    """What came of taking a player off a server's leaderboards, or of putting them back."""

    REMOVED = auto()
    RESTORED = auto()
    RESTORED_BUT_HIDDEN = auto()
    RESTORED_BUT_DELETED = auto()
    WAS_NOT_REMOVED = auto()
    UNKNOWN_HERE = auto()


async def get(app: App, guild_id: int) -> Server:
    async with app.db.read() as connection:
        return await servers.get(connection, guild_id)


async def allows_public_game(app: App, visitor: Visitor) -> bool:
    """Where the visitor is. It is answered from memory, since every press asks."""
    if not (visitor.guild_id and visitor.channel_id):
        return True
    known = await refresh_limits(app) if app.limiting_servers is None else app.limiting_servers
    server = known.get(visitor.guild_id)
    return not server or server.allows_public_game((visitor.channel_id, visitor.parent_id or 0))


async def check_others_can_play(app: App, visitor: Visitor) -> int:
    """The visitor's channel. Raises `Refusal` if the server wants no public games there."""
    assert visitor.channel_id, "only chat offers games with others"
    if not await allows_public_game(app, visitor):
        raise Refusal(ServerRefusal.NO_PUBLIC_GAMES())
    return visitor.channel_id


async def refresh_limits(app: App) -> dict[int, Server]:
    """Read again where games are public, which another process may have changed."""
    async with app.db.read() as connection:
        found = await servers.limiting_public_games(connection)
    app.limiting_servers = {server.id: server for server in found}
    return app.limiting_servers


async def change(
    app: App, application_id: int, guild_id: int, edit: Callable[[Server], Server]
) -> Server:
    """Store `edit` of the settings as they now are. The caller has checked who is asking."""
    async with app.db.transaction() as connection:
        await servers.add(connection, application_id, guild_id)  # Which locks its row.
        before = await servers.get(connection, guild_id)
        server = edit(before)
        await servers.save_settings(connection, server)
        if (server.role_id, server.role_problem) != (before.role_id, before.role_problem):
            await champions.vacate(connection, guild_id)
    if app.limiting_servers is not None:
        app.limiting_servers[guild_id] = server
    return server


async def remove(app: App, guild_id: int, player_id: int) -> Listing:
    async with app.db.transaction() as connection:
        if await players.is_removed(connection, player_id, guild_id) is None:
            was_removed = await tombstones.exists(connection, player_id, guild_id)
            return Listing.REMOVED if was_removed else Listing.UNKNOWN_HERE
        await players.lock(connection, player_id)
        await players.set_removed(connection, player_id, guild_id, True)
        await standings.relist(connection, player_id, only=guild_id)
        await live_cards.note_player_changed(connection, player_id)
    return Listing.REMOVED


async def restore(app: App, guild_id: int, player_id: int) -> Listing:
    async with app.db.transaction() as connection:
        if await tombstones.lift(connection, player_id, guild_id):
            return Listing.RESTORED_BUT_DELETED
        if not await players.is_removed(connection, player_id, guild_id):
            return Listing.WAS_NOT_REMOVED
        player = await players.lock(connection, player_id)
        await players.set_removed(connection, player_id, guild_id, False)
        await standings.relist(connection, player_id, only=guild_id)
        await live_cards.note_player_changed(connection, player_id)
    return Listing.RESTORED_BUT_HIDDEN if player.hidden else Listing.RESTORED


async def is_removed(app: App, guild_id: int, player_id: int) -> bool:
    async with app.db.read() as connection:
        return bool(await players.is_removed(connection, player_id, guild_id))


async def joined(app: App, application_id: int, guild_id: int) -> None:
    async with app.db.write() as connection:
        await servers.note_present(connection, application_id, [guild_id])


async def claim_hello(app: App, guild_id: int) -> bool:
    """Whether the caller is to say hello. One that then fails is not tried again."""
    async with app.db.write() as connection:
        return await servers.claim_hello(connection, guild_id)


async def left(app: App, guild_id: int) -> None:
    """Send the server nothing more. Its data waits for `forget_left`, or for the bot's return."""
    async with app.db.write() as connection:
        await servers.note_absent(connection, guild_id, app.clock())


async def forget_left(app: App) -> None:
    """Delete the data of the servers that the bot has stayed out of for long enough."""
    moment = app.clock() - KEPT_AFTER_LEAVING
    async with app.db.read() as connection:
        gone = await servers.left_by(connection, moment)
    for guild_id in gone:
        async with app.db.transaction() as connection:
            await servers.delete_if_left_by(connection, guild_id, moment)
    if gone:
        await refresh_limits(app)


async def reconcile(
    app: App, application_id: int, present: Collection[int], is_ours: Callable[[int], bool]
) -> None:
    """Catch up on servers joined and left while the bot was down.

    Only this application's servers on this process's shards can be known to have gone.
    """
    async with app.db.transaction() as connection:
        known = await servers.present_ids(connection, application_id)
        await servers.note_present(connection, application_id, set(present) - known)
    for guild_id in known - set(present):
        if is_ours(guild_id):
            await left(app, guild_id)
