"""Where the cards that a player has seen can go, at once or after drawing."""

from __future__ import annotations

from collections.abc import Iterable

from engine.board import Board
from engine.cards import Card
from engine.errors import IllegalMove
from engine.moves import DRAW, HOME, Move
from engine.stock import reach


class Openings:
    """A card of `unseen` neither moves nor takes another, even if `board` has just turned it up."""

    def __init__(self, board: Board, unseen: frozenset[Card]) -> None:
        self.board, self._unseen = board, unseen
        columns = sorted(zip(board.down, board.up, strict=True), key=lambda pair: -len(pair[0]))
        self.covers = {up[0]: len(down) for down, up in columns if down and up[0] not in unseen}
        """The cards that lie on face-down ones, with how many, the most first."""
        self.in_reach = [card for card in reach(board) if card not in unseen]
        """The cards that drawing can bring to the top of the waste, the nearest first."""

    def waiting(self) -> list[Card]:
        """The cards that want a place."""
        return [*self.covers, *self.in_reach]

    def top(self, column: int) -> Card | None:
        """The last card of `column`, or None if it is empty."""
        return self.board.up[column][-1] if self.board.up[column] else None

    def tops(self) -> list[Card]:
        return [up[-1] for up in self.board.up if up and up[-1] not in self._unseen]

    def has_a_place(self, card: Card) -> bool:
        """Whether a pile would take `card`, even if it cannot be got at."""
        return self.board.goes_home(card) or bool(self._columns_taking(card))

    def places(self, card: Card) -> list[int]:
        """The columns that `card` can really get to, and then `HOME` if it can."""
        is_free = card in self.in_reach or card in self.tops()
        return self.columns(card) + [HOME] * (is_free and self.board.goes_home(card))

    def columns(self, card: Card) -> list[int]:
        can_move = card in self.in_reach or self.board.pile_of(card) is not None
        return self._columns_taking(card) if can_move else []

    def _columns_taking(self, card: Card) -> list[int]:
        return [to for to in self.board.columns_for(card) if self.top(to) not in self._unseen]


def can_play_in_turn(board: Board, moves: Iterable[Move]) -> bool:
    """Whether these card moves are legal, drawing as far as each card that is in the stock."""
    try:
        for move in moves:
            way = reach(board).get(move.card) if move.card else None
            board = board.play_all([DRAW] * (way.draws if way else 0)).play(move)
    except IllegalMove:
        return False
    return True
