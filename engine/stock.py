"""Which cards drawing can reach, and what reaching them costs."""

from __future__ import annotations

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
    step, stock = board.rules.draw, board.stock
    found = {card: Reach(0, False) for card in board.waste[-1:]}
    this_pass = stock[step - 1 :: step] + (stock[-1:] if len(stock) % step else ())
    for draws, card in enumerate(this_pass, 1):
        found[card] = Reach(draws, False)
    if board.pass_number != board.rules.passes:
        # The last card is on top at the end of every pass, so it has been found already.
        next_pass = (board.waste + stock)[step - 1 :: step]
        for draws, card in enumerate(next_pass, len(this_pass) + 2):
            if card not in found:
                found[card] = Reach(draws, True)
    return found


def recycle_points(board: Board) -> int:
    """The points that recycling now would take from the score shown."""
    if board.rules.scoring is Scoring.VEGAS:
        return 0
    return min(board.points, scoring.recycle_cost(board.rules, board.pass_number))


def recycle_is_free(board: Board) -> bool:
    """Whether a recycle costs neither points nor one of a limited number of passes."""
    return not board.rules.passes and not recycle_points(board)


def can_draw_free(board: Board) -> bool:
    return bool(board.stock or (board.waste and recycle_is_free(board)))


def comes_round_again(board: Board) -> bool:
    """Whether the waste's top card is sure to be on top again in a later pass.

    At draw 3, taking a card regroups those after it, so the rest of that pass never returns.
    """
    in_step = not board.stock or len(board.waste) % board.rules.draw == 0
    return in_step and not board.rules.passes
