"""The end of a game, when no card is left to guess and the solver may be asked without peeking."""

import math
from collections.abc import Callable
from itertools import count

from engine.board import Board
from engine.solver import Solution, solve

_LOOKS_TO_DECIDE = 60
_LOOKS_TO_SHORTEN = 40
_MEMORY_MB = 12


def solve_known(board: Board, out_of_time: Callable[[], bool], *, shorten: bool) -> Solution:
    """The budget is counted in the solver's looks at the clock, so that answers repeat."""
    looks = count()
    return solve(
        board,
        seconds=_LOOKS_TO_DECIDE,
        shorten=_LOOKS_TO_SHORTEN if shorten else 0,
        memory_mb=_MEMORY_MB,
        clock=lambda: math.inf if out_of_time() else next(looks),
    )
