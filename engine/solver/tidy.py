"""Strike out a line's round trips: the search sends cards home and back at every chance."""

import numpy as np

from engine.solver.cardsets import home_tops, next_home
from engine.solver.model import (
    CARD,
    TO_HOME,
    SearchLayout,
    State,
    drawable,
    seatable,
    take_step,
    with_room,
)
from engine.solver.native import Words, compiled, inlined

_STRUCK = -1


def tidy(layout: SearchLayout, root: State, steps: list[int]) -> list[int]:
    line = np.array(steps, np.int64)
    _strike_round_trips(layout, root, line)
    return [step for step in line.tolist() if step != _STRUCK]


@inlined
def _is_legal(layout: SearchLayout, state: State, line: Words) -> bool:
    for step in line:
        if step == _STRUCK:
            continue
        room, talon = with_room(state), drawable(layout, state)
        if step & TO_HOME:
            allowed = next_home(state.home) & ((state.loose | state.bases) & room | talon)
        else:
            allowed = seatable(state, room) & (state.bases | talon | home_tops(state.home))
        if not allowed >> (step & CARD) & 1:
            return False
        state = take_step(layout, state, step)
    return True


@compiled
def _strike_round_trips(layout: SearchLayout, root: State, line: Words) -> None:
    """Wherever a card moves twice, try going straight to the second place, or not moving at all.

    From the second step on, the cards are where they were, so only the stretch between is checked.
    """
    improved = True
    while improved:
        improved, state = False, root
        for at in range(len(line)):
            step = line[at]
            if step == _STRUCK:
                continue
            again = at + 1
            while again < len(line) and line[again] != step ^ TO_HOME:
                again += 1
            if again < len(line):
                returns = (state.loose | state.home) >> (step & CARD) & 1
                line[at] = _STRUCK if returns else step ^ TO_HOME
                if _is_legal(layout, state, line[at:again]):
                    line[again], improved = _STRUCK, True
                else:
                    line[at] = step
            if line[at] != _STRUCK:
                state = take_step(layout, state, line[at])
