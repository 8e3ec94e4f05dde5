"""A player arriving: who they are, what they prefer, and the games that they have in play."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace

from bot.domain.errors import Conflict
from bot.domain.game_record import GameRecord
from bot.domain.records import Kind, Player, Tip, Visitor
from bot.services.app import App
from bot.services.game import endings
from bot.services.social import live_cards
from bot.storage import games, players, standings, tombstones
from bot.storage.database import Connection


async def find(app: App, visitor: Visitor) -> Player | None:
    """The visitor as a player, if they are one. Nothing is stored about anyone else."""
    found = await _arrive(app, visitor, None, enrol=False)
    return found.player if found else None


async def enrol(app: App, visitor: Visitor) -> Player:
    """The visitor as a player, stored now if they are new."""
    found = await _arrive(app, visitor, None, enrol=visitor.may_enrol)
    if found is None:  # They deleted their data just then.
        raise Conflict
    return found.player


async def find_with_game(
    app: App, visitor: Visitor, game_id: int | None = None
) -> tuple[Player | None, GameRecord | None]:
    """As `find`, with the game named, whoever it belongs to, or else their current one."""
    found = await _arrive(app, visitor, game_id, enrol=False)
    if found is None:
        return None, await _load(app, game_id) if game_id else None
    record = None if found.game_row is None else games.from_row(found.game_row)
    if record and record.player_id == visitor.id and endings.has_expired(record, app.clock()):
        await settle(app, visitor.id)
        record = await _load(app, record.id)
    return found.player, record


async def open_games(app: App, player_id: int) -> list[GameRecord]:
    """The games still in play, the most recently played first."""
    async with app.db.read() as connection:
        found = await games.unfinished(connection, player_id)
    return [record for record in found if not endings.has_expired(record, app.clock())]


async def game_to_resume(app: App, player_id: int) -> GameRecord | None:
    """The game to go back to when the current one has ended. Old practice games stay away."""
    waiting = await open_games(app, player_id)
    return next((record for record in waiting if record.kind is not Kind.PRACTICE), None)


async def settle(app: App, player_id: int) -> None:
    """End any of the player's games whose time has run out."""
    now = app.clock()

    async def expired(connection: Connection) -> list[GameRecord]:
        found = await games.unfinished(connection, player_id)
        return [record for record in found if endings.has_expired(record, now)]

    async with app.db.read() as connection:
        if not await expired(connection):
            return
    async with app.db.transaction() as connection:
        await players.lock(connection, player_id)
        for record in await expired(connection):
            await endings.expire(connection, record, now)


async def change(app: App, player_id: int, edit: Callable[[Player], Player]) -> Player:
    """Store `edit` of the player as they now are, so that no other change is lost."""
    async with app.db.transaction() as connection:
        before = await players.lock(connection, player_id)
        player = edit(before)
        await players.save(connection, player)
        if player.hidden != before.hidden:
            await standings.relist(connection, player_id)
            await live_cards.note_player_changed(connection, player_id)
    return player


async def note_tips_given(app: App, player: Player, tips: Tip) -> None:
    """It takes no lock, as a lost race only gives a tip twice."""
    async with app.db.write() as connection:
        await players.set_tips_due(connection, player.id, player.tips_due & ~tips)


async def make_current(app: App, player: Player, record: GameRecord) -> None:
    """Have slash commands act on `record`, unless it is over."""
    if player.game_id != record.id and not record.outcome:
        await change(app, player.id, lambda player: replace(player, game_id=record.id))


async def _load(app: App, game_id: int) -> GameRecord | None:
    async with app.db.read() as connection:
        return await games.get(connection, game_id)


async def _arrive(
    app: App, visitor: Visitor, game_id: int | None, *, enrol: bool
) -> players.Arrival | None:
    """Load the player, bringing their names and their membership of this server up to date."""
    async with app.db.look_up() as connection:
        found = await players.arrival(connection, visitor, game_id)
    nick = visitor.nick if visitor.guild_id else None
    if found is None and not enrol:
        return None
    if found and (found.player.name, found.nick) == (visitor.name, nick):
        return found
    async with app.db.transaction() as connection:
        if not enrol and await players.lock_if_stored(connection, visitor.id) is None:
            return None
        await players.register(connection, visitor)
        new_in_server = found is None or found.nick is None
        if visitor.guild_id and new_in_server:
            if await tombstones.lift(connection, visitor.id, visitor.guild_id):
                await players.set_removed(connection, visitor.id, visitor.guild_id, True)
            await standings.relist(connection, visitor.id, only=visitor.guild_id)
            if found:
                await live_cards.note_player_changed(connection, visitor.id)
        return await players.arrival(connection, visitor, game_id)
