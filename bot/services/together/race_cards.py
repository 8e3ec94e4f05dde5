"""How a race stands."""

from __future__ import annotations

from bot.domain.race_card import RaceCard, Runner
from bot.domain.races import LONGEST_RACE, Phase, Race
from bot.services.app import App
from bot.services.together import race_endings
from bot.storage import races

_SECONDS_FRESH = 4
"""Longer than the publisher takes between its own reads, so that a move seldom needs one."""


async def read(app: App, race_id: int) -> RaceCard | None:
    """None once the race has been deleted. One whose time has run out is settled first."""
    now = app.clock()
    async with app.db.read() as connection:
        race = await races.get(connection, race_id)
        runners = await races.runners_in(connection, race) if race else []
    if race is None:
        return None
    if race.phase(now) is Phase.OVER and not race.is_settled:
        await race_endings.settle(app, race_id, now)
        return await read(app, race_id)
    runners += [Runner(0, None, *how_far, has_stopped=True) for how_far in race.departed]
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
