"""The words of the move language, as `engine.notation.scanner` finds them in a text."""

from __future__ import annotations

from dataclasses import dataclass, field
from enum import Enum, auto

from engine.cards import Card, Suit


class Sign(Enum):
    TO = auto()
    ON = auto()
    FROM = auto()
    TO_AFTER = auto()
    """As `TO`, but written after its place, which may then open the move."""
    BREAK = auto()
    FULL_STOP = auto()
    """A break, unless it only ends an abbreviation or numbers a list."""
    A = auto()
    """An Ace, or the article."""
    A_OR_TO = auto()
    """`A`, in a language where that is also a word for "to"."""
    E_OR_BREAK = auto()
    """An empty column, in a language where `e` is also a word for "and"."""
    STOCK = auto()
    """The "Stock:" of a button's label."""
    COST = auto()
    """The brackets that end a button's label, and say what it costs."""


@dataclass(frozen=True, slots=True)
class Draws:
    count: int = 1
    of_cards: bool = False
    """Whether `count` is of cards, of which one draw may turn three."""
    recycle: bool = False
    alone: bool = False
    """Whether it must stand between breaks, as German "ziehen" also means to move a card."""
    turns_cards: bool = False
    """Whether a recycle on the way is made without being counted, as in "Draw 3 times"."""
    lookalike: Card | None = None
    """The card that the same letters could name: 4♦ for `d4`."""


@dataclass(frozen=True, slots=True)
class Rank:
    """Any card of a rank, and of one of `suits` if that is not None."""

    rank: int
    suits: frozenset[Suit] | None = None
    bare: bool = field(default=False, compare=False)
    """Whether it is only an index, to which a `d` could add the suit."""

    def fits(self, card: Card) -> bool:
        return card.rank == self.rank and (self.suits is None or card.suit in self.suits)


@dataclass(frozen=True, slots=True)
class Place:
    pile: int
    bare: bool = field(default=False, compare=False)
    """Whether it is only a digit, which could be a rank too."""
    needs_join: bool = field(default=False, compare=False)
    """Whether it is a column only beside "to" or "from", as "first" is not in `draw first`."""
    lookalike: Card | None = field(default=None, compare=False)
    """The card that the same letters could name: 4♣ for `c4`."""


@dataclass(frozen=True, slots=True)
class Empty:
    """Any empty column."""


Source = Card | Rank | Place
Target = Source | Empty
Word = Target | Draws | Sign
