"""The network's opinion of a pending position, and the memory that one thread needs for it."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from engine.coach.features import Facts, describe, empty_facts
from engine.coach.model import Known, Slots, empty_layout
from engine.coach.network import MIXED, aligned_rows, evaluate
from engine.coach.reveals import MOST_WAYS, Ways, empty_ways
from engine.coach.vectors import Floats
from engine.rules import Rules
from engine.solver.cardsets import ALL
from engine.solver.model import SearchLayout, State
from engine.solver.native import inlined


class Judge(NamedTuple):
    """The weights for one rule set, and one thread's working memory."""

    weights: Floats
    layout: SearchLayout
    ways: Ways
    odds: NDArray[np.float64]
    """For each of `ways.ends`."""
    facts: Facts
    activity: Floats


def new_judge(rules: Rules, weights: Floats) -> Judge:
    return Judge(
        weights,
        empty_layout(rules),
        empty_ways(),
        np.empty(MOST_WAYS),
        empty_facts(),
        aligned_rows(MIXED + 1),
    )


@inlined
def odds_of(judge: Judge, known: Known, slots: Slots, end: State) -> float:
    if end.home == ALL:
        return 1.0
    describe(known, slots, end, judge.facts)
    return evaluate(judge.weights, judge.facts, judge.activity)
