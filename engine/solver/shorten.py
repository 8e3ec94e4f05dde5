"""The second stage: beam search for a line with few moves and few recycles.

A beam keeps the most promising states after each number of steps. It may lose every winning
state, so the best line known is always kept in it too. Beams widen until they stop gaining.
"""

from collections.abc import Callable

import numpy as np

from engine.board import Board
from engine.solver.cardsets import ALL, BITS
from engine.solver.model import (
    CARD,
    STATE_WORDS,
    TO_HOME,
    Layout,
    State,
    load,
    reach_in_pass,
    store,
    take_step,
)
from engine.solver.native import compiled, count, inlined, lowest
from engine.solver.pruning import useful_steps
from engine.solver.seen import slot_of

_ON_FIRST, _ON_SECOND, _COST, _DEBT, _SCORE, _TRAIL, _ROW_WORDS = range(
    STATE_WORDS, STATE_WORDS + 7
)
_RECYCLE = 3
_SCORES = 4096
_NEVER = 1 << 30


def shorten(
    board: Board,
    layout: Layout,
    root: State,
    steps: list[int],
    memory: int,
    out_of_time: Callable[[], bool],
) -> list[int]:
    """A line at least as cheap as `steps`."""
    first = np.zeros(_ROW_WORDS, np.int64)
    first[:STATE_WORDS] = root
    for up in board.up:
        for parent, card in zip(up, up[1:]):
            first[_ON_FIRST + BITS[parent] % 2] |= 1 << BITS[card]
    debts = np.zeros(52, np.int64)
    for down, up in zip(board.down, board.up, strict=True):
        column = down + up[:1]
        for depth, card in enumerate(column):
            blocks = any(c.suit == card.suit and c.rank < card.rank for c in column[:depth])
            debts[BITS[card]] = 10 * (depth > 0) + 2 * depth + 8 * blocks
    width, best, idle = 16, _NEVER, 0
    while idle < 3 and width * 3000 < memory:
        guide = np.array(steps, np.int64)
        beam = np.empty((width + 1, _ROW_WORDS), np.int64)
        beam[0] = first
        children = np.empty((6 * width + 64, _ROW_WORDS), np.int64)
        index = np.empty(16 * width + 128, np.int64)
        trails = np.empty((len(steps) + 40, width + 1), np.int32)
        tally = np.empty(_SCORES, np.int64)
        result = np.array([best, 0, 0], np.int64)
        size = 1
        for layer in range(len(trails)):
            if out_of_time():
                return steps
            step = guide[layer] if layer < len(guide) else -1
            size = _advance(
                layout, debts, beam, size, step, children, index, tally, trails[layer], result
            )
            if result[0] < best:
                best, idle, trail = result[0], -1, int(result[1])
                steps = [trail & 127]
                for before in range(layer - 1, -1, -1):
                    trail = trails.item(before, trail >> 7)
                    steps.append(trail & 127)
                steps.reverse()
            if not size:
                break
        width, idle = width * 2, idle + 1
    return steps


@inlined
def _draws(layout: Layout, state: State, card: int) -> int:
    place = layout.place[card] & state.talon
    if not place:
        return 0
    stock, upto = state.talon ^ state.waste, 2 * place - 1
    if place & reach_in_pass(layout, state.talon, state.waste):
        return (count(stock & upto) + layout.draw - 1) // layout.draw
    rest = (count(stock) + layout.draw - 1) // layout.draw
    return rest + 1 + _RECYCLE + (count(state.talon & upto) + layout.draw - 1) // layout.draw


@inlined
def _reseat(state: State, step: int, on_first: int, on_second: int) -> tuple[int, int, int]:
    card = step & CARD
    bit = 1 << card
    if step & TO_HOME:
        on_first, on_second = on_first & ~bit, on_second & ~bit
        sitter = state.loose & (3 << (card & ~1)) >> 4
        if not sitter or not bit & (state.loose | state.bases):
            return on_first, on_second, 0
        if card & 1:
            return on_first | sitter, on_second & ~sitter, int(sitter & on_second != 0)
        return on_first & ~sitter, on_second | sitter, int(sitter & on_first != 0)
    parents, twin = (state.loose | state.bases) >> (card & ~1) + 4 & 3, 1 << (card ^ 1)
    if parents == 1 or twin & on_second:
        on_first |= bit
    elif parents == 2 or twin & on_first:
        on_second |= bit
    return on_first, on_second, 0


@compiled
def _advance(layout, debts, beam, size, guide, children, index, tally, trail, result):  # type: ignore
    index[:] = -1
    made = 0
    for at in range(size):
        state = load(beam, at)
        to_column, to_home = useful_steps(layout, state)
        guided = at == 0 and guide >= 0
        while (guided or to_column | to_home) and made < len(children):
            if guided:
                step = guide
            elif to_home:
                step = lowest(to_home) + TO_HOME
                to_home &= to_home - 1
            else:
                step = lowest(to_column)
                to_column &= to_column - 1
            card = step & CARD
            if not guided and 1 << card & state.home:
                continue
            guided = False
            child = take_step(layout, state, step)
            on_first, on_second, shift = _reseat(
                state, step, beam[at, _ON_FIRST], beam[at, _ON_SECOND]
            )
            cost = beam[at, _COST] + 1 + shift + _draws(layout, state, card)
            left = 52 - count(child.home)
            stock = (count(child.talon ^ child.waste) + layout.draw - 1) // layout.draw
            if child.home == ALL and cost < result[0]:
                result[0], result[1] = cost, at << 7 | step
            if made or guide < 0:
                if cost + left + stock >= result[0]:
                    continue
            debt = beam[at, _DEBT] - (debts[card] if 1 << card & state.bases else 0)
            score = (
                8 * (cost + stock)
                + 4 * left
                + debt
                + 8 * count(child.talon)
                + 2 * count(child.waste)
                + 1000
            )
            slot = slot_of(child.key ^ child.waste << 38, len(index))
            while index[slot] >= 0 and load(children, index[slot]) != child:
                slot = slot + 1 if slot + 1 < len(index) else 0
            row = index[slot]
            if row < 0:
                row = index[slot] = made
                made += 1
            elif children[row, _COST] <= cost:
                continue
            store(children, row, child)
            children[row, _ON_FIRST], children[row, _ON_SECOND] = on_first, on_second
            children[row, _COST], children[row, _DEBT] = cost, debt
            children[row, _SCORE], children[row, _TRAIL] = (
                max(0, min(score, _SCORES - 1)),
                at << 7 | step,
            )
    tally[:] = 0
    children[0, _SCORE] = 0 if guide >= 0 else children[0, _SCORE]
    for row in range(made):
        tally[children[row, _SCORE]] += 1
    cut, spare = 0, len(beam)
    while cut < _SCORES - 1 and tally[cut] < spare:
        spare -= tally[cut]
        cut += 1
    size = 0
    for row in range(made):
        score = children[row, _SCORE]
        if score > cut or (score == cut and not spare):
            continue
        spare -= score == cut
        for word in range(_ROW_WORDS):
            beam[size, word] = children[row, word]
        trail[size] = children[row, _TRAIL]
        size += 1
    return size
