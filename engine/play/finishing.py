"""Playing a game out once every column is face up, as Auto-complete does."""

from __future__ import annotations

from collections.abc import Iterable

from engine.board import Board
from engine.knowledge import CardSet
from engine.moves import DRAW, HOME, Line, Move
from engine.play.goals import Goal


def finish_is_known(board: Board, seen: CardSet) -> bool:
    """Whether the cards seen are enough to tell if the game can be played out to a win."""
    if any(board.down):
        return False
    any_order_wins = board.rules.draw == 1 and not board.rules.passes
    return any_order_wins or all(seen >> card & 1 for card in board.stock)


def best_finish(board: Board, wins: Iterable[Line], goal: Goal) -> Line:
    """The shortest, of those that leave the most points unless the goal is moves.

    Empty lines are passed over.
    """
    found = filter(None, wins)
    if goal is Goal.MOVES:
        return min(found, key=len, default=())
    return max(found, key=lambda line: (board.play_all(line).points, -len(line)), default=())


def simple_finish(board: Board) -> Line:
    """A winning line from a board with no face-down card, or nothing if plain play fails."""
    if any(board.down):
        return ()
    # Parking waste cards in columns spares recycles; at draw 3 it can also regroup them badly.
    return _play_out(board, park=True) or _play_out(board, park=False)


def _play_out(board: Board, *, park: bool) -> Line:
    line: list[Move] = []
    idle_recycles = 0
    while not board.won:
        tops = [pile[-1] for pile in (*board.up, board.waste) if pile]
        if ready := [card for card in tops if board.goes_home(card)]:
            move = Move(min(ready), HOME)
        elif park and board.waste and (columns := board.columns_for(board.waste[-1])):
            move = Move(board.waste[-1], columns[0])
        elif board.can_draw and idle_recycles < 2:
            move = DRAW
        else:
            return ()
        idle_recycles = idle_recycles + (not board.stock) if move == DRAW else 0
        line.append(move)
        board = board.play(move)
    return tuple(line)
