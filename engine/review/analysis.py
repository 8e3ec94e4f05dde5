"""Working out a game's review, with the coach for its decisions and the solver for the truth."""

from __future__ import annotations

import math
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import takewhile
from typing import TYPE_CHECKING, Protocol

from engine.board import Board
from engine.game import Game
from engine.knowledge import Knowledge
from engine.moves import Line
from engine.play import plans
from engine.play.advice import Advice, Comparison, Forecast
from engine.play.goals import Goal
from engine.review import accounts
from engine.review.decisions import Judged, accuracy, judge, should_have_looked
from engine.review.findings import Analysis, Event, Moment, Slip, Study
from engine.review.lessons import lesson_for
from engine.review.steps import Step, steps_in
from engine.review.turning_point import Clock, Finding, TurningPoint, find_turning_point

if TYPE_CHECKING:
    from engine.solver import Solution

_COACH_SECONDS = 8
"""Many times what a game needs, so that only an overloaded machine changes a review."""
_SOLVER_SECONDS = 3
_SECONDS_A_POSITION = 0.5
_SHORTEN_SECONDS = 0.2
_MOST_MISTAKES = 3
_FEWEST_CHOICES_STUDIED = 5
"""A game given up after fewer would only flatter its player's accuracy."""


class Searches(Protocol):
    """The solver and the coach are passed in, so that importing this does not import numba."""

    @property
    def now(self) -> Clock: ...
    def solve(self, board: Board, seconds: float, shorten: float = 0) -> Solution: ...
    def advise(self, knowledge: Knowledge, goal: Goal, seconds: float) -> Advice: ...
    def compare(
        self, knowledge: Knowledge, moves: Line, goal: Goal, slack: float, seconds: float
    ) -> Comparison: ...


def analyse(
    solver: Searches, start: Board, game: Game, goal: Goal, *, may_look: bool, haste: int = 1
) -> Analysis:
    """Blocks for some seconds at most. The coach's share of them is divided by `haste`.

    Unless it `may_look` at the unseen cards, the solver is not asked, and only the coach judges.
    """
    steps = list(steps_in(start, game, goal))
    found = _on_the_cards_seen(solver, start, game, goal, steps, _COACH_SECONDS / haste)
    if not may_look:
        return replace(found, winnable=game.board.won)
    if game.board.won:
        win = solver.solve(start, 1, _SHORTEN_SECONDS).moves
        return replace(found, solver_moves=len(win) or None)
    return _with_how_it_was_lost(solver, start, game, goal, steps, found)


def study(solver: Searches, start: Board, game: Game, goal: Goal) -> Study:
    """The part of a review that stats keep. It has no time limit, so it is always the same."""
    decisions = _judged(solver, _in_doubt(game, steps_in(start, game, goal)), goal, math.inf)
    slips = [
        Slip(each.lesson.idea, each.index) for each in _worst_mistakes(decisions) if each.lesson
    ]
    says_enough = slips or len(decisions) >= _FEWEST_CHOICES_STUDIED
    return Study(accuracy(decisions) if says_enough else None, tuple(slips))


def _on_the_cards_seen(
    solver: Searches, start: Board, game: Game, goal: Goal, steps: Sequence[Step], seconds: float
) -> Analysis:
    won, in_doubt = game.board.won, _in_doubt(game, steps)
    decisions = _judged(solver, in_doubt, goal, seconds)
    from_the_deal = bool(decisions) and not decisions[0].step.index
    first = decisions[0].best if from_the_deal else _forecast(solver, Knowledge.of(start), goal)
    final = _forecast(solver, game.knowledge(), goal)
    if goal is Goal.DOLLARS:
        account = accounts.of_dollars(game.board.score, first, decisions, final)
    elif goal is Goal.MOVES:
        account = accounts.of_moves(start, game.line())
    else:
        account = accounts.of_points(start, game.line()) if won else []
    spare_moves = 0
    if goal is Goal.MOVES and (ending := steps[len(in_doubt) :]):
        shortest = _forecast(solver, ending[0].knowledge, goal).moves or game.moves
        spare_moves = max(game.moves - ending[0].index - round(shortest), 0)
    return Analysis(
        decisions=decisions,
        first=first,
        final=final,
        accuracy=accuracy(decisions),
        should_have_looked=should_have_looked(decisions, goal),
        moments=_worst_mistakes(decisions),
        account=account,
        spare_moves=spare_moves,
    )


def _in_doubt(game: Game, steps: Iterable[Step]) -> list[Step]:
    """Once every card has been seen, each choice in a won game was a certain win."""
    return list(takewhile(lambda step: not (game.board.won and _is_open(step.knowledge)), steps))


def _judged(solver: Searches, steps: Sequence[Step], goal: Goal, seconds: float) -> list[Judged]:
    deadline = solver.now() + seconds

    def compare(knowledge: Knowledge, moves: Line, slack: float) -> Comparison:
        return solver.compare(knowledge, moves, goal, slack, max(deadline - solver.now(), 0))

    return judge(steps, goal, compare)


def _is_open(knowledge: Knowledge) -> bool:
    return not any(knowledge.down) and not knowledge.unseen()


def _forecast(solver: Searches, knowledge: Knowledge, goal: Goal) -> Forecast:
    return solver.advise(knowledge, goal, _SECONDS_A_POSITION).forecast


def _worst_mistakes(decisions: Sequence[Judged]) -> list[Moment]:
    """In the order of the game. One play that was missed again and again is shown once."""
    by_play: dict[object, Judged] = {}
    for each in sorted(decisions, key=lambda each: -each.loss):
        if each.is_mistake:
            by_play.setdefault(each.better[-1].card or each.step.index, each)
    worst = list(by_play.values())[:_MOST_MISTAKES]
    return [_mistake(each) for each in sorted(worst, key=lambda each: each.step.index)]


def _mistake(decision: Judged, event: Event = Event.MISTAKE) -> Moment:
    step, better = decision.step, decision.better
    lesson = lesson_for(step.knowledge, step.moves, better)
    return Moment(
        event, step.index, step.knowledge, step.moves, better, decision.best, decision.taken, lesson
    )


def _with_how_it_was_lost(
    solver: Searches, start: Board, game: Game, goal: Goal, steps: Sequence[Step], found: Analysis
) -> Analysis:
    line = game.line()
    point = find_turning_point(start, line, solver.solve, _SOLVER_SECONDS, solver.now)

    def is_lost(index: int) -> bool:
        if point.index is not None and index <= point.index:
            return False
        if point.finding is not Finding.UNDECIDED:
            return True
        board = start.play_all(line[:index])
        return solver.solve(board, _SECONDS_A_POSITION).verdict == "unwinnable"

    moments = {each.index: replace(each, is_lost=is_lost(each.index)) for each in found.moments}
    for each in _turning_moment(solver, start, game, goal, steps, found, point):
        moments[each.index] = each
    return replace(
        found,
        moments=[moments[index] for index in sorted(moments)],
        finding=point.finding,
        winnable=point.board is not None,
    )


def _turning_moment(
    solver: Searches,
    start: Board,
    game: Game,
    goal: Goal,
    steps: Sequence[Step],
    found: Analysis,
    point: TurningPoint,
) -> Iterator[Moment]:
    if point.finding is Finding.STILL_WINNABLE:
        knowledge = game.knowledge()
        better = _start_of_a_win(solver, game.board, knowledge, point.winning_line)
        yield Moment(Event.GAVE_UP, game.moves, knowledge, (), better, found.final, found.final)
    if point.finding is not Finding.LOST or point.index is None:
        return
    step = [step for step in steps if step.index <= point.index][-1]
    decision = next((each for each in found.decisions if each.step == step), None)
    if decision and decision.is_mistake:
        yield _mistake(decision, Event.LOSING_MISTAKE)
        return
    line = game.line()
    board, win = start.play_all(line[: step.index]), line[step.index : point.index]
    better = _start_of_a_win(solver, board, step.knowledge, win + point.winning_line)
    taken = decision.taken if decision else _forecast(solver, step.knowledge, goal)
    yield Moment(Event.BAD_LUCK, step.index, step.knowledge, step.moves, better, taken, taken)


def _start_of_a_win(solver: Searches, board: Board, knowledge: Knowledge, win: Line) -> Line:
    # A short line begins with purposeful moves, where the first line found often does not.
    short = solver.solve(board, _SECONDS_A_POSITION, _SHORTEN_SECONDS).moves
    return plans.first_tap(knowledge, short or win)
