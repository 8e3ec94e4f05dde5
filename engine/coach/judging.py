"""The network's opinion of a pending position, and the memory that one thread needs for it."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from engine.coach.features import Facts, describe, empty_facts
from engine.coach.goals import NUMBERS, Outlook, counts_recycles
from engine.coach.model import Known, Slots, banked, empty_layout, is_pending
from engine.coach.network import MIXED, aligned_rows, evaluate
from engine.coach.reveals import MOST_WAYS, Ways, empty_ways
from engine.coach.vectors import Floats
from engine.play.goals import Goal
from engine.rules import Rules
from engine.solver.cardsets import ALL
from engine.solver.model import SearchLayout, State
from engine.solver.native import count, inlined

MOST_EXTRA_MOVES = 128


class Judge(NamedTuple):
    """The weights for one rule set and goal, and one thread's working memory."""

    goal: int
    weights: Floats
    layout: SearchLayout
    ways: Ways
    worths: NDArray[np.float64]
    """For each of `ways.ends`."""
    odds: NDArray[np.float64]
    facts: Facts
    activity: Floats


def new_judge(rules: Rules, goal: Goal, weights: Floats) -> Judge:
    return Judge(
        NUMBERS[goal],
        weights,
        empty_layout(rules.draw, limited=counts_recycles(rules, goal)),
        empty_ways(),
        np.empty(MOST_WAYS),
        np.empty(MOST_WAYS),
        empty_facts(),
        aligned_rows(MIXED + 1),
    )


@inlined
def outlook_of(judge: Judge, known: Known, slots: Slots, end: State) -> Outlook:
    """A way that ends in no reveal ends the game, so its outlook is exact."""
    if not is_pending(known, end):
        return Outlook(1.0 if end.home == ALL else 0.0, float(banked(known, end)), 0.0)
    describe(known, slots, end, judge.facts)
    odds, saved_from_a_loss, length = evaluate(judge.weights, judge.facts, judge.activity)
    home = count(end.home)
    cards = home + (52 - home) * (odds + (1 - odds) * saved_from_a_loss)
    return Outlook(odds, cards, MOST_EXTRA_MOVES * length)
