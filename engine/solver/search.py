"""The first stage: find any win, or run out of states.

Depth-first search wins most deals at once, but one early mistake can bury it in a huge lost
region. So the search is a series of short *dives*. A dive that runs out of steps leaves its
path behind as *forks*, and the next starts from a fork at another depth. All dives share the
table of seen states, so no work is repeated, and the deal is lost when no fork is left.
"""

from collections.abc import Callable

import numpy as np

from engine.solver.cardsets import ALL
from engine.solver.model import (
    STATE_WORDS,
    TO_HOME,
    Layout,
    State,
    load,
    store,
    take_step,
)
from engine.solver.native import Words, compiled, count, inlined, lowest
from engine.solver.pruning import useful_steps
from engine.solver.seen import copy_entries, entry_of, vacancy
from engine.solver.verdict import Verdict

# A node is a row: a state, its untried steps, how it was reached, and the next fork of its level.
_TO_COLUMN, _TO_HOME, _PARENT, _STEP, _NEXT, _NODE_WORDS = range(STATE_WORDS, STATE_WORDS + 6)
# What a paused search remembers.
_POSITIONS, _NODES, _LEVEL, _WINNER = range(4)
_PAUSED, _WON, _EXHAUSTED = range(3)

_LEVELS = 64
_DEEPEST_DIVE = 256
_SLICE = 20_000
"""Positions between looks at the clock: a few milliseconds."""


def search(
    layout: Layout, root: State, memory: int, out_of_time: Callable[[], bool]
) -> tuple[Verdict, list[int], int]:
    """The verdict, the winning steps if any, and how many positions were searched."""
    most_slots, most_nodes = memory * 3 // 4 // 8, memory // 12 // (8 * _NODE_WORDS)
    sizes = [most_slots]
    while sizes[-1] >= 8 * 2048:
        sizes.append(sizes[-1] // 8)
    table = np.zeros(sizes.pop(), np.int64)
    nodes = np.empty((2 * _DEEPEST_DIVE, _NODE_WORDS), np.int64)
    forks = np.full(_LEVELS, -1, np.int64)
    progress = np.zeros(4, np.int64)
    while True:
        full = len(table) * (8 if not sizes else 5) // 10
        pause_at = min(full, progress[_POSITIONS] + _SLICE)
        outcome = _explore(layout, root, table, nodes, forks, progress, pause_at)
        positions = int(progress[_POSITIONS])
        if outcome == _WON:
            return Verdict.WINNABLE, _steps_to(nodes, progress[_WINNER]), positions
        if outcome == _EXHAUSTED:
            return Verdict.UNWINNABLE, [], positions
        if out_of_time():
            break
        if positions >= full:
            if not sizes:
                break
            old, table = table, np.zeros(sizes.pop(), np.int64)
            for start in range(0, len(old), _SLICE):
                copy_entries(old[start : start + _SLICE], table)
                if out_of_time():
                    return Verdict.UNKNOWN, [], positions
            del old
        if progress[_NODES] + _DEEPEST_DIVE >= len(nodes):
            if len(nodes) >= most_nodes:
                break
            nodes = np.resize(nodes, (min(2 * len(nodes), most_nodes), _NODE_WORDS))
    return Verdict.UNKNOWN, [], positions


def _steps_to(nodes: Words, at: int) -> list[int]:
    steps = []
    while at:
        steps.append(nodes.item(at, _STEP))
        at = nodes.item(at, _PARENT)
    return steps[::-1]


@inlined
def _pop_step(layout: Layout, state: State, nodes: Words, at: int) -> int:
    """Remove and return the most promising untried step of a node."""
    to_column, to_home = nodes[at, _TO_COLUMN], nodes[at, _TO_HOME]
    hiding = state.bases & ~layout.floor
    if to_home & state.bases:
        step = lowest(to_home & state.bases) + TO_HOME
    elif to_column & hiding:
        step = lowest(to_column & hiding)
    elif to_home:
        step = lowest(to_home) + TO_HOME
    elif to_column & ~state.home:
        step = lowest(to_column & ~state.home)
    else:
        step = lowest(to_column)
    if step & TO_HOME:
        nodes[at, _TO_HOME] ^= 1 << (step - TO_HOME)
    else:
        nodes[at, _TO_COLUMN] ^= 1 << step
    return step


@inlined
def _add_node(layout: Layout, nodes: Words, at: int, state: State, parent: int, step: int) -> None:
    store(nodes, at, state)
    nodes[at, _TO_COLUMN], nodes[at, _TO_HOME] = useful_steps(layout, state)
    nodes[at, _PARENT], nodes[at, _STEP] = parent, step


@inlined
def _add_fork(nodes: Words, forks: Words, at: int) -> None:
    if nodes[at, _TO_COLUMN] | nodes[at, _TO_HOME]:
        state = load(nodes, at)
        level = count(state.loose | state.bases | state.home)
        nodes[at, _NEXT], forks[level] = forks[level], at


@compiled
def _explore(
    layout: Layout,
    root: State,
    table: Words,
    nodes: Words,
    forks: Words,
    progress: Words,
    pause_at: int,
) -> int:
    """Dive until the outcome is known, `pause_at` positions are searched, or nodes run short."""
    positions, kept, level = progress[_POSITIONS], progress[_NODES], progress[_LEVEL]
    if not kept:
        table[vacancy(layout, table, root)] = entry_of(root)
        _add_node(layout, nodes, 0, root, 0, 0)
        _add_fork(nodes, forks, 0)
        positions = kept = 1
    outcome = _PAUSED
    while outcome == _PAUSED and positions < pause_at and kept + _DEEPEST_DIVE < len(nodes):
        for _ in range(_LEVELS):
            level = (level + 27) % _LEVELS
            if forks[level] >= 0:
                break
        else:
            outcome = _EXHAUSTED
            break
        at = fork = forks[level]
        forks[level] = nodes[fork, _NEXT]
        top = kept
        last = min(pause_at, positions + 200 + positions // 128)
        while positions < last and top < kept + _DEEPEST_DIVE:
            if not nodes[at, _TO_COLUMN] | nodes[at, _TO_HOME]:
                if at == fork:
                    break
                at, top = nodes[at, _PARENT], top - 1
                continue
            state = load(nodes, at)
            step = _pop_step(layout, state, nodes, at)
            state = take_step(layout, state, step)
            slot = vacancy(layout, table, state)
            if slot < 0:
                continue
            table[slot] = entry_of(state)
            positions += 1
            _add_node(layout, nodes, top, state, at, step)
            at, top = top, top + 1
            if state.home == ALL:
                progress[_WINNER], outcome = at, _WON
                break
        _add_fork(nodes, forks, fork)
        for at in range(kept, top):
            _add_fork(nodes, forks, at)
        kept = top
    progress[_POSITIONS], progress[_NODES], progress[_LEVEL] = positions, kept, level
    return outcome
