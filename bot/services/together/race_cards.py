"""How a race stands."""

from __future__ import annotations

from bot.domain.game_record import GameRecord
from bot.domain.race_card import RaceCard, Runner
from bot.domain.races import LONGEST_RACE, Phase, Progress, Race
from bot.services.app import App
from bot.services.together import race_endings
from bot.storage import names, races

_SECONDS_FRESH = 3


async def read(app: App, race_id: int) -> RaceCard | None:
    """None once the race has been deleted. One whose time has run out is settled first."""
    now = app.clock()
    async with app.db.read() as connection:
        race = await races.get(connection, race_id)
    if race and race.phase(now) is Phase.OVER and not race.is_settled:
        race = await race_endings.settle(app, race_id)
    if race is None:
        return None
    async with app.db.read() as connection:
        ids = [racer.player_id for racer in await races.racers_in(connection, race_id)]
        listed = await names.listed(connection, ids, race.guild_id)
        played = {game.player_id: game for game in await races.games_in(connection, race_id)}
    runners = [_runner(each, listed.get(each), played.get(each)) for each in ids]
    if race.coach:
        runners.append(_coach(race, runners, now))
    phase, ends_by = race.phase(now), race.closes_at
    if phase in (Phase.RUNNING, Phase.OVER):
        runners.sort(key=_place)
    if race.coach and race.starts_at:  # When the coach will be home is for the race to show.
        ends_by = race.starts_at + LONGEST_RACE
    card = RaceCard(
        race.id, race.draw, race.level, race.language, phase, runners, race.starts_at, ends_by, now
    )
    _remember(app, card)
    return card


async def recent(app: App, race_id: int) -> RaceCard | None:
    """As `read`, but it may be a few seconds old. It is for the line on every racer's board."""
    card = app.race_cards.get(race_id)
    if card and card.phase is Phase.RUNNING and app.clock() - card.read_at < _SECONDS_FRESH:
        return card
    return await read(app, race_id)


def _remember(app: App, card: RaceCard) -> None:
    kept = app.race_cards
    kept.pop(card.id, None)
    kept[card.id] = card
    while card.read_at - (oldest := next(iter(kept.values()))).read_at > _SECONDS_FRESH:
        del kept[oldest.id]


def _runner(player_id: int, name: str | None, game: GameRecord | None) -> Runner:
    if game is None:
        return Runner(player_id, name, Progress(), 0)
    progress = race_endings.progress_of(game.board)
    seconds = game.seconds if game.won else game.acted_at - game.started_at
    has_stopped = game.outcome is not None and game.finished_at != game.secret_until
    return Runner(player_id, name, progress, seconds, has_stopped or game.won)


def _coach(race: Race, people: list[Runner], now: float) -> Runner:
    """Unless it has been beaten, it plays its game out once the race is over."""
    seconds = now - (race.starts_at or now)
    if race.is_settled:
        seconds = next((each.seconds for each in people if each.is_home), LONGEST_RACE)
    progress = race.coach_after(seconds)
    is_home = progress.home == 52
    return Runner(None, None, progress, (is_home and race.coach_seconds) or seconds, is_home)


def _place(runner: Runner) -> tuple[float, ...]:
    """Most cards home, then fewest face down, then whoever got there first."""
    return -runner.progress.home, runner.progress.face_down, runner.seconds
