"""A racer's game. Each is dealt when it is first asked for, and all are timed from the start."""

from __future__ import annotations

from dataclasses import replace

from bot.domain.game_record import GameRecord
from bot.domain.game_view import GameView
from bot.domain.races import Phase, Race, Racer
from bot.domain.records import Kind, Player
from bot.services.app import App
from bot.services.game import dealing
from bot.services.game.dealing import DealResult
from bot.services.together import lobbies, race_cards
from bot.storage import names, players, races
from engine import Rules


async def enter(app: App, player_id: int, race_id: int) -> DealResult | None:
    """The player's game, as their current one if it is in play. None if they have none there."""
    async with app.db.transaction() as connection:
        player = await players.lock_if_stored(connection, player_id)
        race, now = await races.lock(connection, race_id), app.clock()
        if player is None or race is None:
            return None
        if record := await races.game_of(connection, race_id, player_id):
            if not record.outcome and player.game_id != record.id:
                await players.save(connection, player := replace(player, game_id=record.id))
            return DealResult(player, GameView.of(record, now))
        ids = [racer.player_id for racer in await races.racers_in(connection, race_id)]
        if race.phase(now) is not Phase.RUNNING or player_id not in ids:
            return None
        record = _fresh(app, player_id, race)
        player = await dealing.store_as_current(connection, player, record)
    return DealResult(player, GameView.of(record, now), dealt=True)


async def awaited(app: App, player_id: int) -> int | None:
    """The race that the player has joined, until they make a move in it."""
    async with app.db.read() as connection:
        race_id = await lobbies.race_of(connection, player_id, app.clock())
        game = await races.game_of(connection, race_id, player_id) if race_id else None
    return None if game and game.touched else race_id


async def enter_if_begun(app: App, player_id: int) -> None:
    """Make the awaited race's game the current one, if it has started."""
    race_id = await awaited(app, player_id)
    card = await race_cards.recent(app, race_id) if race_id else None
    if card and card.phase is Phase.RUNNING:
        await enter(app, player_id, card.id)


async def go_back(app: App, player_id: int) -> DealResult | None:
    """To the race that the player is still playing in, whatever they have opened since."""
    async with app.db.read() as connection:
        race_id = await lobbies.race_of(connection, player_id, app.clock())
    return await enter(app, player_id, race_id) if race_id else None


async def racer(app: App, player_id: int, race_id: int) -> tuple[Player, Racer, str] | None:
    """Their settings, their entry and their name there. None if they are not in the race."""
    async with app.db.read() as connection:
        player, race = (
            await players.get(connection, player_id),
            await races.get(connection, race_id),
        )
        entries = await races.racers_in(connection, race_id)
        entry = next((each for each in entries if each.player_id == player_id), None)
        if not (player and race and entry):
            return None
        nick = await names.in_server(connection, player_id, race.guild_id)
    return player, entry, nick or player.name


def _fresh(app: App, player_id: int, race: Race) -> GameRecord:
    assert race.starts_at
    record = dealing.fresh(
        app,
        player_id,
        Kind.RACE,
        race.number,
        Rules(race.draw),
        proved=True,
        level=race.level,
        private=True,
        race_id=race.id,
        secret_until=race.closes_at,
    )
    return replace(record, started_at=race.starts_at, acted_at=race.starts_at)
