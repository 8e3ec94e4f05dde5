"""Games that the network plays by itself, from which `scripts/fit_coach.py` teaches it.

Each pending position is to be taught the odds of the best way from the position that followed,
corrected by how the rest of the game went: the method known as TD(λ). The bot never imports this.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from engine.coach.judging import Judge, odds_of
from engine.coach.model import BLANK, Slots, in_step, lay_out, settle, show
from engine.coach.reveals import after_draw, find_ways
from engine.solver.cardsets import ALL, KINGS
from engine.solver.model import State, load, store
from engine.solver.native import Words, compiled, inlined, internal

MOST_REVEALS = 45
_BREADTH = 120
_STRAYING = 0.1
"""How often a way other than the best is taken, so that players' mistakes are understood too."""
_HASTY_GAMES, _HASTY_STRAYING = 0.15, 0.6
"""The share of games in which moves come before free looks at the stock, and how often they do."""
_CUT_SHORT = 0.25
"""The chance, at each reveal, of leaving a game whose result is all but certain."""


class Lessons(NamedTuple):
    """Pending positions, each with the odds that it is to be taught."""

    slots: Slots
    states: Words
    odds: NDArray[np.float64]


@inlined
def _deal(deck: Slots, slots: Slots, recycles: int) -> State:
    slots[:] = BLANK
    loose = bases = heights = 0
    for column in range(7):
        slots[7 * column + column] = deck[column]
        if column == 0 and KINGS >> deck[0] & 1:
            loose = 1 << deck[0]
        else:
            bases |= 1 << deck[column]
            heights |= column + 1 << 3 * column
    return State(loose, bases, 0, (1 << 24) - 1, 0, recycles, heights)


@internal
def _choose(
    judge: Judge, slots: Slots, state: State, hasty: bool, dice: NDArray[np.float64]
) -> tuple[State, float, float]:
    """The end of the way taken, its odds, and the best way's odds, which are 0 if there is none."""
    known, ways = lay_out(judge.layout, slots, state), judge.ways
    state = settle(known, state)
    may_look = known.blanks != 0 and in_step(known.layout, state)
    strays = dice[0] < (_HASTY_STRAYING * hasty if may_look else _STRAYING)
    found, best = find_ways(known, state, ways, _BREADTH, not strays), 0
    if not found:
        return state, 0.0, 0.0
    for way in range(found):
        judge.odds[way] = odds_of(judge, known, slots, load(ways.nodes, ways.ends[way]))
        if judge.odds[way] > judge.odds[best]:
            best = way
    taken, best_odds = best, judge.odds[best]
    if strays:
        one, other = int(dice[1] * found), int(dice[2] * found)
        taken = one if judge.odds[one] > judge.odds[other] else other
        if may_look:
            best_odds = odds_of(judge, known, slots, after_draw(known, state))
    return load(ways.nodes, ways.ends[taken]), judge.odds[taken], best_odds


@compiled
def play_games(
    judge: Judge,
    recycles: int,
    decks: Slots,
    dice: NDArray[np.float64],
    lessons: Lessons,
    opinions: NDArray[np.float64],
    hopeless: float,
    memory: float,
) -> tuple[int, float]:
    """Play a game with each deck. Returns the number of lessons written, and of games won.

    `dice` has four numbers for each turn of each game, and `opinions` room for two for each turn.
    """
    size, wins = 0, 0.0
    for game in range(len(decks)):
        slots = lessons.slots[size]
        state, dealt, turn = _deal(decks[game], slots, recycles), 7, 0
        hasty = dice[game, 0, 3] < _HASTY_GAMES
        while True:
            end, taken, result = _choose(judge, slots, state, hasty, dice[game, turn])
            certain = not hopeless < result < 0.99 and dice[game, turn, 3] < _CUT_SHORT
            if not result or end.home == ALL or certain:
                break
            store(lessons.states, size + turn, end)
            opinions[turn, 0], opinions[turn, 1] = result, taken
            turn += 1
            slots = lessons.slots[size + turn]
            for slot in range(len(slots)):
                slots[slot] = lessons.slots[size + turn - 1, slot]
            state, used = show(slots, end, decks[game], dealt)
            dealt += used
        wins += result
        for back in range(turn - 1, -1, -1):
            lessons.odds[size + back] = result
            surprise = result - opinions[back, 1]
            result = min(1.0, max(0.0, opinions[back, 0] + memory * surprise))
        size += turn
    return size, wins
