"""Rules that exist only for the buttons and the data of version 1.x. Nothing new uses them."""

from __future__ import annotations

from datetime import date

from bot.storage import notes
from bot.storage.database import Connection
from engine import Board
from engine.moves import DRAW, Line
from engine.play.taps import check_free_draw
from engine.play.usefulness import has_place
from engine.stock import can_draw_free


def skip(board: Board) -> Line:
    """The Skip button's draws: up to a playable card, a paid recycle, or one full round."""
    check_free_draw(board)
    start, draws, recycled = len(board.waste), 0, False
    while can_draw_free(board):
        recycled = recycled or not board.stock
        board, draws = board.play(DRAW), draws + 1
        if board.waste and has_place(board, board.waste[-1]):
            break
        if recycled and len(board.waste) >= start:
            break
    return (DRAW,) * draws


async def ranks_by_score(connection: Connection, day: date) -> bool:
    """Whether play on `day` began under 1.x, whose order it then keeps."""
    last = await notes.get(connection, "last_day_ranked_by_score")  # Written by migration 3.
    return last is not None and day <= date.fromisoformat(last)
