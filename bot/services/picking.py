"""Choosing a deal that suits a player's options."""

from __future__ import annotations

import time
from dataclasses import dataclass
from functools import partial

from bot.domain.errors import Refusal
from bot.domain.records import Options
from bot.services.app import App
from engine import Board, Deal, Rules
from engine.game import Game
from engine.hints import ranked_hints
from engine.messages import Code, later
from engine.rules import Difficulty

_SECONDS_A_DEAL = 0.03
"""Another deal is cheaper than a long think about this one."""
_SECONDS_IN_ALL = 30
_SECONDS_UNAIDED = 1


class Why(Code):
    NOT_FOUND = later("I could not find such a deal in time. Try again, or with other options.")


@dataclass(frozen=True, slots=True)
class Pick:
    number: int
    proved: bool = False
    difficulty: Difficulty | None = None


def pick_winnable(app: App, rules: Rules, difficulty: Difficulty | None) -> Pick:
    """Blocks: call it from a worker, with the solver ready."""
    deadline = time.monotonic() + _SECONDS_IN_ALL
    while time.monotonic() < deadline:
        number = app.new_number()
        board = Board.deal(Deal.numbered(number), rules)
        if app.solver.solve(board, _SECONDS_A_DEAL).moves:
            grade = app.solver.grade(board)
            if difficulty in (None, grade):
                return Pick(number, True, grade)
    raise Refusal(Why.NOT_FOUND())


async def choose(app: App, player_id: int, options: Options) -> Pick:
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
