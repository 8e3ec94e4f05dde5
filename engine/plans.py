"""Keeping a winning line up to date while the game goes on.

A plan is only ever replaced by a shorter one, or dropped. It is dropped when the player
leaves it, or when autoplay takes a card that it needed, which happens at most once a card.
So a player who follows plans never goes round in a circle.
"""

from __future__ import annotations

from collections.abc import Sequence

from engine.board import Board
from engine.errors import IllegalMove
from engine.moves import DRAW, HOME, Move

Plan = tuple[Move, ...]


def with_late_draws(board: Board, moves: Sequence[Move]) -> Plan:
    """The card moves of a winning line, drawing only when the next card is in the stock.

    Every run of draws then ends on a playable card, so Skip never overshoots it.
    Returns nothing if the moves do not win.
    """
    plan: list[Move] = []
    try:
        for move in moves:
            if move.card is None:
                continue
            if move.card in board.stock or move.card in board.waste:
                patience = 2 * (len(board.stock) + len(board.waste) + 1)
                while patience and board.waste[-1:] != (move.card,):
                    board, patience = board.play(DRAW), patience - 1
                    plan.append(DRAW)
            board = board.play(move)
            plan.append(move)
    except IllegalMove:
        return ()
    return tuple(plan) if board.won else ()


def after_tap(plan: Plan, tap: Sequence[Move], board: Board) -> Plan:
    """What is left of `plan` on `board`, which `tap` has just led to."""
    if plan[: len(tap)] == tuple(tap):
        return plan[len(tap) :]
    rest = list(plan)
    for move in tap:
        if move.to == HOME:
            # The card got there early, so it needs none of its stops on the way.
            arrival = rest.index(move) + 1 if move in rest else 0
            rest[:arrival] = [step for step in rest[:arrival] if step.card != move.card]
        elif move in rest:
            rest.remove(move)
    mended = with_late_draws(board, rest) if plan else ()
    return mended if len(mended) < len(plan) else ()
