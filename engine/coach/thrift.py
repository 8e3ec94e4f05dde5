"""Saving draws at draw 1 with unlimited passes.

There a talon card can always be fetched later, so the search never plays one before it must, and
would go round the stock for each. A person plays cards as they pass. So does the coach, whenever
the network finds that this costs next to nothing.
"""

import numpy as np

from engine.board import Board
from engine.cards import Card
from engine.coach.judging import Judge, odds_of
from engine.coach.model import Slots, encode, lay_out, settle
from engine.coach.reveals import DRAW_STEP, after_draw
from engine.coach.spelling import is_legal
from engine.solver.cardsets import BITS
from engine.solver.model import TO_HOME, State, take_step
from engine.solver.native import Words, compiled

NEXT_TO_NOTHING = 0.004
"""The most odds that are given up to save a trip round the stock."""


def detour(
    judge: Judge, unseen: frozenset[Card], board: Board, steps: list[int]
) -> list[int] | None:
    """`steps` with the waste's card played first, if they then end about as well."""
    card = board.waste[-1]
    firsts = [BITS[card] + TO_HOME] * board.goes_home(card)
    firsts += [BITS[card]] * bool(board.columns_for(card))
    if not firsts:
        return None
    slots, state = encode(board, unseen)
    plain = _odds_after(judge, slots, state, np.array(steps, np.int64))
    for first in firsts:
        instead = [first, *steps]
        if first in steps:
            del instead[1 + steps.index(first)]
        odds = _odds_after(judge, slots, state, np.array(instead, np.int64))
        if odds > 0 and odds >= plain - NEXT_TO_NOTHING:
            return instead
    return None


@compiled
def _odds_after(judge: Judge, slots: Slots, state: State, steps: Words) -> float:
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
    return odds_of(judge, known, slots, state)
