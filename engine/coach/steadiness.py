"""Whether good play wins a deal every time, or only when some close choice falls its way.

The coach's network plays the deal with no search, which takes about a millisecond. It sees no
hidden card and never undoes. Its opinion of each way is blurred by dice, so that from one try to
the next it takes either side of every close choice.
"""

import math

import numpy as np
from numpy.typing import NDArray

from engine.board import Board
from engine.coach.fitted import fitted_for
from engine.coach.judging import Judge, new_judge, outlook_of
from engine.coach.model import (
    TALON,
    TURNING,
    Slots,
    encode,
    is_pending,
    lay_out,
    settle,
    show,
    turning_slot,
)
from engine.coach.reveals import MOST_WAYS, find_ways
from engine.knowledge import Knowledge
from engine.play.goals import Goal
from engine.solver.cardsets import ALL
from engine.solver.model import State, load
from engine.solver.native import compiled, inlined

_BLUR = 0.06
"""The most that the dice add to a way's odds, when those are even. Near a certainty it is less."""
_BREADTH = 120
_MOST_TURNS = 46
"""Each but the last shows at least one of the 45 cards that a deal hides."""


def wins_steadily(deal: Board, tries: int, seed: int = 0) -> bool:
    """Whether every one of so many tries wins. The same `seed` gives the same answer."""
    judge = new_judge(deal.rules, Goal.WIN, fitted_for(deal.rules, Goal.WIN).weights)
    known, start = encode(deal, frozenset(Knowledge.of(deal).unseen()), Goal.WIN)
    truth, _ = encode(deal, frozenset(), Goal.WIN)
    dice = np.random.default_rng(seed)
    return all(
        _wins(judge, known.copy(), truth, start, dice.random((_MOST_TURNS, MOST_WAYS)))
        for _ in range(tries)
    )


@inlined
def _turn_over(slots: Slots, truth: Slots, pending: State) -> State:
    """Fill in the cards that are showing. Nothing else reads `truth`."""
    if pending.bases & TURNING:
        slot = turning_slot(slots, pending)
        slots[slot] = truth[slot]
    for place in range(24):
        if pending.waste >> place & 1:
            slots[TALON + place] = truth[TALON + place]
    return show(slots, pending, slots, 0)[0]


@compiled
def _wins(
    judge: Judge, slots: Slots, truth: Slots, state: State, dice: NDArray[np.float64]
) -> bool:
    ways = judge.ways
    for throws in dice:
        known, most = lay_out(judge.layout, slots, state), -1.0
        for way in range(
            find_ways(known, settle(known, state), ways, _BREADTH, True, False, judge.goal)
        ):
            end = load(ways.nodes, ways.ends[way])
            odds = outlook_of(judge, known, slots, end).odds
            opinion = odds + _BLUR * throws[way] * 2 * math.sqrt(odds * (1 - odds))
            if opinion > most:
                state, most = end, opinion
        if not is_pending(known, state):
            break
        state = _turn_over(slots, truth, state)
    return state.home == ALL
