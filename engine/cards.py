"""The 52 cards and their names."""

from __future__ import annotations

from enum import IntEnum

from engine.errors import UnreadableText
from engine.messages import Code, Message, later

ACE, KING = 1, 13
RANK_CODES = "A23456789TJQK"
RANK_LABELS = ("A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K")


class BadCard(Code):
    NOT_A_CARD = later("{text} is not a card: write a rank of A23456789TJQK and a suit of CDHS.")


class RankName(Code):
    ACE = later("Ace")
    JACK = later("Jack")
    QUEEN = later("Queen")
    KING = later("King")


_NAMED_RANKS = {ACE: RankName.ACE, 11: RankName.JACK, 12: RankName.QUEEN, KING: RankName.KING}


def rank_field(rank: int) -> Message | int:
    """A rank as the field of a message: its name, or its number if it has none."""
    return _NAMED_RANKS[rank]() if rank in _NAMED_RANKS else rank


class Suit(IntEnum):
    CLUBS = 0
    DIAMONDS = 1
    HEARTS = 2
    SPADES = 3

    @property
    def red(self) -> bool:
        return self in (Suit.DIAMONDS, Suit.HEARTS)

    @property
    def symbol(self) -> str:
        return "♣♦♥♠"[self]

    @property
    def word(self) -> str:
        return self.name.lower()


class Card(int):
    """A card, as the number `4 * rank + suit`, which is never zero."""

    rank: int
    suit: Suit
    red: bool
    code: str
    """As stored: `TH`."""
    label: str
    """As people see it: `10♥`."""
    words: str
    """As a screen reader should say it: `10 of hearts`."""

    def __init__(self, number: int) -> None:
        self.rank, self.suit = number // 4, Suit(number % 4)
        if not ACE <= self.rank <= KING:
            raise ValueError(f"{number} is not the number of a card.")
        self.red = self.suit.red
        self.code = RANK_CODES[self.rank - 1] + self.suit.name[0]
        self.label = RANK_LABELS[self.rank - 1] + self.suit.symbol
        self.words = f"{rank_field(self.rank)} of {self.suit.word}"

    @staticmethod
    def of(rank: int, suit: int) -> Card:
        return _BY_NUMBER[4 * rank + suit]

    @staticmethod
    def parse(code: str) -> Card:
        try:
            return _BY_CODE[code]
        except KeyError:
            raise UnreadableText(BadCard.NOT_A_CARD(text=repr(code[:12]))) from None

    def builds_on(self, other: Card) -> bool:
        return other.rank == self.rank + 1 and other.red != self.red

    def __str__(self) -> str:
        return self.code

    __repr__ = __str__


DECK = tuple(Card(4 * rank + suit) for suit in Suit for rank in range(ACE, KING + 1))
_BY_NUMBER: dict[int, Card] = {card: card for card in DECK}
_BY_CODE = {card.code: card for card in DECK}
