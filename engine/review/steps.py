"""A finished game cut into steps, and which of those were the player's own choices."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass

from engine.board import Board
from engine.game import Game
from engine.knowledge import CardSet, Knowledge, shown_by
from engine.moves import DRAW, HOME, Line, Move
from engine.play.finishing import finish_is_known
from engine.play.goals import Goal
from engine.play.usefulness import has_place, is_safe
from engine.review.turning_point import can_be_reversed


@dataclass(frozen=True, slots=True)
class Step:
    """A card move with the draws of its tap that lead to it, or else only draws.

    Only its last move can show an unseen card.
    """

    index: int
    """How many moves had been made before it."""
    knowledge: Knowledge
    moves: Line
    is_a_choice: bool
    """Whether the player made it, and it could have given something away."""


def steps_in(start: Board, game: Game, goal: Goal) -> Iterator[Step]:
    board, index, taps = start, 0, game.taps()
    for place, (tap, recalled) in enumerate(zip(taps, game.recalled_at_taps(), strict=True), 1):
        is_last = game.board.won and place == len(taps)
        is_auto_complete = is_last and finish_is_known(board, recalled | shown_by(board))
        chosen = 0 if is_auto_complete else _chosen_in(board, tap)
        for part, by_player in ((tap[:chosen], True), (tap[chosen:], False)):
            for before, moves in _cut(board, recalled, part):
                is_a_choice = by_player and can_cost(before, moves, goal)
                yield Step(index, Knowledge.of(before, recalled), moves, is_a_choice)
                index += len(moves)
            board = board.play_all(part)


def can_cost(board: Board, moves: Line, goal: Goal) -> bool:
    """Whether `moves` may give anything away. A free look, or a safe card home, never does."""
    for move in moves:
        counts_as_a_move = move == DRAW and goal is Goal.MOVES
        if counts_as_a_move or not (can_be_reversed(board, move) or _is_safe_home(board, move)):
            return True
        board = board.play(move)
    return False


def _chosen_in(board: Board, tap: Line) -> int:
    """How many of the moves of `tap` the player chose. The log does not say.

    The bot only ever adds to the end of a tap: safe cards home, and draws past a card that has no
    place, whether the stock turns by itself or Next playable turns it.
    """
    chosen = 1
    for made, move in enumerate(tap, 1):
        passes_nothing = move == DRAW and not (board.waste and has_place(board, board.waste[-1]))
        if not (passes_nothing or _is_safe_home(board, move)):
            chosen = made
        board = board.play(move)
    return chosen


def _is_safe_home(board: Board, move: Move) -> bool:
    if move.card is None or move.to != HOME or not is_safe(board, move.card):
        return False
    # At draw 3, taking a card from the waste regroups the stock.
    return board.rules.draw == 1 or move.card not in board.waste


def _cut(board: Board, recalled: CardSet, moves: Line) -> Iterator[tuple[Board, Line]]:
    """`moves` cut after each that moves or shows a card, each part with the board before it."""
    before, first, seen = board, 0, recalled | shown_by(board)
    for end, move in enumerate(moves, 1):
        board = board.play(move)
        if move.card or end == len(moves) or shown_by(board) & ~seen:
            yield before, moves[first:end]
            before, first, seen = board, end, seen | shown_by(board)
