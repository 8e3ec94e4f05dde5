"""The game as the search sees it: a few sets of cards, and steps that each move one card.

**Draws are not steps.** The *talon* is the waste and the stock together, whose order never
changes. A step may take any talon card that drawing can reach.

**The arrangement of face-up cards is forgotten.** A column's lowest face-up card is a *base*
until it first moves; every other face-up card is *loose*, and sits on a parent or, as a King,
on the table. A pair of twins has *room* when more of them are face up than there are cards
sitting on them. A card can go to a column when its parents have room. It can go home when its
own pair has room, as whatever covers it can be shifted to its twin. Neither depends on who sits
on whom, so positions that differ only in that have the same steps, and are one state.
"""

from typing import NamedTuple

import numpy as np

from engine.board import Board
from engine.solver.cardsets import BITS, CARDS, KINGS, pair_counts, set_of, whole_pairs
from engine.solver.native import Words, compiled, count, highest, inlined, lowest

TO_HOME = 64
"""A step is a card's bit, plus this if the card goes home rather than to a column."""
CARD = TO_HOME - 1


class State(NamedTuple):
    loose: int
    bases: int
    home: int
    talon: int
    """The talon's remaining cards, as one bit for each place in its first order."""
    waste: int
    """The part of `talon` that has been drawn."""
    recycles: int
    """How many are left; 1 for ever when passes are unlimited."""
    key: int
    """A number below 2**56 that identifies all of the above but `waste` and `recycles`."""


class SearchLayout(NamedTuple):
    """What stays fixed through a search. Arrays are indexed by a card's bit unless noted."""

    draw: int
    limited: int
    """1 if passes are limited, else 0."""
    floor: int
    """The cards that lie at the bottom of a column."""
    spare: int
    """Cards that were taken out of the talon, and can be played whenever they fit."""
    column_states: int
    """The key, modulo this, tells how many cards have left each column."""
    under: Words
    """The face-down card just beneath, as a set."""
    place: Words
    """The card's place in the talon, as a set."""
    leave_key: Words
    """What the key gains when the card leaves its first position."""
    home_key: Words
    """What the key gains while the card is home."""
    cards_at: Words
    """The cards at a set of places, a byte at a time: indexed by 256 * which byte + its value."""


def encode(board: Board) -> tuple[SearchLayout, State]:
    """The search's view of a position.

    The key is a mixed-radix number: a binary digit for each talon card, a digit for the cards
    moved from each column, and one for each foundation. It is greatest with 24 cards in the
    talon and 4 in each column: 2**24 * 5**7 * 14**4 < 2**56.
    """
    under, place, leave_key = [0] * 52, [0] * 52, [0] * 52
    loose = bases = floor = 0
    radix = 1
    for down, up in zip(board.down, board.up, strict=True):
        column = [BITS[card] for card in down + up[:1]]
        beneath = 0
        for bit in column:
            under[bit], leave_key[bit], beneath = beneath, radix, 1 << bit
        radix *= len(column) + 1
        bases |= beneath
        floor |= set_of((down + up)[:1])
        loose |= set_of(up[1:])
    talon = board.waste + board.stock
    for at, card in enumerate(talon):
        place[BITS[card]], leave_key[BITS[card]] = 1 << at, radix << at
    home_key = [(radix << len(talon)) * 14**card.suit for card in CARDS]
    home = [bit for bit, card in enumerate(CARDS) if card.rank <= board.home[card.suit]]

    passes = board.rules.passes
    layout = SearchLayout(
        draw=board.rules.draw,
        limited=int(passes > 0),
        floor=floor,
        spare=0,
        column_states=radix,
        under=np.array(under, np.int64),
        place=np.array(place, np.int64),
        leave_key=np.array(leave_key, np.int64),
        home_key=np.array(home_key, np.int64),
        cards_at=np.zeros(3 * 256, np.int64),
    )
    _index_places(layout.place, layout.cards_at)
    return layout, State(
        loose,
        bases,
        sum(1 << bit for bit in home),
        (1 << len(talon)) - 1,
        (1 << len(board.waste)) - 1,
        passes - board.pass_number if passes else 1,
        sum(home_key[bit] for bit in home),
    )


def with_spares(layout: SearchLayout, state: State, kept: int) -> tuple[SearchLayout, State]:
    """The game in which all but the first `kept` talon cards are spare, and always in reach."""
    places = (1 << kept) - 1
    spare = sum(1 << card for card, place in enumerate(layout.place.tolist()) if place > places)
    state = state._replace(talon=state.talon & places, waste=state.waste & places)
    return layout._replace(spare=spare), state


@compiled
def _index_places(place: Words, cards_at: Words) -> None:
    for card in range(52):
        if place[card]:
            byte, bit = divmod(lowest(place[card]), 8)
            for value in range(256):
                cards_at[256 * byte + value] |= (value >> bit & 1) << card


def _thirds(byte: int, before: int) -> int:
    bits = [1 << at for at in range(8) if byte >> at & 1]
    return sum(bits[2 - before :: 3])


# Every third set bit of a byte, by how many set bits came before it.
_THIRDS = np.array([[_thirds(byte, n % 3) for byte in range(256)] for n in range(17)], np.uint8)


@inlined
def _every_third(places: int) -> int:
    first = int(_THIRDS[0, places & 255])
    second = int(_THIRDS[count(places & 255), places >> 8 & 255])
    third = int(_THIRDS[count(places & 65535), places >> 16 & 255])
    return first | second << 8 | third << 16


@inlined
def last_place(places: int) -> int:
    return 1 << highest(places) if places else 0


@inlined
def reach_in_pass(layout: SearchLayout, talon: int, waste: int) -> int:
    """The places that top the waste now, or will before the next recycle."""
    stock = talon ^ waste
    drawn = stock if layout.draw == 1 else _every_third(stock) | last_place(stock)
    return last_place(waste) | drawn


@inlined
def cards_at(layout: SearchLayout, places: int) -> int:
    table = layout.cards_at
    low, middle, high = places & 255, places >> 8 & 255, places >> 16 & 255
    return int(table[low] | table[256 + middle] | table[512 + high])


@inlined
def drawable(layout: SearchLayout, state: State) -> int:
    """The cards that drawing can reach. A second recycle would show only what the first did."""
    places = reach_in_pass(layout, state.talon, state.waste)
    if state.recycles:
        places |= reach_in_pass(layout, state.talon, 0)
    return cards_at(layout, places)


@inlined
def with_room(state: State) -> int:
    """Both twins of each pair that has room. Sitters never outnumber seats, so nothing borrows."""
    sitters = pair_counts(state.loose & ~KINGS) << 4
    return whole_pairs(pair_counts(state.loose | state.bases) - sitters)


@inlined
def empty_columns(state: State) -> int:
    return 7 - count(state.bases | state.loose & KINGS)


@inlined
def seatable(state: State, room: int) -> int:
    """The cards that some column would take."""
    return room >> 4 | (KINGS if empty_columns(state) else 0)


@inlined
def take_step(layout: SearchLayout, state: State, step: int) -> State:
    loose, bases, home, talon, waste, recycles, key = state
    card = step & CARD
    bit = 1 << card
    if bit & home:
        home ^= bit
        key -= layout.home_key[card]
    elif bit & loose:
        loose ^= bit
    elif bit & bases:
        bases ^= bit | layout.under[card]
        key += layout.leave_key[card]
    elif bit & layout.spare:
        key += layout.leave_key[card]
    else:
        place = layout.place[card]
        # A card that this pass reaches is taken in this pass: it leaves the same waste.
        if layout.limited and not place & reach_in_pass(layout, talon, waste):
            recycles -= 1
        talon ^= place
        waste = talon & (place - 1)
        key += layout.leave_key[card]
    if step & TO_HOME:
        home |= bit
        key += layout.home_key[card]
    else:
        loose |= bit
    return State(loose, bases, home, talon, waste, recycles, key)


STATE_WORDS = len(State._fields)


@inlined
def load(rows: Words, at: int) -> State:
    """The state in the first columns of a row."""
    return State(
        rows[at, 0], rows[at, 1], rows[at, 2], rows[at, 3], rows[at, 4], rows[at, 5], rows[at, 6]
    )


@inlined
def store(rows: Words, at: int, state: State) -> None:
    rows[at, 0], rows[at, 1], rows[at, 2], rows[at, 3], rows[at, 4], rows[at, 5], rows[at, 6] = (
        state
    )
