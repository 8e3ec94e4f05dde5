"""The waste and the stock as one row, in the order of drawing, for pictures and texts alike."""

from enum import IntEnum
from typing import NamedTuple

from engine.cards import Card
from engine.knowledge import Knowledge, PartlySeen
from engine.stock import places_in_reach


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
    """The waste as the next pass will turn it, and the stock as this pass will."""
    draw, passed = knowledge.rules.draw, len(knowledge.waste)
    cards: PartlySeen = knowledge.waste + knowledge.stock
    places = places_in_reach(passed, len(knowledge.stock), draw, knowledge.recycles_left != 0)
    reach = [Reach.NEVER] * len(cards)
    for place, way in places.items():
        reach[place] = Reach.NEXT_PASS if way.recycles else Reach.THIS_PASS
    row = list(map(StockCard, cards, reach))
    waste, stock = (
        [pile[first : first + draw] for first in range(0, len(pile), draw)]
        for pile in (row[:passed], row[passed:])
    )
    return waste, stock
