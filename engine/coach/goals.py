"""What a position is worth for each goal. A *worth* is from 0 to 1, and more is better.

For the win, it is the odds. For dollars, it is the share of the cards that will get home. For
moves, it is the odds less a fixed share for each move that the win takes. Every win sends each card
home once, so only the *extra* moves are counted: draws, recycles and moves to a column.
"""

from typing import NamedTuple

from engine.play.goals import Goal
from engine.rules import Rules
from engine.solver.native import inlined

WIN, DOLLARS, MOVES = range(3)
NUMBERS = {Goal.WIN: WIN, Goal.DOLLARS: DOLLARS, Goal.MOVES: MOVES}
"""Compiled code knows a goal by its number."""

KEPT_BY_A_MOVE = 0.975
"""Playing for moves, the coach gives up a tenth of its chance to save about 4 moves."""
PLENTY = 30
"""More recycles than any game needs, as each is for a card of the talon."""


class Outlook(NamedTuple):
    """What is expected of a position."""

    odds: float
    cards: float
    """Home at the end, for a player who plays for dollars."""
    moves: float
    """The extra moves still to be made, if the game is won."""


def counts_recycles(rules: Rules, goal: Goal) -> bool:
    """Whether it matters where in the stock the player is, even though all of it comes round."""
    return bool(rules.passes) or goal is Goal.MOVES


def recycles_left(rules: Rules, goal: Goal, pass_number: int) -> int:
    """As the search counts them. To play for moves, it takes unlimited passes for `PLENTY`."""
    if rules.passes:
        return rules.passes - pass_number
    return PLENTY if goal is Goal.MOVES else 1


@inlined
def kept_after(goal: int, moves: float) -> float:
    """The share of a worth that is left once so many extra moves have been paid for."""
    return float(KEPT_BY_A_MOVE**moves) if goal == MOVES else 1.0


@inlined
def worth_of(goal: int, outlook: Outlook, cost: int) -> float:
    """The worth of a position that takes `cost` extra moves to reach."""
    if goal == DOLLARS:
        return outlook.cards / 52
    return outlook.odds * kept_after(goal, cost + outlook.moves)
