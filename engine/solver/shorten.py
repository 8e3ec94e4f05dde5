"""The second stage: a line with few moves and few recycles.

Ever wider beams are tried until they stop gaining. In a hard deal a beam may come to hold only
lost states; then another starts further along the line already known, where winning is easier.
"""

from collections.abc import Callable

from engine.board import Board
from engine.solver.beam import BYTES_A_ROW, Guidance, column_debts, run_beam
from engine.solver.costs import follow, set_out
from engine.solver.deadlocks import dead_ends
from engine.solver.model import Layout, State
from engine.solver.tidy import tidy

_WIDTHS = (48, 192, 768, 3072, 12288, 30000)
_PATIENCE = 2
"""How many beams in a row may gain nothing on a line that a beam found."""


def shorten_steps(
    board: Board,
    layout: Layout,
    root: State,
    steps: list[int],
    memory: int,
    out_of_time: Callable[[], bool],
) -> list[int]:
    guidance = Guidance(dead_ends(layout, root), column_debts(board))
    origin = set_out(board, root)
    cost = follow(layout, origin, steps).cost
    inherited = len(steps)  # How many of the first steps still come from the first stage.
    idle = 0
    for width in _WIDTHS:
        if width * BYTES_A_ROW > memory or idle == _PATIENCE:
            break
        idle += not inherited
        kept = 0
        while not out_of_time():
            start = follow(layout, origin, steps[:kept])
            rest, crowded = run_beam(layout, guidance, start, cost, width, out_of_time)
            if rest:
                steps = tidy(layout, root, steps[:kept] + rest)
                cost = follow(layout, origin, steps).cost
                inherited, idle = kept, 0
            if not kept and not crowded:
                return steps  # A wider beam would hold the same states.
            if inherited < 2 or (kept and not rest):
                break
            kept = inherited // 2
    return steps
