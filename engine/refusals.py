"""Why the rules forbid a move."""

from engine.cards import KING, Card
from engine.messages import Code, Message, later, later_n


class Illegal(Code):
    ALREADY_WON = later("This game is already won.")
    NOTHING_TO_DRAW = later("The stock and the waste are both empty.")
    STOCK_SPENT = later_n(
        "The stock is spent: this game allows {n} pass through it.",
        "The stock is spent: this game allows {n} passes through it.",
    )
    COVERED_AT_HOME = later(
        "{card} is covered at home; only a foundation's top card can come down."
    )
    COVERED_IN_WASTE = later("{card} is covered in the waste; only {top} can move.")
    COVERED_IN_COLUMN = later("{card} is covered; cards go home one at a time, {top} first.")
    NOT_SHOWING = later("{card} is not showing; only a face-up card can move.")
    ALREADY_HOME = later("{card} is already home.")
    NOT_NEXT_HOME = later("{card} cannot go home yet; foundations build up by suit, {next} next.")
    NO_SUCH_PLACE = later("A card can only go to a column or home.")
    ALREADY_THERE = later("{card} is already in column {column}.")
    NOT_A_KING = later("Only a King can fill an empty column, not {card}.")
    NEEDS_EMPTY = later("{card} needs an empty column; column {column} ends in {top}.")
    # Translators: {rank} is a number from 2 to 10.
    NEEDS_BLACK = later("{card} needs a black {rank}; column {column} ends in {top}.")
    NEEDS_BLACK_JACK = later("{card} needs a black Jack; column {column} ends in {top}.")
    NEEDS_BLACK_QUEEN = later("{card} needs a black Queen; column {column} ends in {top}.")
    NEEDS_BLACK_KING = later("{card} needs a black King; column {column} ends in {top}.")
    # Translators: {rank} is a number from 2 to 10.
    NEEDS_RED = later("{card} needs a red {rank}; column {column} ends in {top}.")
    NEEDS_RED_JACK = later("{card} needs a red Jack; column {column} ends in {top}.")
    NEEDS_RED_QUEEN = later("{card} needs a red Queen; column {column} ends in {top}.")
    NEEDS_RED_KING = later("{card} needs a red King; column {column} ends in {top}.")


# A court card has a sentence of its own, as its gender changes the words round it.
_BLACK_COURTS = {
    11: Illegal.NEEDS_BLACK_JACK,
    12: Illegal.NEEDS_BLACK_QUEEN,
    13: Illegal.NEEDS_BLACK_KING,
}
_RED_COURTS = {11: Illegal.NEEDS_RED_JACK, 12: Illegal.NEEDS_RED_QUEEN, 13: Illegal.NEEDS_RED_KING}


def does_not_fit(card: Card, column: int, top: Card) -> Message:
    """What `card` needs, and that `column` (from 0) ends in `top` instead."""
    fields = {"card": card, "column": column + 1, "top": top}
    if card.rank == KING:
        return Illegal.NEEDS_EMPTY(**fields)
    wanted = card.rank + 1
    if court := (_BLACK_COURTS if card.red else _RED_COURTS).get(wanted):
        return court(**fields)
    return (Illegal.NEEDS_BLACK if card.red else Illegal.NEEDS_RED)(rank=wanted, **fields)
