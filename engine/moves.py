"""Piles, moves, and the stored form of a move."""

from __future__ import annotations

from typing import Final, NamedTuple

from engine.cards import Card
from engine.errors import UnreadableText
from engine.messages import Code, later

# A pile is a small number: a column from 0 to 6, or one of the three after them.
COLUMNS: Final = range(7)
HOME: Final = 7
WASTE: Final = 8
STOCK: Final = 9
PILE_CODES: Final = "1234567FWS"


class BadMove(Code):
    NOT_A_MOVE = later("{text} is not a move: write D, 7H-3 or AS-F.")


class Move(NamedTuple):
    """A card, with any run on it, to a column (from 0) or `HOME`. With no card, a draw."""

    card: Card | None
    to: int

    @classmethod
    def parse(cls, text: str) -> Move:
        """Read `D`, `7H-3` or `AS-F`."""
        if text == "D":
            return DRAW
        if len(text) != 4 or text[2] != "-" or text[3] not in PILE_CODES[: HOME + 1]:
            raise UnreadableText(BadMove.NOT_A_MOVE(text=repr(text[:12])))
        return cls(Card.parse(text[:2]), PILE_CODES.index(text[3]))

    def __str__(self) -> str:
        return "D" if self.card is None else f"{self.card.code}-{PILE_CODES[self.to]}"

    def __repr__(self) -> str:
        return str(self)


DRAW: Final = Move(None, WASTE)

Line = tuple[Move, ...]
"""Moves in order."""


def parse_line(text: str) -> Line:
    return tuple(Move.parse(word) for word in text.split())


def format_line(moves: Line | list[Move]) -> str:
    return " ".join(map(str, moves))
