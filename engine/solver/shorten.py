"""The second stage: a line with few moves and few recycles.

Ever wider beams are tried until they stop gaining. In a hard deal a beam may come to hold only
lost states, because some step looks good long before it can be afforded. The search then finds
which step lost the beam's line, that step is barred until later in the game, and the beam runs
again. If that fails too, another beam starts further along the line already known, where winning
is easier.
"""

from bisect import bisect_left
from collections.abc import Callable
from itertools import accumulate

import numpy as np

from engine.board import Board
from engine.solver.beam import BYTES_A_ROW, STAGES, Guidance, column_debts, run_beam, stage_of
from engine.solver.costs import Journey, follow, set_out
from engine.solver.deadlocks import dead_ends
from engine.solver.model import CARD, TO_HOME, SearchLayout, State, with_spares
from engine.solver.search import Search
from engine.solver.tidy import tidy
from engine.solver.verdict import Verdict

_WIDTHS = (48, 192, 768, 3072, 12288, 30000)
_PATIENCE = 2
"""How many beams in a row may gain nothing on a line that a beam found."""
_RETRIES = {48: 10, 192: 25, 768: 12, 3072: 3}
"""By width, how many steps may be barred. The wider the beam, the more each run costs."""
_WIDE = 3072
"""A bar is a guess, which may shut out the best line, so each beam this wide starts with none."""
_POSITIONS_A_CHECK = 3000


def shorten_steps(
    board: Board,
    layout: SearchLayout,
    root: State,
    steps: list[int],
    memory: int,
    out_of_time: Callable[[], bool],
) -> list[int]:
    barred = np.zeros((STAGES, 2), np.int64)
    guidance = Guidance(dead_ends(layout, root), column_debts(board), barred)
    origin = set_out(board, root)
    cost = follow(layout, origin, steps).cost
    inherited = len(steps)  # How many of the first steps still come from the first stage.
    idle = 0
    for width in _WIDTHS:
        if width * BYTES_A_ROW > memory or idle == _PATIENCE:
            break
        idle += not inherited
        if width >= _WIDE:
            barred[:] = 0
        kept, retries = 0, _RETRIES.get(width, 0)
        while not out_of_time():
            start = follow(layout, origin, steps[:kept])
            rest, won, crowded = run_beam(layout, guidance, start, cost, width, out_of_time)
            if won:
                steps = tidy(layout, root, steps[:kept] + rest)
                cost = follow(layout, origin, steps).cost
                inherited, idle = kept, 0
            if not kept and not crowded and not barred.any():
                return steps  # A wider beam would hold the same states.
            if not (won or kept) and inherited and retries:
                retries -= 1
                if _bar_losing_step(layout, guidance, origin, rest, memory):
                    continue
            if inherited < 2 or (kept and not won):
                break
            kept = inherited // 2
    return steps


def _bar_losing_step(
    layout: SearchLayout, guidance: Guidance, origin: Journey, line: list[int], memory: int
) -> bool:
    """Bar the step that lost `line`, up to the stage at which it did. False if none lost it."""
    journeys = accumulate(line, lambda at, step: follow(layout, at, [step]), initial=origin)
    states = [journey.state for journey in journeys]
    at = bisect_left(states, True, 1, key=lambda s: not _is_won(layout, guidance, s, memory)) - 1
    if at == len(line):
        return False
    guidance.barred[: stage_of(states[at]) + 1, line[at] // TO_HOME] |= 1 << (line[at] & CARD)
    return True


def _is_won(layout: SearchLayout, guidance: Guidance, state: State, memory: int) -> bool:
    """Whether a short search finds a win."""
    if layout.draw == 1 and not layout.limited:
        layout, state = with_spares(layout, state, 0)
    search, verdict = Search(layout, state, memory), Verdict.UNKNOWN
    while verdict is Verdict.UNKNOWN and (left := _POSITIONS_A_CHECK - search.positions) > 0:
        if search.out_of_memory:
            break
        verdict = search.advance(left, guidance.dead, lambda: False)
    return verdict is Verdict.WINNABLE
