"""A Klondike solver that sees every card. Importing this package imports numba."""

import time
from collections.abc import Callable

from engine.board import Board
from engine.deals import Deal
from engine.solver import lines, model, search
from engine.solver.shorten import shorten as shorten_steps
from engine.solver.verdict import Solution, Verdict

__all__ = ["Solution", "Verdict", "solve"]


def solve(
    board: Board,
    *,
    seconds: float = 1.0,
    shorten: float = 0.0,
    memory_mb: int = 128,
    clock: Callable[[], float] = time.perf_counter,
) -> Solution:
    """Decide whether `board` can be won, within `seconds` and `memory_mb`.

    A win is then shortened for at most `shorten` seconds more. The engine has replayed every
    line returned. Calls share nothing, and may run in several threads at once.
    """
    started = clock()
    if board.won:
        return Solution(Verdict.WINNABLE, (), 0, 0.0)
    memory = memory_mb * 1_000_000
    layout, root = model.encode(board)
    verdict, steps, positions = search.search(
        layout, root, memory, lambda: clock() - started >= seconds
    )
    if steps and shorten > 0:
        found = clock()
        steps = shorten_steps(
            board, layout, root, steps, memory, lambda: clock() - found >= shorten
        )
    moves = lines.play_steps(board, steps) if steps else ()
    return Solution(verdict, moves, positions, clock() - started)


def warm_up() -> None:
    """Compile all the native code, or load it from the cache."""
    import numpy as np

    from engine.solver import difficulty, seen

    solve(Board.deal(Deal.numbered(1)), seconds=600, shorten=0.01, clock=lambda: 0.0, memory_mb=1)
    seen.copy_entries(np.zeros(1, np.int64), np.zeros(1, np.int64))
    difficulty.win_rate(Board.deal(Deal.numbered(1)))
