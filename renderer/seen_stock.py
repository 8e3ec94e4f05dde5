"""The waste and the stock as one row, in the order of drawing, for pictures and texts alike."""

from enum import IntEnum
from typing import NamedTuple

from engine.cards import Card
from engine.knowledge import Knowledge, PartlySeen


class Reach(IntEnum):
    """When drawing alone brings a card to the top of the waste."""

    NEVER = 0
    NEXT_PASS = 1
    THIS_PASS = 2


class StockCard(NamedTuple):
    card: Card | None
    """None if it is unseen."""
    reach: Reach


Packet = list[StockCard]
"""The cards that one draw turns. The last of them lands on top."""


def packets(knowledge: Knowledge) -> tuple[list[Packet], list[Packet]]:
    """The waste as the next pass will turn it, and the stock as this pass will.

    At draw 3, playing a card from the waste shifts the threes of the next pass. So a stock card
    that this pass skips may still be reached after a recycle.
    """
    draw, passed = knowledge.rules.draw, len(knowledge.waste)
    cards: PartlySeen = knowledge.waste + knowledge.stock
    count = len(cards)
    reach = [Reach.NEVER] * count
    if knowledge.recycles_left != 0:
        for place in range(draw - 1, count, draw):
            reach[place] = Reach.NEXT_PASS
    for place in (*range(passed - 1, count, draw), count - 1):
        if place >= 0:
            reach[place] = Reach.THIS_PASS
    row = list(map(StockCard, cards, reach))
    waste, stock = (
        [pile[first : first + draw] for first in range(0, len(pile), draw)]
        for pile in (row[:passed], row[passed:])
    )
    return waste, stock
