"""The *ways* to a position's next reveal: lines of the solver's plays, found breadth first.

**A play that can wait for the reveal is left until after it**, when more is known. So a way is
dropped if its reveal was possible one play earlier, and that play would still be possible
afterwards. This leaves a handful of ways, each of which spends only what it must. A draw is never
dropped so, as it may cover the card that the play would have taken.

When the goal is moves, the cheapest lines are tried first, and not the shortest. That finds the
ways which play cards as they pass.

With nothing left to reveal, the search goes depth first instead, and looks for the win. Where it
finds neither a reveal nor a win, the only way sends home all that it can, and stops the game.
"""

from typing import NamedTuple

import numpy as np

from engine.coach.goals import MOVES
from engine.coach.model import TURNING, Known, after_play, banked, in_step, next_reveal, with_talon
from engine.solver.cardsets import ALL, MOST_PENDING, next_home, safe_cards, unbroken
from engine.solver.model import CARD, STATE_WORDS, TO_HOME, State, load, store, with_room
from engine.solver.native import Words, count, inlined, internal, lowest
from engine.solver.plays import list_plays, list_supports, spares_left

# A node is a row: a state, the play and the node that it came from, its children's rows, and the
# extra moves that it takes to get there.
STEP, SUPPORT, PARENT, FIRST_CHILD, END_CHILD, COST = range(STATE_WORDS, STATE_WORDS + 6)
NODE_WORDS = COST + 1
DRAW_STEP = 2 * TO_HOME
"""The step that draws until an unseen card shows."""
MOST_WAYS = 64
_MOST_NODES = 4096
_MOST_PLAYS = 128
_GOLDEN = 0x9E3779B97F4A7C15 - (1 << 64)


class Ways(NamedTuple):
    """The search's memory, which is reused without being cleared."""

    ends: Words
    """The result: the nodes at which the ways end. Node 0 is the start."""
    nodes: Words
    waiting: Words
    plays: Words
    pending: Words
    work: Words
    """One word: the nodes made by all searches so far."""
    met: Words
    """Digests of the states met. The last word counts the searches, and salts the digests."""
    met_at: Words
    """The least cost at which each of those was met."""


def empty_ways() -> Ways:
    return Ways(
        ends=np.empty(MOST_WAYS, np.int64),
        nodes=np.empty((_MOST_NODES, NODE_WORDS), np.int64),
        waiting=np.empty(_MOST_NODES, np.int64),
        plays=np.empty((_MOST_PLAYS, 2), np.int64),
        pending=np.empty(MOST_PENDING, np.int64),
        work=np.zeros(1, np.int64),
        met=np.zeros(_MOST_NODES + 1, np.int64),
        met_at=np.empty(_MOST_NODES, np.int64),
    )


@inlined
def _is_new(ways: Ways, state: State, cost: int) -> bool:
    """A state is new again if it is met at less cost.

    A digest may be overwritten by another, which costs no more than some repeated work.
    """
    digest = ways.met[_MOST_NODES]
    for word in (state.loose, state.home, state.bases, state.waste << 2 | min(state.recycles, 3)):
        digest = (digest ^ digest >> 29 ^ word) * _GOLDEN
    slot = digest >> 40 & _MOST_NODES - 1
    if ways.met[slot] == digest and ways.met_at[slot] <= cost:
        return False
    ways.met[slot], ways.met_at[slot] = digest, cost
    return True


@inlined
def _extra_moves(known: Known, before: State, after: State, step: int, support: int) -> int:
    """The draws, recycles and moves to a column that a play takes, where recycles are counted."""
    draw, stock = known.layout.draw, count(before.talon ^ before.waste)
    moves = count(support & ~before.loose) + (step < TO_HOME)
    if after.recycles < before.recycles:
        return moves + (stock + draw - 1) // draw + 1 + (count(after.waste) + draw) // draw
    return moves + (stock - count(after.talon ^ after.waste) + draw - 1) // draw


@inlined
def _put_cheapest(ways: Ways, first: int, end: int, place: int) -> None:
    """Of the nodes waiting from `first` up to `end`, bring the one of least cost to `place`."""
    waiting = ways.waiting
    for at in range(first, end):
        if ways.nodes[waiting[at], COST] < ways.nodes[waiting[place], COST]:
            waiting[at], waiting[place] = waiting[place], waiting[at]


@inlined
def _list_choices(known: Known, state: State, ways: Ways) -> int:
    """Fill `ways.plays` with the plays that pass no unseen card, and return their number."""
    if known.blanks:
        passed, _ = next_reveal(known, state)
        state = State(state.loose, state.bases, state.home, passed, state.waste, 0, state.key)
    return min(list_plays(known.layout, state, ways.plays, ways.pending), _MOST_PLAYS - 1)


@inlined
def after_draw(known: Known, state: State) -> State:
    passed, drawn = next_reveal(known, state)
    return with_talon(state, state.talon, passed | drawn)


@inlined
def safe_bases(state: State) -> int:
    """Sending one of these home is never wrong, so nothing else need be tried."""
    return state.bases & with_room(state) & next_home(state.home) & safe_cards(state.home)


@inlined
def _could_wait(known: Known, ways: Ways, at: int, reveal: int, end: State) -> bool:
    """Whether the play that led to node `at` could as well follow the step `reveal`."""
    nodes, layout = ways.nodes, known.layout
    parent, step = nodes[at, PARENT], nodes[at, STEP]
    for sibling in range(nodes[parent, FIRST_CHILD], nodes[parent, END_CHILD]):
        if nodes[sibling, STEP] != reveal:
            continue
        sooner = load(nodes, sibling)
        if (sooner.loose | sooner.home) & ~(end.loose | end.home):
            continue
        ready = sooner.home | next_home(unbroken(sooner.home | spares_left(layout, sooner)))
        if step & TO_HOME and not ready >> (step & CARD) & 1:
            continue
        # Counting on from the end of `plays` writes nothing there.
        made, _ = list_supports(layout, sooner, step, ways.plays, _MOST_PLAYS, ways.pending)
        if made > _MOST_PLAYS:
            return True
    return False


@internal
def find_ways(
    known: Known,
    start: State,
    ways: Ways,
    breadth: int,
    looks_first: bool,
    may_stop: bool,
    goal: int,
) -> int:
    """Fill `ways.ends`, and return their number. A win, if it meets one, is the only way.

    The search stops once it has a way and has expanded `breadth` nodes, or when memory is full.
    With `looks_first`, a draw that shows unseen cards at no cost is the only way: nothing beats it.
    With `may_stop`, the way that stops the game is listed last even if there are others.
    """
    nodes, plays, waiting = ways.nodes, ways.plays, ways.waiting
    ways.met[_MOST_NODES] += _GOLDEN
    store(nodes, 0, start)
    nodes[0, FIRST_CHILD] = nodes[0, END_CHILD] = 1
    nodes[0, COST] = nodes[1, COST] = 0
    if start.home == ALL:
        ways.ends[0] = 0
        return 1
    if looks_first and known.blanks and in_step(known.layout, start) and not safe_bases(start):
        store(nodes, 1, after_draw(known, start))
        nodes[1, STEP], nodes[1, SUPPORT], nodes[1, PARENT], ways.ends[0] = DRAW_STEP, 0, 0, 1
        return 1
    depth_first = not known.blanks and not start.bases & ~known.layout.floor
    waiting[0], head, tail, size, found = 0, 0, 1, 1, 0
    richest, most_banked = 0, banked(known, start)
    while head < tail and size + _MOST_PLAYS <= _MOST_NODES and not (found and head >= breadth):
        if depth_first:
            tail -= 1
            at = waiting[tail]
        else:
            if goal == MOVES:
                _put_cheapest(ways, head, tail, head)
            at = waiting[head]
            head += 1
        state = load(nodes, at)
        if safe_bases(state):
            plays[0, 0], plays[0, 1], made = lowest(safe_bases(state)) + TO_HOME, 0, 1
        else:
            made = _list_choices(known, state, ways)
            if known.blanks:
                plays[made, 0], plays[made, 1] = DRAW_STEP, 0
                made += 1
        nodes[at, FIRST_CHILD], first_waiting = size, tail
        for turn in range(made):
            # The plays that go home are listed first, and a stack takes them last.
            play = made - 1 - turn if depth_first else turn
            step, support = plays[play, 0], plays[play, 1]
            if step == DRAW_STEP:
                child = after_draw(known, state)
            else:
                child = after_play(known, state, step, support)
            store(nodes, size, child)
            nodes[size, STEP], nodes[size, SUPPORT], nodes[size, PARENT] = step, support, at
            nodes[size, COST] = nodes[at, COST] + _extra_moves(known, state, child, step, support)
            cost = nodes[size, COST] if goal == MOVES else 0
            if child.home == ALL:
                ways.ends[0] = size
                return 1
            if step == DRAW_STEP or child.bases & TURNING:
                turns_up = step != DRAW_STEP
                needless = at > 0 and turns_up and _could_wait(known, ways, at, step, child)
                if _is_new(ways, child, cost) and not needless and found < MOST_WAYS - 1:
                    ways.ends[found] = size
                    found += 1
                size += 1
            elif _is_new(ways, child, cost):
                if banked(known, child) > most_banked:
                    richest, most_banked = size, banked(known, child)
                waiting[tail] = size
                tail, size = tail + 1, size + 1
        nodes[at, END_CHILD] = size
        ways.work[0] += made
        if depth_first and goal == MOVES:
            _put_cheapest(ways, first_waiting, tail, tail - 1)
    ways.ends[found] = richest
    return found + (may_stop or not found)
