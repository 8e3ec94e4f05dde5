"""A player's second try at a mistake: the moves to choose from, and how good the one chosen is."""

from __future__ import annotations

import math
from enum import Enum, auto
from typing import NamedTuple

from engine.cards import Card
from engine.knowledge import shown_by
from engine.moves import DRAW, HOME, Line
from engine.play.advice import Forecast
from engine.play.choices import steps_of, stock_plays
from engine.play.goals import Goal
from engine.play.offers import in_board_order
from engine.play.usefulness import changes_nothing
from engine.review.decisions import NOISE, Compare
from engine.review.findings import Moment
from engine.review.steps import can_cost

_MOST_OPTIONS = 25
_AS_GOOD = 0.015
"""What a hint calls equal at even odds."""


class Grade(Enum):
    BEST = auto()
    AS_GOOD = auto()
    BETTER = auto()
    """Than the move that was played, but not the best."""
    NO_BETTER = auto()


class Try(NamedTuple):
    moves: Line
    grade: Grade
    forecast: Forecast


def options_at(moment: Moment, goal: Goal) -> list[Line]:
    """The steps other than the one played, in board order.

    One that gives nothing away only puts the choice off, so it is left out unless the better play
    begins with it, or there would be nothing to choose between.
    """
    board, seen = moment.knowledge.imagined(), moment.knowledge.seen
    steps: list[Line] = [
        (move,) for move in board.legal_moves() if not changes_nothing(board, move)
    ]
    steps += [
        step for step in stock_plays(board, seen) if not shown_by(board.play_all(step[:-1])) & ~seen
    ]
    best = _first_step(moment.better)
    others = [step for step in dict.fromkeys(steps) if step not in (best, moment.played)]
    others = [step for step in others if can_cost(board, step, goal)] or others
    return in_board_order(board, [best, *others][:_MOST_OPTIONS])


def is_a_question(moment: Moment, goal: Goal) -> bool:
    """A moment that was no mistake, or that has only one other move, has nothing to ask."""
    return moment.is_mistake and len(options_at(moment, goal)) > 1


def judge_try(moment: Moment, moves: Line, compare: Compare) -> Try:
    """`moves` are one of the moment's options."""
    if moves == _first_step(moment.better):
        return Try(moves, Grade.BEST, moment.best)
    # The mistake had the full search, so the try must have it too.
    forecast = compare(moment.knowledge, moves, -math.inf).taken
    if forecast.worth >= moment.best.worth - _AS_GOOD:
        is_part_of_best = moves[-1].card and _gist(moves) in map(_gist, steps_of(moment.better))
        return Try(moves, Grade.BEST if is_part_of_best else Grade.AS_GOOD, moment.best)
    is_better = forecast.worth > moment.taken.worth + NOISE
    return Try(moves, Grade.BETTER if is_better else Grade.NO_BETTER, forecast)


def _first_step(line: Line) -> Line:
    step = next(steps_of(line))
    return step if step[-1].card else (DRAW,)


def _gist(step: Line) -> tuple[Card | None, bool]:
    return step[-1].card, step[-1].to == HOME
