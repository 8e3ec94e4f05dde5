"""What a player knows of a position. Nothing built from it can give an unseen card away."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass

from engine.board import Board, Pile
from engine.cards import DECK, Card
from engine.rules import Rules

CardSet = int
"""Cards as the bits of a number: bit `card` is set for each."""

PartlySeen = tuple[Card | None, ...]
"""A pile with None in the place of each unseen card."""

_WHOLE_DECK: CardSet = sum(1 << card for card in DECK)


def shown_by(board: Board) -> CardSet:
    """The cards that any way of reaching `board` has turned face up.

    That is every card but the face-down ones and, on the first pass, those still in the stock.
    """
    hidden = (*board.down, board.stock if board.pass_number == 1 else ())
    return _WHOLE_DECK - sum(1 << card for pile in hidden for card in pile)


@dataclass(frozen=True, slots=True)
class Knowledge:
    """A `Board` with every unseen card blank.

    A face-down card is known if it was once face up, and an undo or a restart turned it back.
    """

    rules: Rules
    down: tuple[PartlySeen, ...]
    up: tuple[Pile, ...]
    stock: PartlySeen
    """`stock[0]` is drawn next."""
    waste: Pile = ()
    home: tuple[int, ...] = (0, 0, 0, 0)
    pass_number: int = 1
    points: int = 0

    @classmethod
    def of(cls, board: Board, seen: CardSet = 0) -> Knowledge:
        """What a player at `board` knows, having also seen the cards in `seen`."""
        seen |= shown_by(board)

        def blanked(pile: Pile) -> PartlySeen:
            return tuple([card if seen >> card & 1 else None for card in pile])

        return cls(
            board.rules,
            tuple(map(blanked, board.down)),
            board.up,
            blanked(board.stock),
            board.waste,
            board.home,
            board.pass_number,
            board.points,
        )

    @property
    def cards_home(self) -> int:
        return sum(self.home)

    @property
    def won(self) -> bool:
        return self.cards_home == 52

    @property
    def fan(self) -> Pile:
        """The waste's face-up cards. Only the last can be played."""
        return self.waste[-self.rules.draw :]

    @property
    def recycles_left(self) -> int | None:
        """None when passes are unlimited."""
        return self.rules.passes - self.pass_number if self.rules.passes else None

    @property
    def seen(self) -> CardSet:
        return _WHOLE_DECK - sum([1 << card for card in self.unseen()])

    def unseen(self) -> list[Card]:
        """The cards that lie in the blanks, in the order of a new deck."""
        placed = {card for pile in (*self.down, *self.up, self.stock, self.waste) for card in pile}
        return [card for card in DECK if card not in placed and card.rank > self.home[card.suit]]

    def imagined(self, cards: Iterable[Card] | None = None) -> Board:
        """A position that fits, with `cards` (by default `unseen()`) in the blanks.

        The rules can be asked about it as about any board. An answer holds for the real game as
        long as no move of the question has turned up one of the imagined cards.
        """
        filler = iter(self.unseen() if cards is None else cards)

        def filled(pile: PartlySeen) -> Pile:
            return tuple([card or next(filler) for card in pile])

        return Board(
            self.rules,
            tuple(map(filled, self.down)),
            self.up,
            filled(self.stock),
            self.waste,
            self.home,
            self.pass_number,
            self.points,
        )
