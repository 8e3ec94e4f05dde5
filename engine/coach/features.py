"""A pending position as the network reads it: a list of facts about each card that is not home.

A fact is the number of a row of weights. No fact names a suit, so what is learned of one card
holds for all that stand as it does. Most facts give the *standing* of a card that matters to this
one: its twin, parents and children, the card below it in its suit, and its talon neighbours.
"""

from itertools import accumulate

import numpy as np
from numpy.typing import NDArray

from engine.coach.model import TALON, TURNING, Known, Slots, height
from engine.solver.cardsets import (
    ALL,
    KINGS,
    next_home,
    other_colour,
    safe_cards,
    suit_below,
    unbroken,
    whole_pairs,
)
from engine.solver.model import (
    State,
    cards_at,
    empty_columns,
    last_place,
    reach_in_pass,
    with_room,
)
from engine.solver.native import count, inlined, internal, lowest
from engine.solver.plays import spares_left

Facts = NDArray[np.int16]
"""A line for the whole position, then one for each card: its zone, its length, and its facts."""
ZONE, LENGTH, FIRST_FACT, LINE_WIDTH = 0, 1, 2, 24
LINES = 54
"""The line after the last has length 0."""
_STANDINGS_AT = LINES * LINE_WIDTH
HIDDEN, LOOSE, BASE, IN_TALON, WHOLE, ZONES = range(6)
_BEFORE_IT = 4
"""In place of the zone, for a talon card that comes before the card which the fact is about."""

# Standings. A base has 18 and a talon card 30: see `_base_standing` and `_talon_standing`.
_NO_CARD, _HIDDEN, _HOME_FOR_GOOD, _CAN_COME_DOWN, _HELD_HOME, _COVERED, _OPEN, _BASES = range(8)
_TALON_CARDS = _BASES + 18
_STANDINGS = _TALON_CARDS + 30

_SIZES = (
    # Of any card.
    _STANDINGS,
    *[5 * _STANDINGS] * 4,
    4 * 13,
    4 * 13,
    4 * 7 * 4,
    4 * 16,
    # Of a base.
    7 * 13,
    # Of a talon card.
    *[_STANDINGS] * 3,
    24,
    24,
    5 * 16,
    3 * 3 * 9,
    # Of the whole position.
    16,
    43,
    25,
    25,
    3 * 25,
    3 * 8,
    8 * 5,
    8 * 8,
    25,
)
(
    _OWN,
    _TWIN,
    _PARENT,
    _CHILD,
    _BELOW,
    _RANK,
    _FROM_HOME,
    _LACKING,
    _PROSPECTS,
    _DEPTH,
    _NEXT,
    _AFTER_NEXT,
    _PREVIOUS,
    _CARDS_BEFORE,
    _CARDS_AFTER,
    _SHIFTS,
    _PHASE,
    _COLUMN,
    _FACE_DOWN,
    _TALON_SIZE,
    _BLANKS,
    _STOCK_SIZE,
    _WASTE_PHASE,
    _EMPTY_COLUMNS,
    _MOVABLE,
    _STUCK,
    FACTS,
) = accumulate(_SIZES, initial=0)


def empty_facts() -> Facts:
    """The last lines are room for each card's standing."""
    return np.zeros((LINES + 3, LINE_WIDTH), np.int16)


@inlined
def _seats(state: State, room: int, columns: int) -> tuple[int, int]:
    """The cards that a column would take with support from home, and those that can come down."""
    fits, down = room >> 4 | (KINGS if columns else 0), 0
    supply = state.home & ~safe_cards(state.home)
    while True:
        more = supply & fits & ~down & ~(other_colour(state.home & ~down) >> 4)
        if not more:
            return fits, down
        down |= more
        fits |= whole_pairs(more) >> 4


@inlined
def _relax(known: Known, state: State, talon: int, reached: int, fits: int) -> tuple[int, int, int]:
    """Play on with the seen cards as if no move used anything up.

    Returns the cards that would fit a column, those that would go home, and those reached.
    """
    layout = known.layout
    shifted_once = every_place = 0
    if layout.draw == 3:
        every_place = state.talon if state.recycles else state.talon ^ state.waste
        thirds, places = 0, every_place
        while places:
            shifted_once |= places & -places if thirds % 3 == 0 else 0
            thirds, places = thirds + 1, places & places - 1
    played = taken = 0
    while True:
        home = unbroken(state.home | state.loose | played)
        goes_home = home | next_home(home)
        more = (state.bases & ALL | reached) & (fits | goes_home) & ~played
        if not more:
            return fits, goes_home, reached
        played |= more
        fits |= whole_pairs(more & fits) >> 4 | (KINGS if more & layout.floor else 0)
        more &= talon & ~layout.spare
        places = 0
        while more:
            place = layout.place[lowest(more)]
            more &= more - 1
            taken |= place
            places |= last_place(state.talon & place - 1)
        # One card gone regroups the draws after it, and a second regroups them again.
        second = taken & taken - 1
        places |= shifted_once & -(taken & -taken) | every_place & -(second & -second)
        reached |= cards_at(layout, places)


@inlined
def _has(cards: int, card: int) -> int:
    return cards >> card & 1


@inlined
def _set_all(standings: Facts, cards: int, standing: int) -> None:
    while cards:
        standings[np.uint64(lowest(cards) + 4)] = standing
        cards &= cards - 1


@internal
def describe(known: Known, slots: Slots, state: State, facts: Facts, standings: Facts) -> None:
    layout = known.layout
    bases, room, columns = state.bases & ALL, with_room(state), empty_columns(state)
    spares = spares_left(layout, state)
    talon = cards_at(layout, state.talon) | spares
    hidden = ALL & ~(state.loose | bases | state.home | talon)
    this_pass = cards_at(layout, reach_in_pass(layout, state.talon, state.waste)) | spares
    next_pass = cards_at(layout, reach_in_pass(layout, state.talon, 0)) if state.recycles else 0
    in_reach = this_pass | next_pass
    fits, can_come_down = _seats(state, room & ALL, columns)
    goes_home = next_home(state.home)
    will_fit, will_go_home, reached = _relax(known, state, talon, in_reach, fits)
    playable = fits | goes_home & (room | talon)
    hopeful = will_fit | will_go_home

    _set_all(standings, hidden, _HIDDEN)
    _set_all(standings, state.home, _HELD_HOME)
    _set_all(standings, can_come_down, _CAN_COME_DOWN)
    _set_all(standings, state.home & safe_cards(state.home), _HOME_FOR_GOOD)
    _set_all(standings, state.loose & room, _OPEN)
    _set_all(standings, state.loose & ~room, _COVERED)

    # The line of the whole position, and what is particular to bases and to talon cards.
    line, face_down = 1, 0
    for column in range(7):
        tall = height(state, column)
        card = slots[7 * column + tall - 1] if tall else -1
        showing = card >= 0 and _has(bases, card) > 0
        facts[0, FIRST_FACT + column] = _COLUMN + 2 * tall + showing
        face_down += tall - showing
        if showing:
            ease = 0 if _has(playable, card) else 2 - _has(hopeful, card)
            standings[card + 4] = _BASES + 6 * min(tall // 2, 2) + 2 * ease + _has(room, card)
            facts[line, ZONE], facts[line, LENGTH], facts[line, 22] = BASE, 14, card
            facts[line, 13] = _DEPTH + 13 * (tall - 1) + (card >> 2)
            line += 1

    size, waste = count(state.talon), count(state.waste)
    first_in_talon = line
    places, index, ready, hoped = state.talon, 0, 0, 0
    while places or spares:
        if spares:
            card, at = lowest(spares), -1
            spares &= spares - 1
        else:
            card, at = slots[TALON + lowest(places)], index
            places, index = places & places - 1, index + 1
            if card < 0:
                continue
        if _has(in_reach, card):
            access = _has(next_pass, card) * (2 - _has(this_pass, card))
        elif state.recycles:
            access = 3 + at % 3
        else:
            access = 4 if at < waste else 3
        ease = 0 if _has(playable, card) else 2 - _has(hopeful, card)
        standings[card + 4] = _TALON_CARDS + 6 * access + 2 * ease + _has(reached, card)
        facts[line, ZONE], facts[line, LENGTH], facts[line, 22] = IN_TALON, 13, card
        if at >= 0:
            phase = 3 + min(waste - 1 - at, 5) if at < waste else (at - waste) % 3
            facts[line, LENGTH] = 20
            facts[line, 13] = _CARDS_BEFORE + at
            facts[line, 14] = _CARDS_AFTER + size - 1 - at
            facts[line, 15] = _SHIFTS + 16 * access + 4 * min(ready, 3) + min(hoped, 3)
            facts[line, 16] = _PHASE + 27 * state.recycles + 9 * (at % 3) + phase
            ready += _has(playable & in_reach, card)
            hoped += _has(hopeful & reached, card)
        line += 1
    for at in range(first_in_talon, line):
        after = standings[facts[at + 1, 22] + 4] if at + 1 < line else _NO_CARD
        after_that = standings[facts[at + 2, 22] + 4] if at + 2 < line else _NO_CARD
        before = standings[facts[at - 1, 22] + 4] if at > first_in_talon else _NO_CARD
        facts[at, 17], facts[at, 18] = _NEXT + after, _AFTER_NEXT + after_that
        facts[at, 19] = _PREVIOUS + before

    others = hidden | state.loose
    while others:
        card = lowest(others)
        others &= others - 1
        facts[line, ZONE], facts[line, LENGTH], facts[line, 22] = _has(state.loose, card), 13, card
        line += 1
    facts[line, LENGTH] = 0

    facts[0, ZONE], facts[0, LENGTH] = WHOLE, 17
    facts[0, 9] = _FACE_DOWN + face_down
    facts[0, 10] = _TALON_SIZE + count(talon) + count(known.blanks)
    facts[0, 11] = _BLANKS + count(known.blanks)
    facts[0, 12] = _STOCK_SIZE + 25 * state.recycles + size - waste
    facts[0, 13] = _WASTE_PHASE + 8 * (waste % 3) + 2 * state.recycles + (state.bases >= TURNING)
    facts[0, 14] = _EMPTY_COLUMNS + 5 * columns + count(KINGS & ~(state.loose | state.home))
    hiding = bases & ~layout.floor
    facts[0, 15] = _MOVABLE + 8 * count(hiding & playable) + count(hiding & hopeful)
    facts[0, 16] = _STUCK + count(talon & ~(reached & hopeful))

    for at in range(1, line):
        card, zone = int(facts[at, 22]), int(facts[at, ZONE])
        later = 0
        if zone == IN_TALON and not layout.spare:
            later = cards_at(layout, state.talon & -layout.place[card])
        pair = card & ~1
        below = suit_below(card) & ~state.home
        facts[at, 2] = _OWN + standings[card + 4]
        facts[at, 3] = _TWIN + _relation(standings, zone, later, card ^ 1)
        facts[at, 4] = _PARENT + _relation(standings, zone, later, pair + 4)
        facts[at, 5] = _PARENT + _relation(standings, zone, later, pair + 5)
        facts[at, 6] = _CHILD + _relation(standings, zone, later, pair - 4)
        facts[at, 7] = _CHILD + _relation(standings, zone, later, pair - 3)
        facts[at, 8] = _BELOW + _relation(standings, zone, later, (card ^ 2) - 4)
        facts[at, 9] = _RANK + 13 * zone + (card >> 2)
        facts[at, 10] = _FROM_HOME + 13 * zone + count(below)
        lacking = 4 * min(count(below & hidden), 6) + min(count(below & talon & ~reached), 3)
        facts[at, 11] = _LACKING + 28 * zone + lacking
        prospects = _has(fits, card) + _has(will_fit, card)
        prospects += 4 * (_has(goes_home, card) + _has(will_go_home, card))
        facts[at, 12] = _PROSPECTS + 16 * zone + prospects


@inlined
def _relation(standings: Facts, zone: int, later: int, other: int) -> int:
    if later << 4 >> other + 4 & 1:
        zone = _BEFORE_IT
    return _STANDINGS * zone + int(standings[np.uint64(other + 4)])
