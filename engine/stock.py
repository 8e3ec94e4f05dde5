"""Which cards drawing can reach, and what reaching them costs."""

from __future__ import annotations

from collections.abc import Mapping
from functools import cache
from typing import NamedTuple

from engine import scoring
from engine.board import Board
from engine.cards import Card
from engine.rules import Scoring


class Reach(NamedTuple):
    draws: int
    """How many moves bring the card to the top of the waste, counting any recycle."""
    recycles: bool


def reach(board: Board) -> dict[Card, Reach]:
    """The cards that drawing alone can bring to the top of the waste, the nearest first."""
    cards, may_recycle = board.waste + board.stock, board.pass_number != board.rules.passes
    places = places_in_reach(len(board.waste), len(board.stock), board.rules.draw, may_recycle)
    return {cards[place]: way for place, way in places.items()}


@cache
def places_in_reach(waste: int, stock: int, draw: int, may_recycle: bool) -> Mapping[int, Reach]:
    """As `reach`, by each card's place in the waste and the stock laid end to end.

    At draw 3, playing a card from the waste shifts the threes of the next pass. So a stock card
    that this pass skips may still be reached after a recycle.
    """
    last = waste + stock - 1
    found = {waste - 1: Reach(0, False)} if waste else {}
    this_pass = [*range(waste - 1 + draw, last, draw), last] if stock else []
    for draws, place in enumerate(this_pass, 1):
        found[place] = Reach(draws, False)
    if may_recycle:
        # The last card is on top at the end of every pass, so it has been found already.
        for draws, place in enumerate(range(draw - 1, last, draw), len(this_pass) + 2):
            found.setdefault(place, Reach(draws, True))
    return found


def recycle_points(board: Board) -> int:
    """The points that recycling now would take from the score shown."""
    if board.rules.scoring is Scoring.VEGAS:
        return 0
    return min(board.points, scoring.recycle_cost(board.rules, board.pass_number))


def recycle_is_free(board: Board) -> bool:
    """Whether a recycle costs neither points nor one of a limited number of passes."""
    return not board.rules.passes and not recycle_points(board)


def uses_a_free_recycle(board: Board) -> bool:
    """Whether recycling now would use up one of the few that come before they cost points."""
    rules = board.rules
    counted = rules.scoring is Scoring.STANDARD and not rules.passes
    return counted and not scoring.recycle_cost(rules, board.pass_number)


def can_draw_free(board: Board) -> bool:
    return bool(board.stock or (board.waste and recycle_is_free(board)))


def comes_round_again(board: Board) -> bool:
    """Whether the waste's top card is sure to be on top again in a later pass.

    At draw 3, taking a card regroups those after it, so the rest of that pass never returns.
    """
    in_step = not board.stock or len(board.waste) % board.rules.draw == 0
    return in_step and not board.rules.passes
