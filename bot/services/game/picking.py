"""Choosing a deal that suits a player's options."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial

from bot.domain.errors import Refusal
from bot.domain.records import Options
from bot.runtime.searching import Searcher
from bot.runtime.solving import Lane
from bot.services.app import App
from engine import Board, Deal, Rules
from engine.game import Game
from engine.messages import Code, later
from engine.play.rules_of_thumb import ranked_hints
from engine.rules import Difficulty

_FAIR_WIN_RATES = {(1, 0): 0.95, (1, 3): 0.75, (1, 1): 0.15, (3, 0): 0.4, (3, 3): 0.2, (3, 1): 0.03}
"""By draw and passes, how often the simulated player must win a deal for it to be dealt by default.

Each is within the easy grade, and is as high as it can be while such deals are quick to find.
"""
_SECONDS_A_DEAL = 0.03
"""Another deal is cheaper than a long think about this one."""
_SECONDS_IN_ALL = 30
_SECONDS_UNAIDED = 1


class PickRefusal(Code):
    NOT_FOUND = later("I could not find such a deal in time. Try again, or with other options.")


@dataclass(frozen=True, slots=True)
class Pick:
    number: int
    proved: bool = False
    difficulty: Difficulty | None = None


async def choose(app: App, player_id: int, options: Options) -> Pick:
    """Both halves of a double press get the same deal."""
    if not options.winnable:
        return Pick(app.new_number())
    rules, difficulty = options.rules, options.difficulty
    job = partial(_pick, app, rules, difficulty)
    unaided = None if difficulty else partial(_pick_unaided, app, rules)
    return await app.solver.run(Lane.DEALS, player_id, job, options, meanwhile=unaided)


def pick_by_win_rate(
    app: App, solver: Searcher, rules: Rules, least: float, most: float = 1
) -> int:
    """A deal that is proved winnable, and that the simulated player wins this often. Blocks."""
    for number, board in _deals(app, rules, solver.now):
        rate = solver.win_rate(board, least)
        if least <= rate <= most and solver.solve(board, _SECONDS_A_DEAL).moves:
            return number
    raise Refusal(PickRefusal.NOT_FOUND())


def _pick(app: App, rules: Rules, difficulty: Difficulty | None, solver: Searcher) -> Pick:
    if difficulty in (None, Difficulty.EASY):
        number = pick_by_win_rate(app, solver, rules, _FAIR_WIN_RATES[rules.draw, rules.passes])
        return Pick(number, True, Difficulty.EASY)
    for number, board in _deals(app, rules, solver.now):
        if solver.solve(board, _SECONDS_A_DEAL).moves and solver.grade(board) == difficulty:
            return Pick(number, True, difficulty)
    raise Refusal(PickRefusal.NOT_FOUND())


def _deals(
    app: App, rules: Rules, now: Callable[[], float], seconds: float = _SECONDS_IN_ALL
) -> Iterator[tuple[int, Board]]:
    deadline = now() + seconds
    while now() < deadline:
        number = app.new_number()
        yield number, Board.deal(Deal.numbered(number), rules)


def _pick_unaided(app: App, rules: Rules, now: Callable[[], float]) -> Pick | None:
    """While the solver compiles: a deal that the rules of thumb win is winnable, and fair too."""
    for number, board in _deals(app, rules, now, _SECONDS_UNAIDED):
        game = Game(board)
        while game.moves < 500 and (hints := ranked_hints(game.board, game.brought_down())):
            game = game.play(hints[:1])
        if game.board.won:
            return Pick(number, proved=True)
    return None
