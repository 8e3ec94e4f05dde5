"""A search for any win, which can be paused and resumed.

Depth-first search wins most deals at once, but one early mistake can bury it in a huge lost
region. So the search is a series of short *dives*. A dive that has had its share leaves its
untried states behind as *forks*, and the next starts from a fork at another depth. All dives
share the table of seen states, so no work is repeated, and the game is lost when no fork is left.
"""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from engine.solver.cardsets import ALL, MOST_PENDING
from engine.solver.deadlocks import Flags
from engine.solver.model import STATE_WORDS, SearchLayout, State, drawable, load, store
from engine.solver.native import Words, compiled, count, inlined
from engine.solver.plays import list_plays, make_play, spell_out
from engine.solver.seen import copy_entries, entry_of, look_ahead, vacancy
from engine.solver.verdict import Verdict

# A node is a row: a state, and the play and the node that it came from. The last word is first
# the node's promise, then either `_EXPANDED` or, for a fork, the next fork of its level.
_STEP, _SUPPORT, _PARENT, _LINK, _NODE_WORDS = range(STATE_WORDS, STATE_WORDS + 5)
_EXPANDED = -(1 << 62)
# What a paused search remembers.
_POSITIONS, _NODES, _LEVEL, _WINNER = range(4)
_PAUSED, _WON, _EXHAUSTED, _NEEDS_NODES, _NEEDS_TABLE = range(5)

_LEVELS = 64
_LEVEL_STRIDE = 27
"""Coprime with `_LEVELS`, so that successive dives start far apart and every level has a turn."""
_GROWTH = 8
_SMALLEST_TABLE = 2048
_COPIED_AT_ONCE = 50_000


class _Memory(NamedTuple):
    table: Words
    nodes: Words
    plays: Words
    pending: Words
    forks: Words
    """The newest fork of each level, or -1. A level is a count of the cards in the open."""
    progress: Words


class Search:
    """Its arrays start small, and together stay within `memory` bytes even while they grow."""

    def __init__(self, layout: SearchLayout, root: State, memory: int) -> None:
        self._layout, self._root = layout, root
        self._most_nodes = memory // 8 // (8 * _NODE_WORDS)
        self._table_sizes = [max(_SMALLEST_TABLE, memory * 5 // 8 // 8)]
        while self._table_sizes[-1] >= _GROWTH * _SMALLEST_TABLE:
            self._table_sizes.append(self._table_sizes[-1] // _GROWTH)
        self._memory = _Memory(
            table=np.zeros(self._table_sizes.pop(), np.int64),
            nodes=np.empty((1024, _NODE_WORDS), np.int64),
            plays=np.empty((256, 2), np.int64),
            pending=np.empty(MOST_PENDING, np.int64),
            forks=np.full(_LEVELS, -1, np.int64),
            progress=np.zeros(4, np.int64),
        )
        self.out_of_memory = False

    @property
    def positions(self) -> int:
        return int(self._memory.progress[_POSITIONS])

    def advance(self, positions: int, dead: Flags, out_of_time: Callable[[], bool]) -> Verdict:
        """Search at most about so many more positions. `dead` may be empty."""
        capacity = len(self._memory.table) * (5 if self._table_sizes else 8) // 10
        pause_at = self.positions + positions
        outcome = _explore(self._layout, self._root, dead, self._memory, capacity, pause_at)
        if outcome == _WON:
            return Verdict.WINNABLE
        if outcome == _EXHAUSTED:
            return Verdict.UNWINNABLE
        if outcome == _NEEDS_NODES:
            self._grow_nodes()
        elif outcome == _NEEDS_TABLE:
            self._grow_table(out_of_time)
        return Verdict.UNKNOWN

    def winning_steps(self) -> list[int]:
        nodes, at = self._memory.nodes, self._memory.progress.item(_WINNER)
        path = []
        while at:
            path.append(at)
            at = nodes.item(at, _PARENT)
        plays = np.ascontiguousarray(nodes[path[::-1], _STEP:_PARENT])
        # In one play, a card goes to a column at most once and home at most once.
        steps = np.empty(2 * 52 * len(plays), np.int64)
        return list(steps[: spell_out(self._layout, self._root, plays, steps)].tolist())

    def _grow_table(self, out_of_time: Callable[[], bool]) -> None:
        if not self._table_sizes:
            self.out_of_memory = True
            return
        old, larger = self._memory.table, np.zeros(self._table_sizes[-1], np.int64)
        for start in range(0, len(old), _COPIED_AT_ONCE):
            if out_of_time():
                return
            copy_entries(old[start : start + _COPIED_AT_ONCE], larger)
        self._memory = self._memory._replace(table=larger)
        self._table_sizes.pop()

    def _grow_nodes(self) -> None:
        old = self._memory.nodes
        if len(old) >= self._most_nodes:
            self.out_of_memory = True
            return
        nodes = np.empty((min(4 * len(old), self._most_nodes), _NODE_WORDS), np.int64)
        nodes[: len(old)] = old
        plays = np.empty((len(nodes) // 4, 2), np.int64)
        self._memory = self._memory._replace(nodes=nodes, plays=plays)


@inlined
def _level(state: State) -> int:
    return count(state.loose | state.bases | state.home)


@inlined
def _promise(layout: SearchLayout, state: State) -> int:
    """Turning up a card comes first. Then cards home, few spares spent and many cards in reach."""
    promise = 10 * _level(state) + 2 * count(state.home) - 2 * count(state.loose & layout.spare)
    promise += count(drawable(layout, state))
    if not layout.limited:
        return promise + 10 * count(state.talon)
    return promise + 3 * count(state.talon) - 2 * count(state.waste) + 48 * state.recycles


@inlined
def _expand(
    layout: SearchLayout, dead: Flags, memory: _Memory, at: int, top: int, made: int
) -> int:
    """Stack the new children of a node from `top`, the most promising last. Returns the new top."""
    table, nodes, plays = memory.table, memory.nodes, memory.plays
    state = load(nodes, at)
    for play in range(made):
        child = make_play(layout, state, plays[play, 0], plays[play, 1])
        look_ahead(table, child)
        store(nodes, top + play, child)
    end = top
    for play in range(made):
        child = load(nodes, top + play)
        if len(dead) and dead[child.key % len(dead)]:
            continue
        slot = vacancy(layout, table, child)
        if slot < 0:
            continue
        table[slot] = entry_of(child)
        promise, row = _promise(layout, child), end
        while row > top and nodes[row - 1, _LINK] > promise:
            for word in range(_NODE_WORDS):
                nodes[row, word] = nodes[row - 1, word]
            row -= 1
        store(nodes, row, child)
        nodes[row, _STEP], nodes[row, _SUPPORT] = plays[play, 0], plays[play, 1]
        nodes[row, _PARENT], nodes[row, _LINK] = at, promise
        end += 1
    return end


@inlined
def _add_fork(memory: _Memory, at: int) -> None:
    level = _level(load(memory.nodes, at))
    memory.nodes[at, _LINK], memory.forks[level] = memory.forks[level], at


@inlined
def _take_fork(memory: _Memory) -> int:
    """Remove and return the newest fork of the next level that has one, or -1."""
    for _ in range(_LEVELS):
        level = memory.progress[_LEVEL] = (memory.progress[_LEVEL] + _LEVEL_STRIDE) % _LEVELS
        at = int(memory.forks[level])
        if at >= 0:
            memory.forks[level] = memory.nodes[at, _LINK]
            return at
    return -1


@inlined
def _dive(
    layout: SearchLayout, dead: Flags, memory: _Memory, at: int, capacity: int, until: int
) -> int:
    """Search depth first from the fork `at`, stacking nodes above those that are kept."""
    nodes, progress = memory.nodes, memory.progress
    positions, kept = progress[_POSITIONS], progress[_NODES]
    top, outcome = kept, _PAUSED
    while True:
        state = load(nodes, at)
        if state.home == ALL:
            progress[_WINNER], outcome = at, _WON
            break
        made = list_plays(layout, state, memory.plays, memory.pending)
        if made > len(memory.plays) or top + made > len(nodes):
            outcome = _NEEDS_NODES
        elif positions + made > capacity:
            outcome = _NEEDS_TABLE
        if outcome != _PAUSED:
            if at < kept:
                _add_fork(memory, at)
            break
        end = _expand(layout, dead, memory, at, top, made)
        nodes[at, _LINK] = _EXPANDED
        positions, top = positions + end - top, end
        while top > kept and nodes[top - 1, _LINK] == _EXPANDED:
            top -= 1
        if top == kept or positions >= until:
            break
        at = top - 1
    for row in range(kept, top):
        if nodes[row, _LINK] != _EXPANDED:
            _add_fork(memory, row)
    progress[_POSITIONS], progress[_NODES] = positions, top
    return outcome


@compiled
def _explore(
    layout: SearchLayout, root: State, dead: Flags, memory: _Memory, capacity: int, pause_at: int
) -> int:
    progress = memory.progress
    if not progress[_NODES]:
        store(memory.nodes, 0, root)
        _add_fork(memory, 0)
        progress[_POSITIONS] = progress[_NODES] = 1
    outcome = _PAUSED
    while outcome == _PAUSED and progress[_POSITIONS] < pause_at:
        fork = _take_fork(memory)
        if fork < 0:
            return _EXHAUSTED
        # Dives lengthen as the search goes on, which keeps the forks few.
        share = 200 + progress[_POSITIONS] // 128
        until = min(pause_at, progress[_POSITIONS] + share)
        outcome = _dive(layout, dead, memory, fork, capacity, until)
    return outcome
