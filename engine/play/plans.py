"""Plans: winning lines, cut into taps and kept up to date while the game goes on.

A tap only ever leaves a plan shorter, or drops it. It is dropped when the player leaves it, or
when autoplay takes a card that it needed, which happens at most once a card. So a player who
follows plans never goes round in a circle.
"""

from __future__ import annotations

from collections.abc import Sequence
from itertools import takewhile

from engine.board import Board
from engine.errors import IllegalMove
from engine.knowledge import Knowledge, shown_by
from engine.moves import DRAW, HOME, Line, Move

Plan = Line
"""A line that wins."""

LONGEST_TAP = 6
"""Card moves in one hint. With the draws before each, more might not fit in a button's id."""


def first_tap(knowledge: Knowledge, line: Sequence[Move]) -> Plan:
    """As much of `line` as one button can play without naming an unseen card.

    That is its card moves up to the first move that shows one, or else just its first draws.
    """
    board, seen = knowledge.imagined(), knowledge.seen
    ends: list[int] = []
    for end, move in enumerate(line, 1):
        board = board.play(move)
        if move.card:
            ends.append(end)
        if shown_by(board) & ~seen or len(ends) == LONGEST_TAP:
            break
    return tuple(line[: ends[-1]] if ends else takewhile(DRAW.__eq__, line))


def makes_progress(knowledge: Knowledge, moves: Sequence[Move]) -> bool:
    """Whether `moves` show a new card, turn one up or take one from the waste."""
    before = knowledge.imagined()
    after = before.play_all(moves)
    return (
        bool(shown_by(after) & ~knowledge.seen)
        or after.down != before.down
        or len(after.stock + after.waste) < len(before.stock + before.waste)
    )


def with_late_draws(board: Board, moves: Sequence[Move]) -> Plan:
    """The card moves of a winning line, drawing only when the next card is in the stock.

    Every run of draws then ends on a playable card, so a hint never draws in vain.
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
