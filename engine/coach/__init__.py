"""A coach that has only the player's knowledge. Importing this package imports numba.

Calls share nothing but the fitted weights, and may run in several threads at once.
"""

import math
import time
from collections.abc import Callable, Iterable, Sequence

from engine import solver
from engine.board import Board
from engine.cards import Card
from engine.coach.comparing import compared, with_the_hints_opinion
from engine.coach.forecasts import of_a_sure_win, of_stopping
from engine.coach.known import solve_known
from engine.coach.options import first_step, options_of
from engine.coach.spelling import shows_unseen
from engine.coach.steadiness import wins_steadily
from engine.coach.thinking import MOST_SAMPLES, Budget, Thought
from engine.deals import Deal
from engine.knowledge import Knowledge, shown_by
from engine.moves import Line, Move
from engine.play.advice import Advice, Comparison, Forecast, Option, Playthrough
from engine.play.goals import Goal
from engine.play.reasons import reason_for_win
from engine.solver import Verdict

__all__ = ["SAMPLES", "advise", "best_line", "compare", "forecast_after", "play", "warm_up"]

SAMPLES = 400
"""The default budget for one decision. A sample is a position that the search judges."""


def advise(
    knowledge: Knowledge,
    goal: Goal = Goal.WIN,
    *,
    seconds: float | None = None,
    samples: int | None = None,
    seed: int = 0,
    clock: Callable[[], float] = time.perf_counter,
) -> Advice:
    """The player's options, best first for `goal`, each with its forecast and its reason.

    It stops at `seconds` or `samples`, whichever comes first, or sooner if the choice is clear.
    With neither, it takes `SAMPLES`. Unless time runs out, the answer is always the same.
    """
    board, unseen = knowledge.imagined(), frozenset(knowledge.unseen())
    budget = _budget(seconds, samples, seed, clock)
    found = _search(board, unseen, goal, budget)
    if not found:
        return Advice(of_stopping(board, goal))
    if isinstance(found, Thought):
        options = options_of(found, board, unseen)
        line = _carried_on(board, unseen, goal, found.best_line(), budget)
        return Advice(options[0].forecast, options, line)
    line, forecast = _until_shown(board, unseen, found), of_a_sure_win(board, goal, found)
    moves = first_step(board, line)
    return Advice(forecast, (Option(moves, forecast, reason_for_win(board, moves)),), line)


def forecast_after(
    knowledge: Knowledge,
    moves: Sequence[Move],
    goal: Goal = Goal.WIN,
    *,
    seconds: float | None = None,
    samples: int | None = None,
    seed: int = 0,
    clock: Callable[[], float] = time.perf_counter,
) -> Forecast:
    """The forecast for `moves`, up to the first that shows an unseen card, before it is seen.

    With the same samples and seed it is on the scale of `advise`, and never worth more than that.
    """
    board, unseen = knowledge.imagined(), frozenset(knowledge.unseen())
    made = _until_shown(board, unseen, moves)
    after, budget = board.play_all(made), _budget(seconds, samples, seed, clock)
    if len(unseen) <= 1:
        solution = solve_known(after, budget.out_of_time, shorten=goal is Goal.MOVES)
        if solution.verdict is Verdict.WINNABLE:
            return of_a_sure_win(board, goal, made + solution.moves)
        if solution.verdict is Verdict.UNWINNABLE and goal is not Goal.DOLLARS:
            return of_stopping(after, goal)
    return Thought(board, unseen, goal, budget).forecast_after(made)


def best_line(
    knowledge: Knowledge, goal: Goal = Goal.WIN, *, samples: int | None = None, seed: int = 0
) -> Line:
    """The moves that `advise` would give, up to the next card turned up, for far less work."""
    budget = _budget(None, samples, seed, time.perf_counter)
    return _best_line(knowledge.imagined(), frozenset(knowledge.unseen()), goal, budget)[0]


def compare(
    knowledge: Knowledge,
    moves: Line,
    goal: Goal = Goal.WIN,
    *,
    slack: float = 0,
    seconds: float | None = None,
    samples: int = SAMPLES,
    clock: Callable[[], float] = time.perf_counter,
) -> Comparison:
    """`moves`, of which only the last may show an unseen card, beside the best other play.

    The search stops as soon as they seem to be within `slack` of the best worth.
    """
    board, unseen = knowledge.imagined(), frozenset(knowledge.unseen())
    if len(unseen) > 1:
        budget = _budget(seconds, samples, 0, clock)
        found = compared(board, unseen, moves, goal, budget, slack)
        if found.best.worth - found.taken.worth <= 2 * max(slack, 0):
            return found
        return with_the_hints_opinion(found, moves, Thought(board, unseen, goal, budget))
    best = advise(knowledge, goal, seconds=seconds, samples=samples, clock=clock)
    taken = forecast_after(knowledge, moves, goal, seconds=seconds, samples=samples, clock=clock)
    if not best.options or best.forecast.worth <= taken.worth or best.options[0].moves == moves:
        return Comparison(taken, taken)
    return Comparison(best.forecast, taken, best.options[0].moves)


def play(
    board: Board, goal: Goal = Goal.WIN, *, samples: int | None = None, seed: int = 0
) -> Playthrough:
    """Follow the coach from `board` until it has nothing to gain, never looking or undoing."""
    budget = _budget(None, samples, seed, time.perf_counter)
    moves: list[Move] = []
    said: list[Forecast] = []
    seen = shown_by(board)
    while True:
        knowledge = Knowledge.of(board, seen)
        line, forecast = _best_line(
            knowledge.imagined(), frozenset(knowledge.unseen()), goal, budget
        )
        if not line:
            return Playthrough(tuple(moves), board.won, tuple(said))
        board = board.play_all(line)
        seen |= shown_by(board)
        moves += line
        said.append(forecast)


def warm_up() -> None:
    """Compile the solver and the coach, or load them from the cache."""
    solver.warm_up()
    example = Board.deal(Deal.numbered(1))
    play(example, samples=0)
    wins_steadily(example, tries=1)


def _budget(
    seconds: float | None, samples: int | None, seed: int, clock: Callable[[], float]
) -> Budget:
    if samples is None:
        samples = SAMPLES if seconds is None else MOST_SAMPLES
    deadline = math.inf if seconds is None else clock() + seconds
    return Budget(max(samples, 0), seed, lambda: clock() >= deadline)


def _search(board: Board, unseen: frozenset[Card], goal: Goal, budget: Budget) -> Thought | Line:
    """A sure win, or the search for the best chance. No moves if there is nothing to gain.

    One unseen card is as good as known, as it is the only one missing. The solver is then asked.
    """
    if board.won:
        return ()
    if len(unseen) <= 1:
        solution = solve_known(board, budget.out_of_time, shorten=True)
        is_lost = solution.verdict is Verdict.UNWINNABLE
        if solution.moves or (is_lost and goal is not Goal.DOLLARS):
            return solution.moves
    thought = Thought(board, unseen, goal, budget)
    return thought if thought.ways else ()


def _best_line(
    board: Board, unseen: frozenset[Card], goal: Goal, budget: Budget
) -> tuple[Line, Forecast]:
    """The coach's next moves and their forecast, without the work of wording the options."""
    found = _search(board, unseen, goal, budget)
    if isinstance(found, Thought):
        return found.best_line(), found.forecast(found.ways[0])
    return found, of_a_sure_win(board, goal, found) if found else of_stopping(board, goal)


def _carried_on(
    board: Board, unseen: frozenset[Card], goal: Goal, line: Line, budget: Budget
) -> Line:
    """`line`, continued past any face-down cards that it turns up and the player already knows."""
    lighter = budget._replace(samples=budget.samples // 4)
    more = line
    while more:
        board = board.play_all(more)
        if shows_unseen(board, unseen):
            break
        more = _until_shown(board, unseen, _best_line(board, unseen, goal, lighter)[0])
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
