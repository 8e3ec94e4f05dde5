"""Gathering for a race: opening one, joining, leaving, and setting its start."""

from __future__ import annotations

from dataclasses import replace
from functools import partial

from bot.domain.channels import player_id_of
from bot.domain.errors import Conflict, Refusal
from bot.domain.live_cards import CardKind
from bot.domain.races import (
    COUNTDOWN,
    LONGEST_RACE,
    MOST_RACERS,
    SECONDS_ALONE,
    SECONDS_TO_GATHER,
    Phase,
    Progress,
    Race,
    Racer,
)
from bot.domain.records import Options, Visitor
from bot.runtime.searching import Searcher
from bot.runtime.solving import Lane
from bot.services.account import visitors
from bot.services.app import App
from bot.services.game import picking
from bot.services.social import servers
from bot.storage import live_cards, players, races
from bot.storage.database import Connection
from engine import Board, Deal, Rules
from engine.messages import Code, later


class RaceRefusal(Code):
    OVER = later("That race is over. /solitaire race opens another.")
    BEGUN = later("That race has already begun.")
    FULL = later("That race is full. Once it has begun, /solitaire race opens another.")
    IN_ANOTHER = later("You are in another race. Finish it, resign or leave it first.")
    NOT_IN_IT = later("You are not in that race.")
    NOT_THE_HOST = later("Only the host can start the race early.")
    ALONE = later("Nobody else has joined yet.")
    NOT_ALONE = later("Somebody has joined, so the coach sits this one out.")


class InAnotherRace(Refusal):
    def __init__(self, race_id: int) -> None:
        super().__init__(RaceRefusal.IN_ANOTHER())
        self.race_id = race_id


async def open_or_join(
    app: App, visitor: Visitor, locale: str, draw: int, level: int, language: str
) -> tuple[int, bool]:
    """Join the race that is gathering in the channel, or else a new one.

    Returns its id, and whether it is new.
    """
    channel_id = await servers.check_others_can_play(app, visitor)
    await visitors.enrol(app, visitor)
    async with app.db.read() as connection:
        latest = await races.latest_in(connection, channel_id)
    if latest and latest.phase(app.clock()) is Phase.GATHERING:
        await join(app, visitor, locale, latest.id)
        return latest.id, False
    # In the channel's name, so that all who press Rematch share one search.
    pick = await picking.choose(app, player_id_of(channel_id), Options(Rules(draw)), level)
    now = app.clock()
    new = Race(
        app.new_number(),
        visitor.guild_id,
        pick.number,
        draw,
        level,
        language,
        now,
        now + SECONDS_ALONE,
    )
    async with app.db.transaction() as connection:
        await players.lock(connection, visitor.id)
        await races.add_unless_one_is_gathering(connection, new, channel_id)
        if (race := await races.latest_in(connection, channel_id)) is None:
            raise Conflict
        await _join(connection, Racer(visitor.id, race.id, app.clock(), locale))
    return race.id, race.id == new.id


async def join(app: App, visitor: Visitor, locale: str, race_id: int) -> None:
    """Does nothing for somebody who is in the race already, whatever its phase."""
    await servers.check_others_can_play(app, visitor)
    await visitors.enrol(app, visitor)
    async with app.db.transaction() as connection:
        await players.lock(connection, visitor.id)
        await _join(connection, Racer(visitor.id, race_id, app.clock(), locale))


async def leave(app: App, player_id: int, race_id: int) -> None:
    async with app.db.transaction() as connection:
        race = _gathering(await races.lock(connection, race_id), app.clock())
        await _leave(connection, race, player_id, app.clock())


async def withdraw(connection: Connection, player_id: int, now: float) -> None:
    """For a player who is being deleted, and whose lock the caller holds.

    Once a race has begun, their figures stay in it as nobody's, so that no place changes.
    """
    for race_id in sorted(await races.open_ids_of(connection, player_id, now=0)):
        race = await races.lock(connection, race_id)
        if race and race.phase(now) is Phase.GATHERING:
            await _leave(connection, race, player_id, now)
        elif race and race.starts_at:
            runners = await races.runners_in(connection, race)
            own = [(each.progress, each.seconds) for each in runners if each.player_id == player_id]
            await races.save(connection, replace(race, departed=(*race.departed, *own)))


async def start(app: App, player_id: int, race_id: int, *, with_coach: bool = False) -> None:
    """Begin the countdown, unless it is further on already."""
    async with app.db.read() as connection:
        race = _gathering(await races.get(connection, race_id), app.clock())
        await _check_may_start(connection, race, player_id, with_coach=with_coach)
    coach: tuple[Progress, ...] = ()
    if with_coach:
        job = partial(_coachs_run, race)
        coach = await app.solver.run(Lane.DEALS, player_id, job, ("race", race_id))
    async with app.db.transaction() as connection:
        now = app.clock()
        race = _gathering(await races.lock(connection, race_id), now)
        await _check_may_start(connection, race, player_id, with_coach=with_coach)
        if race.starts_at is None or race.starts_at > now + COUNTDOWN:
            await _changed(connection, race, _starting(replace(race, coach=coach), now + COUNTDOWN))


async def race_of(connection: Connection, player_id: int, now: float) -> int | None:
    """The race that the player is waiting for, or still playing in."""
    for race_id in await races.open_ids_of(connection, player_id, now):
        game = await races.game_of(connection, race_id, player_id)
        if game is None or not game.outcome:
            return race_id
    return None


async def _join(connection: Connection, racer: Racer) -> None:
    race, now = await races.lock(connection, racer.race_id), racer.joined_at
    others = await races.racers_in(connection, racer.race_id)
    if any(other.player_id == racer.player_id for other in others):
        return
    race = _gathering(race, now)
    if len(others) >= MOST_RACERS:
        raise Refusal(RaceRefusal.FULL())
    if another := await race_of(connection, racer.player_id, now):
        raise InAnotherRace(another)
    await races.add_racer(connection, racer)
    # A person is better company than the coach, even in the countdown.
    with_company = _starting(replace(race, coach=()), race.starts_at or now + SECONDS_TO_GATHER)
    await _changed(connection, race, with_company if others else race)


async def _leave(connection: Connection, race: Race, player_id: int, now: float) -> None:
    if all(racer.player_id != player_id for racer in await races.racers_in(connection, race.id)):
        raise Refusal(RaceRefusal.NOT_IN_IT())
    await races.remove_racer(connection, race.id, player_id)
    left = len(await races.racers_in(connection, race.id))
    # Whoever is left alone late gets a little longer, but only once: the card's token runs out.
    usual_end = race.opened_at + SECONDS_ALONE
    closes_at = max(usual_end, min(now, usual_end) + SECONDS_TO_GATHER) if left else now
    waiting = replace(race, starts_at=None, closes_at=closes_at, coach=())
    await _changed(connection, race, waiting if left < 2 else race)


async def _check_may_start(
    connection: Connection, race: Race, player_id: int, *, with_coach: bool
) -> None:
    racers = await races.racers_in(connection, race.id)
    if not racers or racers[0].player_id != player_id:
        raise Refusal(RaceRefusal.NOT_THE_HOST())
    if with_coach and len(racers) > 1:
        raise Refusal(RaceRefusal.NOT_ALONE())
    if not with_coach and len(racers) < 2:
        raise Refusal(RaceRefusal.ALONE())


def _gathering(race: Race | None, now: float) -> Race:
    if race and race.phase(now) is Phase.GATHERING:
        return race
    is_running = race and race.phase(now) is Phase.RUNNING
    raise Refusal(RaceRefusal.BEGUN() if is_running else RaceRefusal.OVER())


def _starting(race: Race, at: float) -> Race:
    lasts = min(race.coach_seconds or LONGEST_RACE, LONGEST_RACE)
    return replace(race, starts_at=at, closes_at=at + lasts)


async def _changed(connection: Connection, before: Race, after: Race) -> None:
    """For any change to who is in a race, or to when it starts."""
    await live_cards.mark_behind(connection, CardKind.RACE, [after.id])
    if after != before:
        await races.save(connection, after)
        await live_cards.mark_behind(connection, CardKind.RACERS_BOARD, [after.id])


def _coachs_run(race: Race, solver: Searcher) -> tuple[Progress, ...]:
    """The whole of its game is played now, and shown a move at a time as the race goes on."""
    board, run = Board.deal(Deal.numbered(race.number), Rules(race.draw)), []
    for move in solver.coach_plays(board).moves:
        board = board.play(move)
        run.append(Progress.of(board))
    return tuple(run) or (Progress(),)
