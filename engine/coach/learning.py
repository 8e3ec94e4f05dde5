"""Self-play and gradient descent, for `scripts/fit_coach.py`. The bot never imports this."""

import numpy as np
from numpy.typing import NDArray

from engine.coach.features import (
    FIRST_FACT,
    LENGTH,
    ZONE,
    ZONES,
    Facts,
    describe,
)
from engine.coach.judging import Judge, odds_of
from engine.coach.model import BLANK, Slots, in_step, lay_out, settle, show
from engine.coach.network import BIAS, MIXED, MIXING, OUTPUT, SUMS, judge
from engine.coach.reveals import after_draw, find_ways
from engine.coach.vectors import WIDTH, Floats, filled, row, set_row, total, where_positive
from engine.solver.cardsets import ALL, KINGS
from engine.solver.model import State, load
from engine.solver.native import Words, compiled, inlined

MOST_REVEALS = 45


@inlined
def _deal(deck: Slots, slots: Slots, recycles: int) -> State:
    slots[:] = BLANK
    loose = bases = heights = 0
    for column in range(7):
        slots[8 * column] = deck[column]
        if column == 0 and KINGS >> deck[0] & 1:
            loose = 1 << deck[0]
        else:
            bases |= 1 << deck[column]
            heights |= column + 1 << 3 * column
    return State(loose, bases, 0, (1 << 24) - 1, 0, recycles, heights)


@compiled
def self_play(
    judge_: Judge,
    recycles: int,
    decks: Slots,
    dice: NDArray[np.float64],
    slots: Slots,
    breadth: int,
    wander: float,
    memory: float,
    facts: Facts,
    targets: NDArray[np.float64],
    scratch: NDArray[np.float64],
    results: NDArray[np.float64],
) -> int:
    """Play a game with each deck, and record its pending positions. Returns their number."""
    ways, size = judge_.ways, 0
    for game in range(len(decks)):
        state, dealt = _deal(decks[game], slots, recycles), 7
        turn = 0
        eager = wander > 0 and dice[game, 0, 2] < 0.15
        last = 0.0
        while True:
            known = lay_out(judge_.layout, slots, state)
            state = settle(known, state)
            looks = known.blanks != 0 and in_step(known.layout, state)
            strays = dice[game, turn, 0] < (0.6 if looks and eager else 0 if looks else wander)
            if looks:
                end = after_draw(known, state)
                best = chosen = odds_of(judge_, known, slots, end)
            if strays or not looks:
                found = find_ways(known, state, ways, breadth, not strays)
                if not found or ways.nodes[ways.ends[0], 2] == ALL:
                    last = 1.0 if found else 0.0
                    break
                pick = 0
                for way in range(found):
                    judge_.odds[way] = odds_of(
                        judge_, known, slots, load(ways.nodes, ways.ends[way])
                    )
                    if judge_.odds[way] > judge_.odds[pick]:
                        pick = way
                if not looks:
                    best = judge_.odds[pick]
                if strays:
                    # The better of two at random.
                    one = int(dice[game, turn, 1] * found)
                    other = int(dice[game, turn, 1] * 1000 % 1 * found)
                    pick = one if judge_.odds[one] > judge_.odds[other] else other
                end, chosen = load(ways.nodes, ways.ends[pick]), judge_.odds[pick]
            if wander > 0 and not 0.01 < best < 0.99 and dice[game, turn + 1, 2] < 0.25:
                last = best
                break
            if len(facts):
                describe(known, slots, end, facts[size + turn], judge_.standings)
            scratch[turn, 0], scratch[turn, 1] = best, chosen
            state, used = show(slots, end, decks[game], dealt)
            dealt += used
            turn += 1
        results[game] = last
        if len(facts):
            for back in range(turn - 1, -1, -1):
                targets[size + back] = last
                best, chosen = scratch[back, 0], scratch[back, 1]
                last = min(1.0, max(0.0, best + memory * (last - chosen)))
            size += turn
    return size


@inlined
def _add(rows: Floats, at: int, vector: object) -> None:
    set_row(rows, at, row(rows, at) + vector)


@compiled
def descend(
    weights: Floats,
    moments: Floats,
    facts: Facts,
    targets: NDArray[np.float64],
    order: Words,
    activity: Floats,
    gradient: Floats,
    batch: int,
    rate: float,
) -> float:
    """Adam, on the cross-entropy. Returns the mean squared error."""
    squares = 0.0
    for done in range(len(order)):
        lines = facts[order[done]]
        error = judge(weights, lines, activity) - targets[order[done]]
        squares += error * error
        mixed = row(activity, MIXED)
        _add(gradient, OUTPUT, where_positive(mixed, mixed) * filled(error))
        blame = where_positive(mixed, row(weights, OUTPUT) * filled(error))
        _add(gradient, BIAS, blame)
        for zone in range(ZONES):
            for lane in range(WIDTH):
                at = MIXING + WIDTH * zone + lane
                _add(gradient, at, blame * filled(activity[SUMS + zone, lane]))
                activity[SUMS + zone, lane] = total(blame * row(weights, at))
        line, whole = 0, filled(0.0)
        while lines[line + 1, LENGTH]:
            line += 1
        while line >= 0:
            share = where_positive(row(activity, line), row(activity, SUMS + lines[line, ZONE]))
            whole += share
            if not line:
                share = whole
            for at in range(FIRST_FACT, lines[line, LENGTH]):
                _add(gradient, lines[line, at], share)
            line -= 1
        if (done + 1) % batch == 0:
            step = np.float32(rate)
            for at in range(len(weights)):
                for lane in range(WIDTH):
                    slope = gradient[at, lane]
                    mean = (
                        np.float32(0.9) * moments[0, at, lane]
                        + np.float32(0.1) * slope
                        + np.float32(1e-20)
                    )
                    square = (
                        np.float32(0.998) * moments[1, at, lane]
                        + np.float32(0.002) * slope * slope
                        + np.float32(1e-12)
                    )
                    moments[0, at, lane], moments[1, at, lane], gradient[at, lane] = mean, square, 0
                    weights[at, lane] -= step * mean / (np.sqrt(square) + np.float32(1e-3))
    return squares / len(order)
