"""What the reasons for a draw and for a card move both start from."""

from __future__ import annotations

from engine.board import Board
from engine.cards import Card
from engine.moves import Line
from engine.play.goals import Goal
from engine.play.reasons.openings import Openings


class Subject:
    """The positions at an option's start, before its last move, and after it.

    `gains` and `costs` come weightiest first. `plain_fact` is for an option with no gain to name.
    """

    def __init__(
        self, board: Board, unseen: frozenset[Card], goal: Goal, moves: Line, sequel: Line
    ) -> None:
        self.unseen, self.goal, self.last, self.sequel = unseen, goal, moves[-1], sequel
        self.start = Openings(board, unseen)
        self.before = Openings(board.play_all(moves[:-1]), unseen)
        self.after = Openings(self.before.board.play(self.last), unseen)
        self.recycles = self.after.board.pass_number > board.pass_number

    def an_unseen_card_wants(self, parent: Card) -> bool:
        """Whether one fits on `parent`, and could not simply go home."""
        goes_home = self.after.board.goes_home
        return any(card.builds_on(parent) and not goes_home(card) for card in self.unseen)
