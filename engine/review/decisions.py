"""A player's choices, each judged on the cards that they had seen, and the accuracy of them all.

The coach is passed in, so importing this module does not import numba.
"""

from __future__ import annotations

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import islice
from typing import Protocol

from engine.knowledge import Knowledge
from engine.moves import Line
from engine.play.advice import Comparison, Forecast
from engine.play.goals import Goal
from engine.review.steps import Step

NOISE = 0.01
"""A smaller difference in worth is within the coach's error, and counts as none."""
_LEAST_MISTAKE = {Goal.WIN: 0.04, Goal.DOLLARS: 0.02, Goal.MOVES: 0.06}
"""In worth: 4 points of odds, about one card home, and about 4 moves."""
_LEAST_AT_STAKE = 0.25
"""A loss is weighed against at least this worth, as the coach cannot rank very small chances."""
_MOST_CHOICES = 400
"""A game has more only if it goes round in circles."""


class Compare(Protocol):
    def __call__(self, knowledge: Knowledge, moves: Line, slack: float) -> Comparison:
        """The search stops as soon as `moves` seem to be within `slack` of the best worth."""


@dataclass(frozen=True, slots=True)
class Judged:
    """The fall from `best` to `taken` was the player's doing."""

    step: Step
    best: Forecast
    taken: Forecast
    better: Line = ()
    is_mistake: bool = False
    look_gain: float = 0

    @property
    def loss(self) -> float:
        return self.best.worth - self.taken.worth


def judge(steps: Iterable[Step], goal: Goal, compare: Compare) -> list[Judged]:
    """Each of `steps` that is a choice."""
    judged = []
    for step in islice((step for step in steps if step.is_a_choice), _MOST_CHOICES):
        found = compare(step.knowledge, step.moves, NOISE)
        is_mistake = found.best.worth - found.taken.worth >= _LEAST_MISTAKE[goal]
        judged.append(
            Judged(step, found.best, found.taken, found.better, is_mistake, found.look_gain)
        )
    return judged


def accuracy(decisions: Sequence[Judged]) -> float | None:
    """The share of the game's worth that the player's choices kept. None if they made none.

    Each keeps a share of what the earlier ones left, so a choice that gave nothing away, as a
    forced one cannot, neither raises it nor lowers it.
    """
    if not decisions:
        return None
    return math.prod(
        1 - max(each.loss - NOISE, 0) / max(each.best.worth, _LEAST_AT_STAKE) for each in decisions
    )


def should_have_looked(decisions: Sequence[Judged], goal: Goal) -> bool:
    """Whether playing cards before a free look at the stock cost as much as a mistake, in all."""
    return sum(max(each.look_gain - NOISE, 0) for each in decisions) >= _LEAST_MISTAKE[goal]
