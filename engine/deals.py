"""An order of the 52 cards, and the numbered orders."""

from __future__ import annotations

import hashlib
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass

from engine.cards import DECK, Card
from engine.errors import UnreadableText
from engine.messages import Code, later

LAST_DEAL = 2**53 - 1


class BadDeal(Code):
    OUT_OF_RANGE = later("Deal numbers run from 1 to {last}.")
    WRONG_LENGTH = later("A deal is its number, or its cards in 104 characters; this has {length}.")
    REPEATED = later("Each of the 52 cards must appear once (repeated: {repeated}).")
    MISSING = later("Each of the 52 cards must appear once (missing: {missing}).")
    REPEATED_AND_MISSING = later(
        "Each of the 52 cards must appear once (repeated: {repeated}; missing: {missing})."
    )


@dataclass(frozen=True, slots=True)
class Deal:
    """Columns 1 to 7, each from its deepest card, then the stock in drawing order."""

    cards: tuple[Card, ...]

    def __post_init__(self) -> None:
        check_whole_deck(self.cards)

    @classmethod
    def numbered(cls, number: int) -> Deal:
        """The cards sorted by the SHA-256 digest of `number:card`. This never changes."""
        if not 1 <= number <= LAST_DEAL:
            # As text, so that it is shown as it must be typed, with no separators.
            raise UnreadableText(BadDeal.OUT_OF_RANGE(last=str(LAST_DEAL)))

        def digest(card: Card) -> bytes:
            return hashlib.sha256(f"{number}:{card.code}".encode()).digest()

        return cls(tuple(sorted(DECK, key=digest)))

    @classmethod
    def parse(cls, text: str) -> Deal:
        """Read a deal number or the 104-character form."""
        text = text.strip().upper()
        if text.isascii() and text.isdigit() and len(text) < 104:
            return cls.numbered(int(text))
        if len(text) != 104:
            raise UnreadableText(BadDeal.WRONG_LENGTH(length=str(len(text))))
        return cls(tuple(Card.parse(text[at : at + 2]) for at in range(0, 104, 2)))

    def __str__(self) -> str:
        return "".join(card.code for card in self.cards)


def check_whole_deck(cards: Iterable[Card]) -> None:
    cards = list(cards)
    if len(cards) == len(set(cards)) == len(DECK):
        return
    counts = Counter(cards)
    repeated = " ".join(card.code for card in DECK if counts[card] > 1)
    missing = " ".join(card.code for card in DECK if not counts[card])
    if repeated and missing:
        raise UnreadableText(BadDeal.REPEATED_AND_MISSING(repeated=repeated, missing=missing))
    if repeated:
        raise UnreadableText(BadDeal.REPEATED(repeated=repeated))
    raise UnreadableText(BadDeal.MISSING(missing=missing))
