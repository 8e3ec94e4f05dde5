"""The ideas of good play, as Help teaches them and as a review files its lessons."""

from engine.language import say
from engine.messages import later
from engine.review.lessons import Idea

_NAMES = {
    Idea.TURN_UP: later("Turn up cards first."),
    Idea.KEEP_A_PLACE: later("Keep a place for the card that needs it."),
    Idea.KING: later("Keep a column for a King."),
    Idea.NO_RUSH_HOME: later("Do not rush home."),
    Idea.COUNT_THE_STOCK: later("Count the stock."),
}
_ADVICE = {
    Idea.TURN_UP: later(
        "Start with the deepest column. If you are blocked, try splitting a run or bringing a card "
        "down from home."
    ),
    Idea.KEEP_A_PLACE: later(
        "Two cards fit each place, and only one can have it. Play a waste card when it helps to "
        "turn something up."
    ),
    Idea.KING: later(
        "Empty a column only when a King is waiting, and give it to the King that frees most cards."
    ),
    Idea.NO_RUSH_HOME: later(
        "Aces and 2s are never needed in a column. A higher card may be, to hold one of the other "
        "colour."
    ),
    Idea.COUNT_THE_STOCK: later(
        "With unlimited passes, go round once to look. At draw 3, each card you take shifts the "
        "ones after it on the next pass."
    ),
}


def name(idea: Idea) -> str:
    return say(_NAMES[idea])


def advice(idea: Idea) -> str:
    return say(_ADVICE[idea])
