"""A player arriving: who they are, what they prefer, and the game in front of them."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from typing import NamedTuple

from bot.domain.errors import Conflict
from bot.domain.records import GameRecord, Player, Visitor
from bot.services import results
from bot.services.app import App
from bot.storage import games, players, standings, tombstones
from bot.storage.database import Connection


class Seat(NamedTuple):
    player: Player
    record: GameRecord | None


async def player_of(app: App, visitor: Visitor) -> Player:
    return (await _arrive(app, visitor, None)).player


async def take(app: App, visitor: Visitor, game_id: int | None = None) -> Seat:
    """The player with the game named, whoever it belongs to, or else their current one."""
    player, _, row = await _arrive(app, visitor, game_id)
    record = None if row is None else games.from_row(row)
    if record and record.player_id == player.id and results.has_expired(record, app.clock()):
        await settle(app, player.id)
        async with app.db.read() as connection:
            record = await games.get(connection, record.id)
    return Seat(player, record)


async def open_games(app: App, player_id: int) -> list[GameRecord]:
    """The games still in play, the most recent first."""
    async with app.db.read() as connection:
        found = await games.unfinished(connection, player_id)
    return [record for record in found if not results.has_expired(record, app.clock())]


async def settle(app: App, player_id: int) -> None:
    """Count as lost any daily whose board closed on it."""
    now = app.clock()

    async def expired(connection: Connection) -> list[GameRecord]:
        found = await games.unfinished(connection, player_id)
        return [record for record in found if results.has_expired(record, now)]

    async with app.db.read() as connection:
        if not await expired(connection):
            return
    async with app.db.transaction() as connection:
        await players.lock(connection, player_id)
        for record in await expired(connection):
            await results.expire(connection, record, now)


async def change(app: App, player_id: int, edit: Callable[[Player], Player]) -> Player:
    async with app.db.transaction() as connection:
        before = await players.lock(connection, player_id)
        player = edit(before)
        await players.save(connection, player)
        if player.hidden != before.hidden:
            await standings.relist(connection, player_id)
    return player


async def make_current(app: App, player: Player, record: GameRecord) -> None:
    if player.game_id != record.id and not record.outcome:
        await change(app, player.id, lambda player: replace(player, game_id=record.id))


async def _arrive(app: App, visitor: Visitor, game_id: int | None) -> players.Arrival:
    async with app.db.read() as connection:
        found = await players.arrival(connection, visitor, game_id)
    nick = visitor.nick if visitor.guild_id else None
    if found and (found.player.name, found.nick) == (visitor.name, nick):
        return found
    async with app.db.transaction() as connection:
        await players.register(connection, visitor)
        if visitor.guild_id and (found is None or found.nick is None):
            if await tombstones.lift(connection, visitor.id, visitor.guild_id):
                await players.set_removed(connection, visitor.id, visitor.guild_id, True)
            await standings.relist(connection, visitor.id, only=visitor.guild_id)
        found = await players.arrival(connection, visitor, game_id)
    if found is None:
        raise Conflict
    return found
