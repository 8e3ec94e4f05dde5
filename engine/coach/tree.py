"""Looking several reveals ahead, where the network's opinion is most in doubt.

The tree alternates between *positions*, where the player takes the best way, and *pending*
positions, whose worth is the mean over every card that may show. No choice in it sees further
than the player would, so unlike solving sampled deals it puts a true value on finding cards out.

Each node also has a *doubt*: how far above its worth the truth may well lie. The tree grows by
following the way with the highest hopes, and then the card with the most doubt.
"""

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from engine.coach.goals import WIN, kept_after, worth_of
from engine.coach.judging import Judge, outlook_of
from engine.coach.model import (
    SLOTS,
    TURNING,
    Slots,
    is_pending,
    lay_out,
    settle,
    show,
    turning_slot,
)
from engine.coach.reveals import COST, MOST_WAYS, find_ways
from engine.solver.model import STATE_WORDS, State, load, store
from engine.solver.native import Words, compiled, inlined

# A node is a row of words, in which only a pending node has a state, and a row of four floats.
PARENT, FIRST_CHILD, END_CHILD, WAY, _SLOTS_AT, _NODE_WORDS = range(STATE_WORDS, STATE_WORDS + 6)
WORTH, DOUBT, ODDS, _KEPT = range(4)
"""The last is the share of a pending node's worth that the moves to it leave."""
_NODES, _POSITIONS = range(2)
MOST_OUTCOMES = 52
MOST_ROOTS = 40
_ROOT_BREADTH, _BREADTH = 1000, 120
"""How widely ways are sought: from a root, and from a position below one."""
_WAYS_KEPT = 4
"""Below a root. A root keeps all its ways."""
_NODES_A_SAMPLE = 256
_DOUBT = 0.1
"""The network's error, in standard deviations of the game's result."""
_LEAST_DOUBT = 0.004
"""Even when the result is certain, the dollars or the moves are not."""
_DOUBT_KEPT = 0.8
"""The share of its doubt that is left when a node's children have been judged."""
_CLOSE_ENOUGH = 0.002
"""Two ways whose ranges of doubt overlap by less than this need no more search."""


class Tree(NamedTuple):
    nodes: Words
    values: NDArray[np.float64]
    slots: Slots
    """A row for each position."""
    sizes: Words
    deck: Slots
    """The order in which unseen cards are tried, which groups them for draws of three."""
    cards: Slots
    """Room for the unseen cards of one position."""


def new_tree(positions: int, seed: int) -> Tree:
    """Its memory is touched only as it is used."""
    positions += (
        MOST_ROOTS * 2 * MOST_OUTCOMES
    )  # Each root may be given a little search, and overrun.
    nodes = positions * (1 + _WAYS_KEPT) + MOST_ROOTS * MOST_WAYS
    return Tree(
        np.empty((nodes, _NODE_WORDS), np.int64),
        np.empty((nodes, 4)),
        np.empty((positions, SLOTS), np.int8),
        np.zeros(2, np.int64),
        np.random.default_rng(seed).permutation(52).astype(np.int8),
        np.empty(52, np.int8),
    )


@inlined
def _add_node(tree: Tree, parent: int, slots_at: int) -> int:
    at = int(tree.sizes[_NODES])
    tree.sizes[_NODES] += 1
    tree.nodes[at, PARENT], tree.nodes[at, _SLOTS_AT] = parent, slots_at
    tree.nodes[at, FIRST_CHILD] = tree.nodes[at, END_CHILD] = 0
    return at


@inlined
def _add_position(tree: Tree, parent: int, slots: Slots) -> int:
    slots_at = tree.sizes[_POSITIONS]
    tree.sizes[_POSITIONS] += 1
    for slot in range(SLOTS):
        tree.slots[slots_at, slot] = slots[slot]
    return _add_node(tree, parent, slots_at)


@inlined
def _scale(tree: Tree, at: int) -> float:
    """A worth that has paid for many moves is small, and so are the errors in it."""
    return float(min(1.0, tree.values[at, WORTH] / (tree.values[at, ODDS] + 1e-12)))


@inlined
def _take_best(tree: Tree, at: int) -> None:
    values, worth, odds, hope = tree.values, 0.0, 0.0, 0.0
    for child in range(tree.nodes[at, FIRST_CHILD], tree.nodes[at, END_CHILD]):
        if values[child, WORTH] > worth:
            worth, odds = values[child, WORTH], values[child, ODDS]
        hope = max(hope, values[child, WORTH] + values[child, DOUBT])
    values[at, WORTH], values[at, DOUBT], values[at, ODDS] = worth, hope - worth, odds


@inlined
def _take_mean(tree: Tree, at: int) -> None:
    values, first, end = tree.values, tree.nodes[at, FIRST_CHILD], tree.nodes[at, END_CHILD]
    worth = doubt = odds = 0.0
    for child in range(first, end):
        worth += values[child, WORTH]
        doubt += values[child, DOUBT]
        odds += values[child, ODDS]
    values[at, WORTH] = worth / (end - first) * values[at, _KEPT]
    values[at, DOUBT] = doubt / (end - first) * values[at, _KEPT] * _DOUBT_KEPT
    values[at, ODDS] = odds / (end - first)


@compiled
def _list_ways(tree: Tree, judge: Judge, at: int, state: State, looks_first: np.bool_) -> None:
    """Give the position `at` its best ways as children. A pending `state` is its own only way."""
    slots, ways = tree.slots[tree.nodes[at, _SLOTS_AT]], judge.ways
    known = lay_out(judge.layout, slots, state)
    is_root = tree.nodes[at, PARENT] < 0
    breadth, kept = (_ROOT_BREADTH, MOST_WAYS) if is_root else (_BREADTH, _WAYS_KEPT)
    if is_pending(known, state):
        store(ways.nodes, 0, settle(known, state))
        ways.ends[0], ways.nodes[0, COST], found = 0, 0, 1
    else:
        start = settle(known, state)
        found = find_ways(known, start, ways, breadth, bool(looks_first), is_root, judge.goal)
    for way in range(found):
        outlook = outlook_of(judge, known, slots, load(ways.nodes, ways.ends[way]))
        judge.worths[way] = worth_of(judge.goal, outlook, ways.nodes[ways.ends[way], COST])
        judge.odds[way] = outlook.odds
    tree.nodes[at, FIRST_CHILD] = tree.sizes[_NODES]
    for _ in range(min(found, kept)):
        best = 0
        for way in range(found):
            if judge.worths[way] > judge.worths[best]:
                best = way
        if judge.worths[best] <= 0:
            break
        _add_way(tree, judge, at, best, is_pending(known, load(ways.nodes, ways.ends[best])))
        judge.worths[best] = -1.0
    tree.nodes[at, END_CHILD] = tree.sizes[_NODES]
    _take_best(tree, at)


@inlined
def _add_way(tree: Tree, judge: Judge, at: int, way: int, goes_on: bool) -> None:
    child, end = _add_node(tree, at, tree.nodes[at, _SLOTS_AT]), judge.ways.ends[way]
    store(tree.nodes, child, load(judge.ways.nodes, end))
    tree.nodes[child, WAY] = end
    values, odds = tree.values[child], judge.odds[way]
    doubt = _DOUBT * math.sqrt(odds * (1 - odds)) + _LEAST_DOUBT * (judge.goal != WIN)
    values[WORTH], values[ODDS] = judge.worths[way], odds
    values[DOUBT] = doubt * _scale(tree, child) * goes_on
    values[_KEPT] = kept_after(judge.goal, judge.ways.nodes[end, COST])


@compiled
def _plant(tree: Tree, slots: Slots) -> int:
    return _add_position(tree, -1, slots)


def plant(tree: Tree, judge: Judge, slots: Slots, state: State, *, looks_first: bool) -> int:
    """Add a root. Until the tree next changes, `judge.ways` holds the plays to its children."""
    root = _plant(tree, slots)
    _list_ways(tree, judge, root, state, np.bool_(looks_first))
    return root


def children(tree: Tree, node: int) -> range:
    """A pending node's are in the order of `tree.deck`."""
    return range(tree.nodes.item(node, FIRST_CHILD), tree.nodes.item(node, END_CHILD))


@inlined
def _expand(tree: Tree, judge: Judge, at: int) -> None:
    """Give a pending node a child for each card that may show."""
    slots, pending = tree.slots[tree.nodes[at, _SLOTS_AT]], load(tree.nodes, at)
    unseen, size = lay_out(judge.layout, slots, pending).unseen, 0
    for card in tree.deck:
        if unseen >> card & 1:
            tree.cards[size] = card
            size += 1
    is_known = pending.bases & TURNING and slots[turning_slot(slots, pending)] >= 0
    first, outcomes = tree.sizes[_NODES], 1 if is_known else size
    for _ in range(outcomes):
        _add_position(tree, at, slots)
    tree.nodes[at, FIRST_CHILD], tree.nodes[at, END_CHILD] = first, first + outcomes
    for outcome in range(outcomes):
        own_slots = tree.slots[tree.nodes[first + outcome, _SLOTS_AT]]
        state, _ = show(own_slots, pending, tree.cards[:size], outcome)
        _list_ways(tree, judge, first + outcome, state, np.bool_(True))


@inlined
def _most_hopeful(tree: Tree, at: int, other_than: int) -> int:
    best, most = -1, -1.0
    for child in range(tree.nodes[at, FIRST_CHILD], tree.nodes[at, END_CHILD]):
        hope = tree.values[child, WORTH] + tree.values[child, DOUBT]
        if hope > most and child != other_than:
            best, most = child, hope
    return best


@inlined
def _undecided(tree: Tree, root: int) -> int:
    """The best way or its closest rival, whichever is more in doubt; -1 if the choice is clear."""
    values, best = tree.values, tree.nodes[root, FIRST_CHILD]
    if best == tree.nodes[root, END_CHILD]:
        return -1
    for child in range(best, tree.nodes[root, END_CHILD]):
        if values[child, WORTH] > values[best, WORTH]:
            best = child
    if not tree.nodes[best, END_CHILD] and values[best, DOUBT] > 0:
        return int(best)
    rival = _most_hopeful(tree, root, best)
    if rival < 0:
        return -1
    overlap = (
        values[rival, WORTH] + values[rival, DOUBT] - values[best, WORTH] + values[best, DOUBT]
    )
    pick = int(rival if values[rival, DOUBT] > values[best, DOUBT] else best)
    is_open = overlap > _CLOSE_ENOUGH * _scale(tree, best)
    return pick if is_open and values[pick, DOUBT] > 1e-4 else -1


@inlined
def _unfinished(tree: Tree, root: int) -> int:
    """The way that is most in doubt; -1 if all are exact, or one is a sure win."""
    pick, most = -1, 0.0
    for child in range(tree.nodes[root, FIRST_CHILD], tree.nodes[root, END_CHILD]):
        if tree.values[child, DOUBT] > most:
            pick, most = child, tree.values[child, DOUBT]
    return pick if tree.values[root, WORTH] < 1 else -1


@compiled
def samples_spent(tree: Tree, judge: Judge) -> int:
    """A sample is a position judged. One whose ways are hard to find counts as several."""
    return int(tree.sizes[_POSITIONS] + judge.ways.work[0] // _NODES_A_SAMPLE)


@compiled
def grow(tree: Tree, judge: Judge, root: int, until: int, to_the_end: bool) -> bool:
    """Grow below `root` until `until` samples are spent. False if there is no need to go on.

    That is when the choice is clear or, with `to_the_end`, when no doubt is left.
    """
    nodes, values = tree.nodes, tree.values
    while samples_spent(tree, judge) < until:
        at = _unfinished(tree, root) if to_the_end else _undecided(tree, root)
        if at < 0 or tree.sizes[_POSITIONS] + MOST_OUTCOMES + MOST_ROOTS > len(tree.slots):
            return False
        while nodes[at, END_CHILD]:
            outcome = nodes[at, FIRST_CHILD]
            for child in range(outcome, nodes[at, END_CHILD]):
                if values[child, DOUBT] > values[outcome, DOUBT]:
                    outcome = child
            at = _most_hopeful(tree, outcome, -1)
        _expand(tree, judge, at)
        while at >= 0:
            _take_mean(tree, at)
            _take_best(tree, nodes[at, PARENT])
            at = nodes[nodes[at, PARENT], PARENT]
    return True
