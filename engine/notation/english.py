"""Moves as people read and type them, for callers that want no more than a label or a move."""

from engine.board import Board
from engine.errors import IllegalMove
from engine.moves import Line, Move
from engine.notation.resolving import move_name, resolve
from engine.notation.typed import InList, read_typed

__all__ = ["describe", "move_name", "read_moves", "resolve"]


def describe(board: Board, move: Move) -> str:
    """`move_name` in English."""
    return str(move_name(board, move))


def read_moves(board: Board, text: str) -> Line:
    """All the moves of an English `text`, or a refusal that names no unseen card.

    That a list is refused at all can tell of such a card, so games use `read_typed` instead.
    """
    typed = read_typed(text, board)
    if not typed.whole:
        raise IllegalMove(InList.NOT_WHOLE())
    return typed.moves
