"""How a race ends. Its places follow from its games, which are all ended under the race's lock."""

from __future__ import annotations

from dataclasses import replace

from bot.domain.errors import Conflict
from bot.domain.game_record import GameRecord
from bot.domain.live_cards import CardKind
from bot.domain.races import SECONDS_AFTER_A_WIN, Phase, Race
from bot.services.app import App
from bot.services.game import endings
from bot.storage import games, live_cards, players, races
from bot.storage.database import Connection

_A_MOMENT = 0.001


async def finish(app: App, record: GameRecord, now: float) -> GameRecord:
    """End a game that has just got home or been resigned, and the race too if that decides it."""
    assert record.race_id
    async with app.db.transaction("endings") as connection:
        await players.lock(connection, record.player_id)
        race = await races.lock(connection, record.race_id)
        if race is None:  # Its server's data was deleted.
            return await endings.finish(connection, record, now)
        if race.is_settled:
            raise Conflict
        stopped = [game for game in await races.games_in(connection, race.id) if game.outcome]
        # Whoever gets the lock first is home first, whatever the clock of another process says.
        behind = (game.seconds + _A_MOMENT for game in stopped if game.won)
        record = replace(record, seconds=max([record.seconds, *behind]))
        record = await endings.finish(connection, record, now)
        still_playing = len(await races.racers_in(connection, race.id)) - len(stopped) - 1
        has_a_winner = any(game.won for game in (record, *stopped))
        has_a_winner |= any(progress.home == 52 for progress, _ in race.departed)
        if still_playing <= (1 if has_a_winner else 0):
            # Just after `now`, so that this game does not seem to have run out of time.
            race = await _settle(connection, race, min(now + _A_MOMENT, race.closes_at))
        elif has_a_winner:
            race = replace(race, closes_at=min(race.closes_at, now + SECONDS_AFTER_A_WIN))
            await races.save(connection, race)
            await races.close_games_at(connection, race.id, race.closes_at)
        await live_cards.mark_behind(connection, CardKind.RACE, [race.id])
    app.race_cards.pop(race.id, None)
    return replace(record, secret_until=race.closes_at)


async def settle(app: App, race_id: int, now: float) -> None:
    """End a race whose time has run out. Any number of callers may try."""
    async with app.db.transaction("endings") as connection:
        race = await races.lock(connection, race_id)
        if race and not race.is_settled and race.phase(now) is Phase.OVER:
            await _settle(connection, race, race.closes_at)


async def _settle(connection: Connection, race: Race, at: float) -> Race:
    race = replace(race, closes_at=at, is_settled=True)
    await races.save(connection, race)
    await races.close_games_at(connection, race.id, at)
    for game in await races.games_in(connection, race.id):
        if not game.outcome:
            await games.save(connection, endings.closed(game))
    return race
