"""Working out a game's review, with the coach for its decisions and the solver for the truth."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from heapq import nlargest
from itertools import takewhile
from typing import TYPE_CHECKING, Protocol

from engine import scoring
from engine.board import Board
from engine.game import Game
from engine.knowledge import Knowledge
from engine.messages import Code, Message, later
from engine.moves import HOME, WASTE, Line
from engine.play import plans
from engine.play.advice import Advice, Forecast
from engine.play.goals import Goal
from engine.review.decisions import Judged, choices_in, judge
from engine.review.findings import Account, Analysis, Lesson, Moment
from engine.review.turning_point import Clock, Finding, TurningPoint, find_turning_point

if TYPE_CHECKING:
    from engine.solver import Solution

_COACH_SECONDS = 4
_SOLVER_SECONDS = 3
_SECONDS_A_POSITION = 0.5
_SHORTEN_SECONDS = 0.2
_MOST_MISTAKES = 3


class Searches(Protocol):
    """The solver and the coach are passed in, so that importing this does not import numba."""

    @property
    def now(self) -> Clock: ...
    def solve(self, board: Board, seconds: float, shorten: float = 0) -> Solution: ...
    def advise(self, knowledge: Knowledge, goal: Goal, seconds: float) -> Advice: ...
    def forecast_after(
        self, knowledge: Knowledge, moves: Line, goal: Goal, seconds: float
    ) -> Forecast: ...


class Source(Code):
    TURNED_UP = later("Cards turned up")
    SENT_HOME = later("Cards sent home")
    FROM_WASTE = later("Waste to column")
    BROUGHT_DOWN = later("Cards brought down")
    RECYCLES = later("Recycles")


def analyse(
    solver: Searches, start: Board, game: Game, par: int | None, *, may_look: bool, haste: int
) -> Analysis:
    """Blocks for some seconds at most. The coach's share of them is divided by `haste`.

    Unless it `may_look` at the unseen cards, the solver is not asked, and only the coach judges.
    """
    choices = choices_in(start, game)
    if game.board.won:
        final = 1.0
        # Once nothing is face down or unseen, every choice in a won game was a certain win.
        choices = list(takewhile(lambda c: any(c.knowledge.down) or c.knowledge.unseen(), choices))
    else:
        final = solver.advise(game.knowledge(), Goal.WIN, _SECONDS_A_POSITION).odds
    seconds = _COACH_SECONDS / haste

    def advise(knowledge: Knowledge, seconds: float) -> Advice:
        return solver.advise(knowledge, Goal.WIN, seconds)

    def odds_after(knowledge: Knowledge, moves: Line, seconds: float) -> float:
        return solver.forecast_after(knowledge, moves, Goal.WIN, seconds).odds

    decisions = judge(choices, final, advise, odds_after, seconds, solver.now)
    worst = nlargest(_MOST_MISTAKES, decisions, key=lambda decision: decision.loss)
    moments = {each.choice.index: _mistake(each) for each in worst if each.is_mistake}
    if game.board.won:
        if may_look and not par:
            par = len(solver.solve(start, 1, _SHORTEN_SECONDS).moves) or None
        found = Analysis(decisions, final, (), account=_account(start, game, par))
    elif not may_look:
        found = Analysis(decisions, final, (), winnable=False)
    else:
        line = game.line()
        point = find_turning_point(start, line, solver.solve, _SOLVER_SECONDS, solver.now)
        found = Analysis(decisions, final, (), point.finding, winnable=point.board is not None)
        moments |= {
            each.index: each for each in _how_it_was_lost(solver, start, game, found, point)
        }
    return replace(found, moments=[moments[index] for index in sorted(moments)])


def _mistake(decision: Judged, lesson: Lesson = Lesson.MISTAKE) -> Moment:
    choice, advised = decision.choice, decision.advised
    assert advised
    facts = (choice.index, choice.knowledge, choice.moves, advised.moves)
    return Moment(lesson, *facts, decision.best, decision.taken, advised.reason)


def _how_it_was_lost(
    solver: Searches, start: Board, game: Game, found: Analysis, point: TurningPoint
) -> Iterator[Moment]:
    if point.finding is Finding.STILL_WINNABLE:
        knowledge, odds = game.knowledge(), found.final
        better = _start_of_a_win(solver, game.board, knowledge, point.winning_line)
        yield Moment(Lesson.GAVE_UP, game.moves, knowledge, (), better, odds, odds)
    if point.finding is not Finding.LOST or point.index is None:
        return
    decision = [each for each in found.decisions if each.choice.index <= point.index][-1]
    if decision.is_mistake:
        yield _mistake(decision, Lesson.LOSING_MISTAKE)
        return
    choice, line = decision.choice, game.line()
    board, win = start.play_all(line[: choice.index]), line[choice.index : point.index]
    better = _start_of_a_win(solver, board, choice.knowledge, win + point.winning_line)
    facts = (choice.index, choice.knowledge, choice.moves, better)
    yield Moment(Lesson.BAD_LUCK, *facts, decision.best, decision.taken)


def _start_of_a_win(solver: Searches, board: Board, knowledge: Knowledge, win: Line) -> Line:
    # A short line begins with purposeful moves, where the first line found often does not.
    short = solver.solve(board, _SECONDS_A_POSITION, _SHORTEN_SECONDS).moves
    return plans.first_tap(knowledge, short or win)


def _account(start: Board, game: Game, par: int | None) -> Account:
    points: Counter[Message] = Counter()
    board = start
    for move in game.line():
        after = board.play(move)
        gain = after.points - board.points
        if after.down != board.down:
            points[Source.TURNED_UP()] += scoring.TURN_UP
            gain -= scoring.TURN_UP
        if move.card is None:
            points[Source.RECYCLES()] += gain
        elif move.to == HOME:
            points[Source.SENT_HOME()] += gain
        else:
            from_waste = board.pile_of(move.card) == WASTE
            points[Source.FROM_WASTE() if from_waste else Source.BROUGHT_DOWN()] += gain
        board = after
    return Account(par, [(source, sum_) for source, sum_ in points.most_common() if sum_])
