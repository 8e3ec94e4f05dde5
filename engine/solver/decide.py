"""The first stage: find a win in the real game, or prove that an easier game has none.

Most lost deals are lost for a small reason, while a search of them drowns in the many orders of
playing the rest of the talon. So the real search takes turns with that of an easier game, which
keeps only the talon's first few cards and makes the rest spare. How draws group those first
cards does not depend on the later ones, and the last of them is always in reach, so every real
line can be followed there. Each time the easier game is won, one that keeps more takes its place.
"""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from engine.solver.deadlocks import dead_ends
from engine.solver.model import SearchLayout, State, with_spares
from engine.solver.search import Search
from engine.solver.verdict import Verdict

FIRST_TRY = 4_000
"""Positions searched before anything else is prepared, which is enough for most deals."""
_TURN = 16_000
"""Positions searched between looks at the clock: a few milliseconds."""
_CARDS_KEPT = (0, 3, 6, 9, 12, 15)


class Decision(NamedTuple):
    verdict: Verdict
    steps: list[int]
    positions: int


def decide(
    layout: SearchLayout, root: State, memory: int, out_of_time: Callable[[], bool]
) -> Decision:
    if layout.draw == 1 and not layout.limited:
        # Every talon card is always in reach, so the real game is the one that keeps none.
        real, ladder = Search(*with_spares(layout, root, 0), memory), []
    else:
        real = Search(layout, root, memory * 3 // 4)
        ladder = [kept for kept in _CARDS_KEPT if kept + 3 < root.talon.bit_count()]
    dead = np.zeros(0, np.bool_)
    easier: Search | None = None
    spent_on_easier = 0
    verdict = real.advance(FIRST_TRY, dead, out_of_time)
    while verdict is Verdict.UNKNOWN and not out_of_time():
        if real.positions < FIRST_TRY and not real.out_of_memory:
            verdict = real.advance(FIRST_TRY - real.positions, dead, out_of_time)
        elif not len(dead):
            dead = dead_ends(layout, root)
            if dead[0]:
                verdict = Verdict.UNWINNABLE
        elif (easier or ladder) and (real.out_of_memory or spent_on_easier < real.positions):
            easier = easier or Search(*with_spares(layout, root, ladder.pop(0)), memory // 4)
            before = easier.positions
            found = easier.advance(min(_TURN, real.positions), dead, out_of_time)
            spent_on_easier += easier.positions - before
            if found is Verdict.UNWINNABLE:
                verdict = found
            elif found is Verdict.WINNABLE or easier.out_of_memory:
                easier = None
        elif real.out_of_memory:
            break
        else:
            verdict = real.advance(min(_TURN, real.positions), dead, out_of_time)
    steps = real.winning_steps() if verdict is Verdict.WINNABLE else []
    return Decision(verdict, steps, real.positions + spent_on_easier)
