"""A Klondike solver that sees every card. Importing this package imports numba."""

import time
from collections.abc import Callable
from functools import cache

import numpy as np

from engine.board import Board
from engine.deals import Deal
from engine.solver.deadlocks import dead_ends
from engine.solver.decide import decide
from engine.solver.difficulty import win_rate
from engine.solver.lines import play_steps
from engine.solver.model import encode
from engine.solver.seen import copy_entries
from engine.solver.shorten import shorten_steps
from engine.solver.tidy import tidy
from engine.solver.verdict import Solution, Verdict

__all__ = ["Solution", "Verdict", "solve"]

_EXAMPLE, _EXAMPLE_MEMORY = Board.deal(Deal.numbered(1)), 1_000_000
"""An easy win. Solving it runs, and so compiles, the native code."""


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
    line returned. Calls share nothing, and may run in several threads at once. The first call
    compiles the solver or loads it from the cache, which is not counted against its time.
    """
    _load_search()
    if shorten > 0:
        _load_shortening()
    started = clock()
    memory = memory_mb * 1_000_000
    layout, root = encode(board)
    verdict, steps, positions = decide(layout, root, memory, _timer(clock, started + seconds))
    if verdict is not Verdict.WINNABLE:
        return Solution(verdict, (), positions, clock() - started)
    steps = tidy(layout, root, steps)
    if steps and shorten > 0:
        steps = shorten_steps(board, layout, root, steps, memory, _timer(clock, clock() + shorten))
    return Solution(verdict, play_steps(board, steps), positions, clock() - started)


def warm_up() -> None:
    """Compile all the native code now, or load it from the cache."""
    _load_search()
    _load_shortening()
    win_rate(_EXAMPLE)


@cache
def _load_search() -> None:
    layout, root = encode(_EXAMPLE)
    tidy(layout, root, decide(layout, root, _EXAMPLE_MEMORY, lambda: False).steps)
    dead_ends(layout, root)
    copy_entries(np.zeros(1, np.int64), np.zeros(1, np.int64))


@cache
def _load_shortening() -> None:
    layout, root = encode(_EXAMPLE)
    steps = decide(layout, root, _EXAMPLE_MEMORY, lambda: False).steps
    shorten_steps(_EXAMPLE, layout, root, steps, _EXAMPLE_MEMORY, lambda: False)


def _timer(clock: Callable[[], float], deadline: float) -> Callable[[], bool]:
    return lambda: clock() >= deadline
