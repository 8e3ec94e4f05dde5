"""A pending position as the network reads it: a line of facts for each card that is not home.

A fact is the number of a row of weights. No fact names a suit, so what is learned of one card
holds for all that stand as it does. Most facts give the *standing* of a card that matters to this
one: its twin, parents and children, the card below it in its suit, and its talon neighbours.

The stored weights depend on every number here. After a change, they must be fitted afresh.
"""

from itertools import accumulate
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from engine.coach.model import TALON, TURNING, Known, Slots, height
from engine.coach.prospects import Prospects, prospects_of
from engine.solver.cardsets import ALL, KINGS, next_home, safe_cards, suit_below
from engine.solver.model import SearchLayout, State, cards_at, empty_columns
from engine.solver.native import count, inlined, internal, lowest

# The words of a line. Line 0 is of the whole position, and the line after the last has `END` 0.
ZONE, _CARD, END, FIRST_FACT = range(4)
LINES, _LINE_WORDS = 55, 24
_NOBODY = LINES - 1
"""The line that a link leads to when its card is home, or does not exist. It is never written."""

HIDDEN, LOOSE, BASE, IN_TALON, WHOLE, ZONES = range(6)
_EARLIER_IN_TALON = 4
"""In place of a card's zone, in a fact about a card that lies after it in the talon."""

# Standings. A base has 3 depths and a talon card 5 kinds of access, each with 6 kinds of ease.
_NO_CARD, _HIDDEN, _HOME_FOR_GOOD, _CAN_COME_DOWN, _HELD_HOME, _COVERED, _OPEN, _BASES = range(8)
_TALON_CARDS = _BASES + 3 * 6
_STANDINGS = _TALON_CARDS + 5 * 6
_MARGIN = 4
"""The standings run a rank past each end of the deck, for Kings' parents and Aces' children."""

# The first row of each kind of fact, from how many rows each has.
_OWN, _TWIN, _PARENT, _CHILD, _BELOW, _RANK = accumulate([0, _STANDINGS] + [5 * _STANDINGS] * 4)
_FROM_HOME, _LACKING, _HOPES, _DEPTH = (_RANK + n for n in accumulate([52, 52, 4 * 28, 4 * 16]))
_NEXT, _AFTER_NEXT, _PREVIOUS, _BEFORE = (_DEPTH + 7 * 13 + n * _STANDINGS for n in range(4))
_AFTER, _SHIFTS, _PHASE, _COLUMN = (_BEFORE + n for n in accumulate([24, 24, 5 * 16, 3 * 27]))
_FACE_DOWN, _TALON_SIZE, _BLANKS, _STOCK = (_COLUMN + n for n in accumulate([16, 43, 25, 25]))
_WASTE, _EMPTY, _MOVABLE, _STUCK, _HOME = (_STOCK + n for n in accumulate([75, 24, 40, 64, 25]))
_DISTANCE, FACTS = (_HOME + n for n in accumulate([53, 48]))

LINKS = 9
"""For each card: its twin, parents and children, its suit's next two, and its talon neighbours."""
_TO_TWIN, _TO_PARENT, _TO_CHILD, _TO_BELOW, _TO_ABOVE, _TO_NEXT, _TO_PREVIOUS, _RELATIONS = range(8)
LINK_KINDS = _RELATIONS * 5 * 4
"""By the relation, and the zones of the two cards."""


class Facts(NamedTuple):
    lines: NDArray[np.int16]
    links: NDArray[np.int16]
    """For each line and link: its kind, and the line that it leads to."""
    standings: NDArray[np.int16]
    line_of: NDArray[np.int16]
    """By card, with the same margin as the standings."""


def empty_facts() -> Facts:
    links = np.zeros((LINES, LINKS, 2), np.int16)
    links[:, :, 1] = _NOBODY
    standings, line_of = np.zeros((2, 52 + 2 * _MARGIN), np.int16)
    return Facts(np.zeros((LINES, _LINE_WORDS), np.int16), links, standings, line_of)


@inlined
def _has(cards: int, card: int) -> int:
    return cards >> card & 1


@inlined
def _standing(facts: Facts, card: int) -> int:
    return int(facts.standings[np.uint64(card + _MARGIN)])


@inlined
def _set_standing(facts: Facts, cards: int, standing: int) -> None:
    while cards:
        facts.standings[np.uint64(lowest(cards) + _MARGIN)] = standing
        cards &= cards - 1


@inlined
def _start_line(facts: Facts, line: int, zone: int, card: int) -> None:
    facts.lines[line, ZONE], facts.lines[line, _CARD] = zone, card
    facts.lines[line, END] = FIRST_FACT
    facts.line_of[np.uint64(card + _MARGIN)] = line if line else _NOBODY


@inlined
def _add_facts(facts: Facts, line: int, new: tuple[int, ...]) -> None:
    words = facts.lines[line]
    end = words[END]
    for at in range(len(new)):
        words[np.uint64(end + at)] = new[at]
    words[END] = end + len(new)


@inlined
def _ease(sets: Prospects, card: int) -> int:
    """0 if the card has a place now, 2 if seen cards may give it one, else 4."""
    if _has(sets.playable, card):
        return 0
    return 2 if _has(sets.will_fit | sets.will_go_home, card) else 4


@inlined
def _describe_columns(slots: Slots, state: State, sets: Prospects, facts: Facts) -> int:
    """Start a line for each base, and return the next line."""
    line, face_down = 1, 0
    for column in range(7):
        tall = height(state, column)
        card = slots[7 * column + tall - 1] if tall else -1
        showing = card >= 0 and _has(state.bases, card) > 0
        face_down += tall - showing
        _add_facts(facts, 0, (_COLUMN + 2 * tall + showing,))
        if showing:
            standing = _BASES + 6 * min(tall // 2, 2) + _ease(sets, card) + _has(sets.room, card)
            facts.standings[card + _MARGIN] = standing
            _start_line(facts, line, BASE, card)
            _add_facts(facts, line, (_DEPTH + 13 * (tall - 1) + (card >> 2),))
            line += 1
    _add_facts(facts, 0, (_FACE_DOWN + face_down,))
    return line


@inlined
def _access(state: State, sets: Prospects, card: int, index: int) -> int:
    """Drawing reaches the card 0: in this pass only, 1: in both, 2: in the next only.

    Otherwise it is 3 if one card's going may bring it in reach, and 4 if it would take more.
    """
    if _has(sets.this_pass | sets.next_pass, card):
        return _has(sets.next_pass, card) * (2 - _has(sets.this_pass, card))
    if state.recycles:
        return 3 + index % 3
    return 4 if index < count(state.waste) else 3


@inlined
def _describe_talon(
    layout: SearchLayout, slots: Slots, state: State, sets: Prospects, facts: Facts, first: int
) -> int:
    """Start a line for each seen talon card, from line `first`, and return the next line."""
    size, waste = count(state.talon), count(state.waste)
    ready = sets.playable & (sets.this_pass | sets.next_pass)
    hopeful = (sets.will_fit | sets.will_go_home) & sets.will_be_reached
    spares, places = sets.talon & layout.spare, 0 if layout.spare else state.talon
    line, index, passed = first, -1, 0
    while places or spares:
        card = lowest(spares) if spares else slots[TALON + lowest(places)]
        spares, places, index = spares & spares - 1, places & places - 1, index + 1
        if card < 0:
            continue
        access = _access(state, sets, card, index)
        standing = _TALON_CARDS + 6 * access + _ease(sets, card) + _has(sets.will_be_reached, card)
        facts.standings[card + _MARGIN] = standing
        _start_line(facts, line, IN_TALON, card)
        if not layout.spare:
            phase = 3 + min(waste - 1 - index, 5) if index < waste else (index - waste) % 3
            shifts = 4 * min(count(passed & ready), 3) + min(count(passed & hopeful), 3)
            where = (
                _BEFORE + index,
                _AFTER + size - 1 - index,
                _SHIFTS + 16 * access + shifts,
                _PHASE + 27 * min(state.recycles, 2) + 9 * (index % 3) + phase,
                _DISTANCE + 24 + index - waste,
            )
            _add_facts(facts, line, where)
        line, passed = line + 1, passed | 1 << card
    for at in range(first, 0 if layout.spare else line):
        neighbours = (
            _NEXT + _standing(facts, facts.lines[at + 1, _CARD] if at + 1 < line else -1),
            _AFTER_NEXT + _standing(facts, facts.lines[at + 2, _CARD] if at + 2 < line else -1),
            _PREVIOUS + _standing(facts, facts.lines[at - 1, _CARD] if at > first else -1),
        )
        _add_facts(facts, at, neighbours)
    return line


@inlined
def _describe_whole(known: Known, state: State, sets: Prospects, facts: Facts) -> None:
    waste, hiding = count(state.waste), state.bases & ALL & ~known.layout.floor
    hopeful, recycles = sets.will_fit | sets.will_go_home, min(state.recycles, 2)
    whole = (
        _TALON_SIZE + count(sets.talon) + count(known.blanks),
        _BLANKS + count(known.blanks),
        _STOCK + 25 * recycles + count(state.talon) - waste,
        _WASTE + 8 * (waste % 3) + 2 * recycles + (state.bases >= TURNING),
        _EMPTY + 5 * empty_columns(state) + count(KINGS & ~(state.loose | state.home)),
        _MOVABLE + 8 * count(hiding & sets.playable) + count(hiding & hopeful),
        _STUCK + count(sets.talon & ~(sets.will_be_reached & hopeful)),
        _HOME + count(state.home),
    )
    _add_facts(facts, 0, whole)


@inlined
def _zone_towards(zone: int, later: int, other: int) -> int:
    return _EARLIER_IN_TALON if _has(later << _MARGIN, other + _MARGIN) else zone


@inlined
def _relation(facts: Facts, zone: int, later: int, other: int) -> int:
    return _STANDINGS * _zone_towards(zone, later, other) + _standing(facts, other)


@inlined
def _link(facts: Facts, line: int, link: int, relation: int, zone: int, other_line: int) -> None:
    facts.links[line, link, 0] = 20 * relation + 4 * zone + facts.lines[np.uint64(other_line), ZONE]
    facts.links[line, link, 1] = other_line


@inlined
def _link_card(facts: Facts, line: int, later: int, has_order: bool) -> None:
    card, zone = facts.lines[line, _CARD], facts.lines[line, ZONE]
    pair = card & ~1
    others = (card ^ 1, pair + 4, pair + 5, pair - 4, pair - 3, (card ^ 2) - 4, (card ^ 2) + 4)
    relations = (_TO_TWIN, _TO_PARENT, _TO_PARENT, _TO_CHILD, _TO_CHILD, _TO_BELOW, _TO_ABOVE)
    for link in range(len(others)):
        other_line = facts.line_of[np.uint64(others[link] + _MARGIN)]
        towards = _zone_towards(zone, later, others[link])
        _link(facts, line, link, relations[link], towards, other_line)
    in_order = has_order and zone == IN_TALON
    for link, relation, beside in ((7, _TO_NEXT, line + 1), (8, _TO_PREVIOUS, line - 1)):
        is_there = in_order and facts.lines[beside, ZONE] == IN_TALON and facts.lines[beside, END]
        _link(facts, line, link, relation, zone, beside if is_there else _NOBODY)


@inlined
def _describe_card(
    layout: SearchLayout, state: State, sets: Prospects, facts: Facts, line: int
) -> None:
    """The facts that every card has. They need the standings of all the others."""
    card, zone = facts.lines[line, _CARD], facts.lines[line, ZONE]
    later = 0
    if zone == IN_TALON and not layout.spare:
        later = cards_at(layout, state.talon & -layout.place[card])
    pair, below = card & ~1, suit_below(card) & ~state.home
    out_of_reach = count(below & sets.talon & ~sets.will_be_reached)
    to_column = _has(sets.fits, card) + _has(sets.will_fit, card)
    to_home = _has(next_home(state.home), card) + _has(sets.will_go_home, card)
    own = (
        _OWN + _standing(facts, card),
        _TWIN + _relation(facts, zone, later, card ^ 1),
        _PARENT + _relation(facts, zone, later, pair + 4),
        _PARENT + _relation(facts, zone, later, pair + 5),
        _CHILD + _relation(facts, zone, later, pair - 4),
        _CHILD + _relation(facts, zone, later, pair - 3),
        _BELOW + _relation(facts, zone, later, (card ^ 2) - 4),
        _RANK + 13 * zone + (card >> 2),
        _FROM_HOME + 13 * zone + count(below),
        _LACKING + 28 * zone + 4 * min(count(below & sets.hidden), 6) + min(out_of_reach, 3),
        _HOPES + 16 * zone + 4 * to_home + to_column,
    )
    _add_facts(facts, line, own)
    _link_card(facts, line, later, not layout.spare)


@internal
def describe(known: Known, slots: Slots, state: State, facts: Facts) -> None:
    sets = prospects_of(known.layout, state)
    for cards, standing in (
        (sets.hidden, _HIDDEN),
        (state.home, _HELD_HOME),
        (sets.can_come_down, _CAN_COME_DOWN),
        (state.home & safe_cards(state.home), _HOME_FOR_GOOD),
        (state.loose & sets.room, _OPEN),
        (state.loose & ~sets.room, _COVERED),
    ):
        _set_standing(facts, cards, standing)
    facts.line_of[:] = _NOBODY
    _start_line(facts, 0, WHOLE, 0)
    _describe_whole(known, state, sets, facts)
    end = _describe_columns(slots, state, sets, facts)
    end = _describe_talon(known.layout, slots, state, sets, facts, end)
    others = sets.hidden | state.loose
    while others:
        card = lowest(others)
        _start_line(facts, end, LOOSE if _has(state.loose, card) else HIDDEN, card)
        others, end = others & others - 1, end + 1
    facts.lines[end, END] = 0
    for line in range(1, end):
        _describe_card(known.layout, state, sets, facts, line)
