"""Choosing deals and starting games on them."""

from __future__ import annotations

import time
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

from bot.errors import Conflict, Refusal
from bot.model import Kind, Match, Options, Player
from bot.services import results
from bot.services.app import App
from bot.services.days import first_open_day
from bot.storage import dailies, games, players
from bot.storage.database import Connection
from engine import Board, Deal, Rules
from engine.game import Game
from engine.hints import ranked_hints
from engine.rules import Difficulty

_SECONDS_A_DEAL = 0.03
"""Another deal is cheaper than a long think about this one."""
_SECONDS_IN_ALL = 30
_SECONDS_UNAIDED = 1


@dataclass(frozen=True, slots=True)
class Pick:
    number: int
    proved: bool = False
    difficulty: Difficulty | None = None


class GameInProgress(Exception):
    """Dealing would give up this game, and the player has yet to agree."""

    def __init__(self, match: Match) -> None:
        self.match = match


async def new_game(
    app: App,
    player: Player,
    options: Options,
    number: int | None = None,
    give_up: int | None = None,
) -> tuple[Match, Match | None]:
    """Deal, and return the new game with the one that it ended, if any.

    A game with moves in it is dealt over only if `give_up` is its id.
    """
    if options.difficulty and (number or not options.winnable):
        other = "a deal number" if number else "winnable: False"
        raise Refusal(f"Difficulty chooses among winnable deals, so it cannot go with {other}.")
    async with app.db.read() as connection:
        await _game_to_end(connection, player.id, give_up)
        if number and number in await dailies.numbers_from(connection, first_open_day(app.clock())):
            raise Refusal("That deal is kept for a daily, and can be dealt once its board closes.")
    pick = Pick(number) if number else await _choose(app, player.id, options)
    kind = Kind.NUMBERED if number else Kind.CASUAL
    facts = {"proved": pick.proved, "difficulty": pick.difficulty, "private": options.private}
    match = fresh(app, player.id, kind, pick.number, options.rules, **facts)
    async with app.db.transaction() as connection:
        player = await players.lock(connection, player.id)
        if old := await _game_to_end(connection, player.id, give_up):
            old = await results.finish(connection, old, app.clock())
            if not old.touched:
                await games.discard(connection, old)
        elif give_up:
            raise Conflict
        await seat_at(connection, replace(player, options=options), match)
    return match, old


def fresh(app: App, player_id: int, kind: Kind, number: int, rules: Rules, **facts: Any) -> Match:
    game, now = Game(Board.deal(Deal.numbered(number), rules)), app.clock()
    return Match(app.new_number(), player_id, kind, number, game, now, now, **facts)


async def seat_at(connection: Connection, player: Player, match: Match) -> None:
    """Store a new game as the current one. The caller holds the player's lock."""
    await games.add(connection, match)
    await players.save(connection, replace(player, game_id=match.id))


async def start_practice(app: App, match: Match) -> Match:
    """Begin an unranked game. It ends any earlier one, and leaves other games waiting."""
    async with app.db.transaction() as connection:
        player = await players.lock(connection, match.player_id)
        for other in await games.unfinished(connection, player.id):
            if other.kind is Kind.PRACTICE:
                await results.finish(connection, other, app.clock())
        await seat_at(connection, player, match)
    return match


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


async def _game_to_end(connection: Connection, player_id: int, give_up: int | None) -> Match | None:
    """The casual game in play. A daily, challenge or practice game is not dealt over: it waits."""
    for match in await games.unfinished(connection, player_id):
        if match.kind in (Kind.CASUAL, Kind.NUMBERED):
            if match.touched and match.id != give_up:
                raise GameInProgress(match)
            return match
    return None
