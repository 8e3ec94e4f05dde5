"""Beam search for a cheap win: after each number of steps, keep only the most promising states."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from engine.board import Board
from engine.solver.cardsets import (
    ALL,
    BITS,
    KINGS,
    home_tops,
    next_home,
    safe_cards,
    whole_pairs,
)
from engine.solver.costs import Journey, Seating, draws_for, extend
from engine.solver.deadlocks import Flags
from engine.solver.model import (
    STATE_WORDS,
    TO_HOME,
    SearchLayout,
    State,
    cards_at,
    drawable,
    last_place,
    load,
    seatable,
    store,
    with_room,
)
from engine.solver.native import Words, compiled, count, inlined, lowest
from engine.solver.seen import slot_of

BYTES_A_ROW = 2200
"""The memory that a beam takes for each unit of its width."""

# A row is a journey, its score, and its trail: its parent's row, then 7 bits for its last step.
_ON_FIRST, _ON_SECOND, _COST, _SCORE, _TRAIL, _ROW_WORDS = range(STATE_WORDS, STATE_WORDS + 6)
# The best win so far, whether any layer has been full, and the last layer with any row.
_BEST_COST, _BEST_LAYER, _BEST_TRAIL, _CROWDED, _LAST_LAYER = range(5)
STAGES = 53
_MOVE = 16
"""The score of one move."""
_SCORES = 8192
_MOST_LAYERS = 160
_ROWS_AT_ONCE = 20_000
"""Rows expanded between looks at the clock: a few milliseconds."""


class Guidance(NamedTuple):
    dead: Flags
    debts: Words
    """For each card of a column, the score of the work left in the column while it is the base."""
    barred: Words
    """For each stage, the cards that may not yet go to a column, and those that may not go home."""


class Outcome(NamedTuple):
    steps: list[int]
    """A win that costs less than the bound. Failing that, a line that the beam kept to its end."""
    won: bool
    crowded: bool
    """Whether the beam was ever full."""


class _Memory(NamedTuple):
    rows: Words
    children: Words
    slots: Words
    """A hash table of row numbers in `children`."""
    tally: Words
    """How many children have each score."""
    trails: Words
    """The trail of each row of each layer."""
    best: Words


def column_debts(board: Board) -> Words:
    """Hidden cards are work. So is a card above a lower one of its suit, as it must move twice."""
    debts = np.zeros(52, np.int64)
    for down, up in zip(board.down, board.up, strict=True):
        column, debt = down + up[:1], 0
        for depth, card in enumerate(column[1:], 1):
            blocks = any(c.suit == card.suit and c.rank < card.rank for c in column[:depth])
            debt += 20 + 4 * depth + 20 * blocks
            debts[BITS[card]] = debt
    return debts


def run_beam(
    layout: SearchLayout,
    guidance: Guidance,
    start: Journey,
    bound: int,
    width: int,
    out_of_time: Callable[[], bool],
) -> Outcome:
    layers = min(bound, _MOST_LAYERS)
    memory = _Memory(
        rows=np.empty((width, _ROW_WORDS), np.int64),
        children=np.empty((6 * width, _ROW_WORDS), np.int64),
        slots=np.empty(12 * width, np.int64),
        tally=np.empty(_SCORES, np.int64),
        trails=np.empty((layers, width), np.int64),
        best=np.array([bound, 0, 0, 0, -1], np.int64),
    )
    memory.rows[0, :_SCORE] = (*start.state, *start.seating, start.cost)
    size, layer = 1, 0
    while size and layer < layers and not out_of_time():
        until = min(layers, layer + max(1, _ROWS_AT_ONCE // width))
        size, layer = _advance(layout, guidance, memory, size, layer, until), until
    cost, layer, trail, crowded, last_layer = memory.best.tolist()
    if cost == bound:
        if last_layer < 0:
            return Outcome([], False, False)
        layer, trail = last_layer, memory.trails.item(last_layer, 0)
    steps = [trail & 127]
    for before in reversed(range(layer)):
        trail = memory.trails.item(before, trail >> 7)
        steps.append(trail & 127)
    return Outcome(steps[::-1], cost < bound, bool(crowded))


def stage_of(state: State) -> int:
    """A count that rises by one whenever a base leaves its column, and never falls."""
    return (state.loose | state.home).bit_count() + state.talon.bit_count()


@inlined
def _sensible_steps(layout: SearchLayout, barred: Words, state: State) -> tuple[int, int]:
    """The cards worth moving to a column, and home. This may miss a win, but not invent one."""
    room, talon, safe = with_room(state), drawable(layout, state), safe_cards(state.home)
    face_up, fits, wanted = state.loose | state.bases, seatable(state, room), next_home(state.home)
    to_home = wanted & (face_up & room | talon)
    at_once = to_home & safe & face_up
    if layout.draw == 1:
        at_once |= to_home & safe & cards_at(layout, last_place(state.waste))
    if at_once:
        return 0, at_once & -at_once
    awaited = whole_pairs((state.bases | talon) << 4 | wanted & face_up) & ~room
    movable = state.bases & ~(layout.floor & KINGS) | talon
    to_column = (movable | home_tops(state.home) & ~safe & awaited) & fits
    stage = count(state.loose | state.home) + count(state.talon)
    return to_column & ~barred[stage, 0], to_home & ~barred[stage, 1]


@inlined
def _work_left(layout: SearchLayout, debts: Words, state: State) -> int:
    """A guess, in sixteenths of a move. The weights were fitted on deals from 10,001."""
    work = 27 * (52 - count(state.home)) + _MOVE * draws_for(layout, state.talon ^ state.waste)
    if layout.draw == 1:
        work += 24 * count(state.talon) + 22 * count(state.waste)
    else:
        work += 16 * count(state.talon) + 4 * count(state.waste)
    bases = state.bases
    while bases:
        work += debts[lowest(bases)]
        bases &= bases - 1
    return work


@inlined
def _slot_for(memory: _Memory, state: State) -> int:
    slots = memory.slots
    slot = slot_of(state.key ^ state.waste << 38, len(slots))
    while slots[slot] >= 0 and load(memory.children, slots[slot]) != state:
        slot = slot + 1 if slot + 1 < len(slots) else 0
    return slot


@inlined
def _breed(
    layout: SearchLayout, guidance: Guidance, memory: _Memory, size: int, layer: int
) -> tuple[int, int, int]:
    """List the children of a layer.

    Returns how many, the worst score that the next layer has room for, and how many with exactly
    that score it has room for. That cut falls as children are made, so most are never stored.
    """
    rows, children, slots, tally, _, best = memory
    slots[:], tally[:] = -1, 0
    made, cut, within_cut = 0, _SCORES - 1, 0
    for at in range(size):
        seating = Seating(rows[at, _ON_FIRST], rows[at, _ON_SECOND])
        parent = Journey(load(rows, at), seating, rows[at, _COST])
        to_column, to_home = _sensible_steps(layout, guidance.barred, parent.state)
        while to_column | to_home and made < len(children):
            if to_home:
                step = lowest(to_home) + TO_HOME
                to_home &= to_home - 1
            else:
                step = lowest(to_column)
                to_column &= to_column - 1
            state, seating, cost = extend(layout, parent, step)
            # Each card must still go home, and the whole stock must still be drawn.
            least_left = 52 - count(state.home) + draws_for(layout, state.talon ^ state.waste)
            if cost + least_left >= best[_BEST_COST]:
                continue
            if state.home == ALL:
                best[_BEST_COST], best[_BEST_LAYER], best[_BEST_TRAIL] = cost, layer, at << 7 | step
                continue
            score = min(_MOVE * cost + _work_left(layout, guidance.debts, state), _SCORES - 1)
            if score > cut or guidance.dead[state.key % len(guidance.dead)]:
                continue
            slot = _slot_for(memory, state)
            row = slots[slot]
            if row < 0:
                row = slots[slot] = made
                made += 1
            elif children[row, _COST] <= cost:
                continue
            else:
                tally[children[row, _SCORE]] -= 1
                within_cut -= children[row, _SCORE] <= cut
            store(children, row, state)
            children[row, _ON_FIRST], children[row, _ON_SECOND] = seating
            children[row, _COST], children[row, _SCORE] = cost, score
            children[row, _TRAIL] = at << 7 | step
            tally[score] += 1
            within_cut += 1
            while within_cut - tally[cut] >= len(rows):
                within_cut -= tally[cut]
                cut -= 1
    return made, cut, len(rows) - (within_cut - tally[cut])


@compiled
def _advance(
    layout: SearchLayout, guidance: Guidance, memory: _Memory, size: int, first: int, until: int
) -> int:
    """Move the beam through some layers, and return its size."""
    rows, children = memory.rows, memory.children
    for layer in range(first, until):
        made, cut, ties = _breed(layout, guidance, memory, size, layer)
        size = 0
        for row in range(made):
            score = children[row, _SCORE]
            if score > cut or (score == cut and not ties):
                continue
            ties -= score == cut
            for word in range(_ROW_WORDS):
                rows[size, word] = children[row, word]
            memory.trails[layer, size] = children[row, _TRAIL]
            size += 1
        memory.best[_CROWDED] |= size == len(rows)
        if not size:
            break
        memory.best[_LAST_LAYER] = layer
    return size
