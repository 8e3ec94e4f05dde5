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
from engine.levels import BANDS, LEVELS, band_of
from engine.messages import Code, later
from engine.play.rules_of_thumb import ranked_hints
from engine.rules import Difficulty

_FAIR_WIN_RATES = {(1, 3): 0.75, (1, 1): 0.15, (3, 3): 0.2, (3, 1): 0.03}
"""By draw and limit on passes, how often the simulated player must win a default deal.

Each is within the easy grade, and is as high as it can be while such deals are quick to find.
"""
_STEADY_TRIES = 10
"""The coach must win all of these for a deal to have a level."""
_SHARPEST = 1, 10
"""At this draw and level, the coach's shortcuts for saving moves would lose one deal in eight."""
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
    level: int | None = None


async def choose(app: App, player_id: int, options: Options, level: int | None = None) -> Pick:
    """Both halves of a double press get the same deal.

    With unlimited passes, a deal has the `level` given, one within its difficulty, or the first.
    """
    if not options.winnable:
        return Pick(app.new_number())
    rules, difficulty = options.rules, options.difficulty
    if rules.passes:
        job = partial(_with_limited_passes, app, rules, difficulty)
    else:
        chosen = app.rng.choice(BANDS[difficulty]) if difficulty else level or LEVELS[0]
        job = partial(at_level, app, rules, chosen)
    is_default = not difficulty and level in (None, LEVELS[0])
    unaided = partial(_pick_unaided, app, rules) if is_default else None
    return await app.solver.run(Lane.DEALS, player_id, job, (options, level), meanwhile=unaided)


def at_level(app: App, rules: Rules, level: int, solver: Searcher) -> Pick:
    """A deal that takes that much skill, and no luck. Blocks."""
    for number, board in _deals(app, rules, solver.now):
        if (
            solver.has_level(board, level)
            and solver.wins_steadily(board, _STEADY_TRIES)
            and ((rules.draw, level) != _SHARPEST or solver.coach_plays(board).won)
            and solver.solve(board, _SECONDS_A_DEAL).moves
        ):
            return Pick(number, True, band_of(level), level)
    raise Refusal(PickRefusal.NOT_FOUND())


def _with_limited_passes(
    app: App, rules: Rules, difficulty: Difficulty | None, solver: Searcher
) -> Pick:
    least = _FAIR_WIN_RATES[rules.draw, rules.passes]
    for number, board in _deals(app, rules, solver.now):
        if difficulty in (None, Difficulty.EASY):
            is_fair = solver.win_rate(board, least) >= least
            if is_fair and solver.solve(board, _SECONDS_A_DEAL).moves:
                return Pick(number, True, Difficulty.EASY)
        elif solver.solve(board, _SECONDS_A_DEAL).moves and solver.grade(board) == difficulty:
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
    """While the solver compiles: a deal that the rules of thumb win is winnable, and easy too."""
    for number, board in _deals(app, rules, now, _SECONDS_UNAIDED):
        game = Game(board)
        while game.moves < 500 and (hints := ranked_hints(game.board, game.brought_down())):
            game = game.play(hints[:1])
        if game.board.won:
            return Pick(number, proved=True, level=None if rules.passes else LEVELS[0])
    return None
