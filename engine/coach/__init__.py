"""A coach that has only the player's knowledge. Importing this package imports numba.

Calls share nothing but the fitted weights, and may run in several threads at once.
"""

import math
import time
from collections.abc import Callable, Iterable, Sequence

from engine import solver
from engine.board import Board
from engine.cards import Card
from engine.coach.known import solve_known
from engine.coach.options import first_step, options_of
from engine.coach.reasons import reason_for_win
from engine.coach.spelling import shows_unseen
from engine.coach.thinking import MOST_SAMPLES, Budget, Thought
from engine.deals import Deal
from engine.knowledge import Knowledge, shown_by
from engine.moves import Line, Move
from engine.play.advice import Advice, Option, Playthrough
from engine.solver import Verdict

__all__ = ["SAMPLES", "advise", "odds_after", "play", "warm_up"]

SAMPLES = 400
"""The default budget for one decision. A sample is a position that the search judges."""


def advise(
    knowledge: Knowledge,
    *,
    seconds: float | None = None,
    samples: int | None = None,
    seed: int = 0,
    clock: Callable[[], float] = time.perf_counter,
) -> Advice:
    """The player's options, best first, each with its odds and its reason.

    It stops at `seconds` or `samples`, whichever comes first, or sooner if the choice is clear.
    With neither, it takes `SAMPLES`. Unless time runs out, the answer is always the same.
    """
    if knowledge.won:
        return Advice(1.0, ())
    board, unseen = knowledge.imagined(), frozenset(knowledge.unseen())
    budget = _budget(seconds, samples, seed, clock)
    win = _sure_win(board, unseen, budget)
    if win is not None:
        if not win:
            return Advice(0.0, ())
        line = _until_shown(board, unseen, win)
        moves = first_step(board, line)
        return Advice(1.0, (Option(moves, 1.0, reason_for_win(moves)),), line)
    thought = Thought(board, unseen, budget)
    if not thought.ways:
        return Advice(0.0, ())
    options = options_of(thought, board, unseen)
    line = _carried_on(board, unseen, thought.best_line(), budget)
    return Advice(options[0].odds, options, line)


def odds_after(
    knowledge: Knowledge,
    moves: Sequence[Move],
    *,
    seconds: float | None = None,
    samples: int | None = None,
    seed: int = 0,
    clock: Callable[[], float] = time.perf_counter,
) -> float:
    """The odds of making `moves`, up to the first that shows an unseen card, before it is seen.

    With the same samples and seed they are on the scale of `advise`, and never above its odds.
    """
    board, unseen = knowledge.imagined(), frozenset(knowledge.unseen())
    after = board.play_all(_until_shown(board, unseen, moves))
    budget = _budget(seconds, samples, seed, clock)
    if len(unseen) <= 1:
        verdict = solve_known(after, budget.out_of_time, shorten=False).verdict
        if verdict is not Verdict.UNKNOWN:
            return float(verdict is Verdict.WINNABLE)
    thought = Thought(board, unseen, budget)
    return thought.honest(thought.odds_at(after))


def play(board: Board, *, samples: int | None = None, seed: int = 0) -> Playthrough:
    """Follow the coach from `board` until it wins or sees no chance, never looking or undoing."""
    budget = _budget(None, samples, seed, time.perf_counter)
    moves: list[Move] = []
    said: list[float] = []
    seen = shown_by(board)
    while not board.won:
        knowledge = Knowledge.of(board, seen)
        line, odds = _best_line(knowledge.imagined(), frozenset(knowledge.unseen()), budget)
        if not line:
            break
        for move in line:
            board = board.play(move)
        seen |= shown_by(board)
        moves += line
        said.append(odds)
    return Playthrough(tuple(moves), board.won, tuple(said))


def warm_up() -> None:
    """Compile the solver and the coach, or load them from the cache."""
    solver.warm_up()
    play(Board.deal(Deal.numbered(1)), samples=0)


def _budget(
    seconds: float | None, samples: int | None, seed: int, clock: Callable[[], float]
) -> Budget:
    if samples is None:
        samples = SAMPLES if seconds is None else MOST_SAMPLES
    deadline = math.inf if seconds is None else clock() + seconds
    return Budget(max(samples, 0), seed, lambda: clock() >= deadline)


def _sure_win(board: Board, unseen: frozenset[Card], budget: Budget) -> Line | None:
    """A win, or no moves if there is none. None unless every card is known and the solver is sure.

    One unseen card is as good as known: it is the only one missing.
    """
    if len(unseen) > 1:
        return None
    solution = solve_known(board, budget.out_of_time, shorten=True)
    return None if solution.verdict is Verdict.UNKNOWN else solution.moves


def _best_line(board: Board, unseen: frozenset[Card], budget: Budget) -> tuple[Line, float]:
    """The coach's next moves and their odds, without the work of wording the options."""
    win = _sure_win(board, unseen, budget)
    if win is not None:
        return win, float(bool(win))
    thought = Thought(board, unseen, budget)
    if not thought.ways:
        return (), 0.0
    return thought.best_line(), thought.honest(thought.ways[0].odds)


def _carried_on(board: Board, unseen: frozenset[Card], line: Line, budget: Budget) -> Line:
    """`line`, continued past any face-down cards that it turns up and the player already knows."""
    lighter = budget._replace(samples=budget.samples // 4)
    more = line
    while more:
        board = board.play_all(more)
        if board.won or shows_unseen(board, unseen):
            break
        more = _until_shown(board, unseen, _best_line(board, unseen, lighter)[0])
        line += more
    return line


def _until_shown(board: Board, unseen: frozenset[Card], moves: Iterable[Move]) -> Line:
    made = []
    for move in moves:
        board = board.play(move)
        made.append(move)
        if shows_unseen(board, unseen):
            break
    return tuple(made)
