"""Saving moves and points, where the odds that they would buy are too small to matter.

At draw 1 with unlimited passes, a talon card can always be fetched later, so the search never plays
one before it must, and would go round the stock for each. A person plays cards as they pass. So
does the coach, whenever the network finds that this costs next to nothing.
"""

from itertools import accumulate, pairwise

import numpy as np

from engine.board import Board
from engine.cards import Card
from engine.coach.goals import worth_of
from engine.coach.judging import Judge, outlook_of
from engine.coach.model import Slots, encode, lay_out, settle
from engine.coach.reveals import DRAW_STEP, after_draw
from engine.coach.spelling import is_legal
from engine.moves import Line
from engine.play.goals import Goal
from engine.rules import Scoring
from engine.solver.cardsets import BITS
from engine.solver.model import TO_HOME, State, take_step
from engine.solver.native import Words, compiled

NEXT_TO_NOTHING = 0.004
"""The most odds that are given up to save a trip round the stock."""
_WORTH_OF_A_MOVE, _WORTH_OF_A_POINT = 0.0001, 0.00004
MOST_GIVEN_UP = 0.008
"""The most odds that any saving of moves and points is worth."""


def price(board: Board, line: Line) -> float:
    """What the moves of `line`, and the points that it loses, are worth in odds."""
    scores = [each.points for each in accumulate(line, Board.play, initial=board)]
    lost = sum(max(before - after, 0) for before, after in pairwise(scores))
    counts_points = board.rules.scoring is Scoring.STANDARD
    return _WORTH_OF_A_MOVE * len(line) + _WORTH_OF_A_POINT * lost * counts_points


def detour(
    judge: Judge, unseen: frozenset[Card], board: Board, steps: list[int]
) -> list[int] | None:
    """`steps` with the waste's card played first, if they then end about as well."""
    card = board.waste[-1]
    firsts = [BITS[card] + TO_HOME] * board.goes_home(card)
    firsts += [BITS[card]] * bool(board.columns_for(card))
    if not firsts:
        return None
    slots, state = encode(board, unseen, Goal.WIN)
    plain = _worth_after(judge, slots, state, np.array(steps, np.int64))
    for first in firsts:
        instead = [first, *steps]
        if first in steps:
            del instead[1 + steps.index(first)]
        worth = _worth_after(judge, slots, state, np.array(instead, np.int64))
        if worth > 0 and worth >= plain - NEXT_TO_NOTHING:
            return instead
    return None


@compiled
def _worth_after(judge: Judge, slots: Slots, state: State, steps: Words) -> float:
    """0 if the steps are not legal."""
    known = lay_out(judge.layout, slots, state)
    if not is_legal(known.layout, state, steps):
        return 0.0
    for step in steps:
        if step != DRAW_STEP:
            state = take_step(known.layout, state, step)
    state = settle(known, state)
    if steps[-1] == DRAW_STEP:
        state = after_draw(known, state)
    return worth_of(judge.goal, outlook_of(judge, known, slots, state), 0)
