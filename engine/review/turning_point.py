"""Where a game was lost, as the solver can prove it.

The solver is passed in, so importing this module does not import numba.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from enum import StrEnum
from typing import TYPE_CHECKING

from engine.board import Board
from engine.cards import KING
from engine.moves import COLUMNS, HOME, Line, Move
from engine.stock import comes_round_again

if TYPE_CHECKING:
    from engine.solver import Solution

Solve = Callable[[Board, float], "Solution"]
"""Solves a position within so many seconds."""
Clock = Callable[[], float]

_SHARES = (1 / 64, 1 / 8, 1 / 2, 1)
"""The share of the whole budget that one position may have, in each round of the bisection."""


class Finding(StrEnum):
    STILL_WINNABLE = "still winnable"
    NEVER_WINNABLE = "never winnable"
    LOST = "lost"
    UNDECIDED = "undecided"


@dataclass(frozen=True, slots=True)
class TurningPoint:
    finding: Finding
    index: int | None = None
    """How many moves lead to the last position proved winnable, if one was."""
    board: Board | None = None
    """That position."""
    winning_line: Line = ()
    """A win from that position."""
    losing_move: Move | None = None
    """`line[index]`, when the finding is `LOST`."""
    proved_lost: bool = False
    """Whether the final position is proved unwinnable, which it can be even when `UNDECIDED`."""


def find_turning_point(
    start: Board, line: Sequence[Move], solve: Solve, seconds: float, clock: Clock
) -> TurningPoint:
    """Find the move of `line` that turned a winnable position into a lost one.

    A lost position leads only to lost ones, so bisection finds it. A position that the solver
    cannot decide is passed over, and tried again for longer only if it still matters.
    """
    deadline = clock() + seconds
    stops = _stops(start, line)
    last = len(stops) - 1
    winnable, lost = -1, len(stops)
    winning_line: Line = ()
    for share in _SHARES:
        tried: set[int] = set()
        while untried := [at for at in range(winnable + 1, lost) if at not in tried]:
            if (left := deadline - clock()) <= 0:
                break
            # The final position goes first: if it can be won, there is nothing to look for.
            at = last if last in untried else untried[len(untried) // 2]
            tried.add(at)
            solution = solve(stops[at][1], min(left, share * seconds))
            if solution.verdict == "winnable":
                winnable, winning_line = at, solution.moves
            elif solution.verdict == "unwinnable":
                lost = at

    if winnable < 0:
        finding = Finding.UNDECIDED if lost else Finding.NEVER_WINNABLE
        return TurningPoint(finding, proved_lost=lost <= last)
    index, board = stops[winnable]
    if winnable == last:
        return TurningPoint(Finding.STILL_WINNABLE, index, board, winning_line)
    if lost == winnable + 1:
        return TurningPoint(Finding.LOST, index, board, winning_line, line[index], True)
    return TurningPoint(Finding.UNDECIDED, index, board, winning_line, None, lost <= last)


def _stops(start: Board, line: Sequence[Move]) -> list[tuple[int, Board]]:
    """The position before each move that could lose the game, then the final one.

    However long the line, there are at most a few hundred.
    """
    stops, board = [], start
    for index, move in enumerate(line):
        if not can_be_reversed(board, move):
            stops.append((index, board))
        board = board.play(move)
    return [*stops, (len(line), board)]


def can_be_reversed(board: Board, move: Move) -> bool:
    """Whether legal moves certainly lead back to `board`, so that `move` loses nothing."""
    if move.card is None:
        return comes_round_again(board)
    source = board.pile_of(move.card)
    if source is not None and source in COLUMNS:
        at_bottom = board.up[source][0] == move.card
        return not at_bottom or (move.card.rank == KING and not board.down[source])
    return source == HOME
