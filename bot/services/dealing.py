"""Choosing deals and starting games on them."""

from __future__ import annotations

import time
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

from bot.domain.days import first_open_day
from bot.domain.errors import Conflict, Refusal
from bot.domain.records import GameRecord, Kind, Options, Player
from bot.services import results
from bot.services.app import App
from bot.storage import challenges, dailies, games, players, tombstones
from bot.storage.database import Connection
from engine import Board, Deal, Rules
from engine.game import Game
from engine.hints import ranked_hints
from engine.rules import Difficulty

_SECONDS_A_DEAL = 0.03
"""Another deal is cheaper than a long think about this one."""
_SECONDS_IN_ALL = 30
_SECONDS_UNAIDED = 1
_MOST_PRACTICE = 5


@dataclass(frozen=True, slots=True)
class Pick:
    number: int
    proved: bool = False
    difficulty: Difficulty | None = None


class GameInProgress(Exception):
    """Dealing would give up this game, and the player has yet to agree."""

    def __init__(self, record: GameRecord) -> None:
        self.record = record


async def new_game(
    app: App,
    player: Player,
    options: Options,
    number: int | None = None,
    give_up: int | None = None,
) -> tuple[GameRecord, GameRecord | None]:
    """Deal, and return the new game with the one that it ended, if any.

    A game with moves in it is dealt over only if `give_up` is its id.
    """
    if options.difficulty and (number or not options.winnable):
        other = "a deal number" if number else "winnable: False"
        raise Refusal(f"Difficulty chooses among winnable deals, so it cannot go with {other}.")
    async with app.db.read() as connection:
        await _game_to_end(connection, player.id, give_up)
        if number:
            await _check_free(connection, number, app.clock())
    pick = Pick(number) if number else await _choose(app, player.id, options)
    kind = Kind.NUMBERED if number else Kind.CASUAL
    facts = {"proved": pick.proved, "difficulty": pick.difficulty, "private": options.private}
    record = fresh(app, player.id, kind, pick.number, options.rules, **facts)
    async with app.db.transaction() as connection:
        player = await players.lock(connection, player.id)
        if old := await _game_to_end(connection, player.id, give_up):
            old = await results.finish(connection, old, app.clock())
            if not old.touched:
                await games.discard(connection, old)
        elif give_up:
            raise Conflict
        await seat_at(connection, replace(player, options=options), record)
        await results.take_stake(connection, record)
    return record, old


def fresh(
    app: App, player_id: int, kind: Kind, number: int, rules: Rules, **facts: Any
) -> GameRecord:
    game, now = Game(Board.deal(Deal.numbered(number), rules)), app.clock()
    return GameRecord(app.new_number(), player_id, kind, number, game, now, now, **facts)


async def seat_at(connection: Connection, player: Player, record: GameRecord) -> None:
    """Store a new game as the current one. The caller holds the player's lock."""
    await games.add(connection, record)
    await players.save(connection, replace(player, game_id=record.id))


async def start_practice(app: App, record: GameRecord) -> GameRecord:
    """Begin an unranked game. Other games wait, but only the latest few of this kind."""
    async with app.db.transaction() as connection:
        player = await players.lock(connection, record.player_id)
        waiting = await games.unfinished(connection, player.id)
        for old in [game for game in waiting if game.kind is Kind.PRACTICE][_MOST_PRACTICE - 1 :]:
            await games.discard(connection, old)
        await seat_at(connection, player, record)
    return record


async def check_unseen(connection: Connection, player_id: int, number: int) -> None:
    if await tombstones.exists(connection, player_id, number):
        raise Refusal("You had your one attempt at this deal before you deleted your data.")


def pick_winnable(app: App, rules: Rules, difficulty: Difficulty | None) -> Pick:
    """Blocks: call it from a lane, with the solver ready."""
    deadline = time.monotonic() + _SECONDS_IN_ALL
    while time.monotonic() < deadline:
        number = app.new_number()
        board = Board.deal(Deal.numbered(number), rules)
        if app.solver.solve(board, _SECONDS_A_DEAL).moves:
            grade = app.solver.grade(board)
            if difficulty in (None, grade):
                return Pick(number, True, grade)
    raise Refusal("I could not find such a deal in time. Try again, or with other options.")


async def _choose(app: App, player_id: int, options: Options) -> Pick:
    if not options.winnable:
        return Pick(app.new_number())
    if not app.solver.ready and not options.difficulty:
        pick = await app.deals.run(player_id, partial(_pick_unaided, app, options.rules))
        if pick:
            return pick
    await app.solver.wait()
    job = partial(pick_winnable, app, options.rules, options.difficulty)
    return await app.deals.run(player_id, job)


def _pick_unaided(app: App, rules: Rules) -> Pick | None:
    """While the solver compiles: a deal that the ranked hints win is proved winnable too."""
    deadline = time.monotonic() + _SECONDS_UNAIDED
    while time.monotonic() < deadline:
        number = app.new_number()
        game = Game(Board.deal(Deal.numbered(number), rules))
        while game.moves < 500 and (hints := ranked_hints(game.board, game.brought_down())):
            game = game.play(hints[:1])
        if game.board.won:
            return Pick(number, proved=True)
    return None


async def _check_free(connection: Connection, number: int, now: float) -> None:
    if number in await dailies.numbers_from(connection, first_open_day(now)):
        raise Refusal("That deal is kept for a daily, and can be dealt once its board closes.")
    for challenge in await challenges.open_on(connection, number, now):
        # A number that a player chose stays free, or anyone could take deal 1 from everyone.
        source = await games.get(connection, challenge.game_id)
        if source and source.kind is not Kind.NUMBERED:
            raise Refusal("That deal is in an open challenge. Play it from the challenge's card.")


async def _game_to_end(
    connection: Connection, player_id: int, give_up: int | None
) -> GameRecord | None:
    """The casual game in play. A daily, challenge or practice game is not dealt over: it waits."""
    for record in await games.unfinished(connection, player_id):
        if record.kind in (Kind.CASUAL, Kind.NUMBERED):
            if record.touched and record.id != give_up:
                raise GameInProgress(record)
            return record
    return None
