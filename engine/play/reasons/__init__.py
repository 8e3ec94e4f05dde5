"""Why an option is worth considering: what its last move gains, and what it gives up.

A reason is read off the cards that the player has seen, and names no other. It states facts and no
opinion, and `tests/claims.py` checks each of its sentences.
"""

from __future__ import annotations

from itertools import chain

from engine.board import Board
from engine.cards import Card
from engine.messages import Message
from engine.moves import DRAW, Line
from engine.play.goals import Goal
from engine.play.reasons.card_moves import CardMove
from engine.play.reasons.draws import Draw
from engine.play.reasons.sentences import Cost, Gain, Reason

__all__ = ["Cost", "Gain", "Reason", "reason_for", "reason_for_win"]


def reason_for(
    board: Board, unseen: frozenset[Card], goal: Goal, moves: Line, sequel: Line, *, is_best: bool
) -> Message:
    """One or two sentences. `sequel` is how the coach would go on, as far as the next reveal.

    The best option is only argued for. What it costs in points, passes or moves is on its label.
    """
    kind = Draw if moves[-1] == DRAW else CardMove
    option = kind(board, unseen, goal, moves, sequel)
    gains = option.gains()
    first = next(gains, None) or option.plain_fact()
    second = next(gains if is_best else chain(option.costs(), gains), None)
    return first if second is None else Reason.BOTH(first=first, second=second)


def reason_for_win(board: Board, moves: Line) -> Message:
    """For `moves` that begin a sure win."""
    if board.play_all(moves).won:
        return Gain.WINS()
    card = moves[-1].card
    return Gain.SURE_WIN_AHEAD() if card is None else Gain.SURE_WIN(card=card)
