"""The solver's model, with blanks for the cards that the player has not seen.

A position is a solver's `State` and its *slots*: the card, or `BLANK`, at each place of the
columns and the talon. Nothing here ever holds an unseen card, so nothing can depend on one.

A *reveal* is a step that turns up a column's card, or a draw that shows an unseen one. It leaves
the position *pending*: the move is made, but the card has yet to show. The coach judges pending
positions only, as between two reveals nothing is left to chance.

At draw 1 with unlimited passes, every talon card is always in reach. There, unless moves are being
counted, the seen ones are the solver's spare cards, and the state's talon holds only the blanks.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from engine.board import Board
from engine.cards import Card
from engine.coach.goals import recycles_left
from engine.play.goals import Goal
from engine.solver.cardsets import ALL, BITS, KINGS, next_home, safe_cards, set_of, unbroken
from engine.solver.model import TO_HOME, SearchLayout, State, take_step, with_room
from engine.solver.native import count, inlined, internal, lowest
from engine.solver.plays import next_step, spares_left

Slots = NDArray[np.int8]
BLANK, VACANT = -1, -2
TALON = 49
"""Slots 7 * column + depth are the columns, from the table up. The talon's places follow."""
SLOTS = TALON + 24

TURNING = 1 << 60
"""Stands among a state's bases for the card that is being turned up."""


class Known(NamedTuple):
    """What follows from a position's slots."""

    layout: SearchLayout
    blanks: int
    """The talon's places whose cards are unseen."""
    unseen: int
    """The cards that lie in the blank slots."""


def empty_layout(draw: int, *, limited: bool) -> SearchLayout:
    """Room for `lay_out` to write in."""
    under, place, leave_key, home_key = np.zeros((4, 52), np.int64)
    table = np.zeros(3 * 256, np.int64)
    return SearchLayout(draw, int(limited), 0, 0, 0, under, place, leave_key, home_key, table)


def encode(board: Board, unseen: frozenset[Card], goal: Goal) -> tuple[Slots, State]:
    """The position of `board` with `unseen` blank. If one of those is showing, it is pending.

    The state's key is the height of each column up to its base, in three bits each.
    """
    slots = np.full(SLOTS, VACANT, np.int8)
    loose = bases = heights = 0
    for column, (down, up) in enumerate(zip(board.down, board.up, strict=True)):
        turning = not unseen.isdisjoint(up)
        # A King on the table is loose, as it can come back there from home.
        base = up[:1] if down or turning or not set_of(up[:1]) & KINGS else ()
        for depth, card in enumerate(down + base):
            slots[7 * column + depth] = BLANK if card in unseen else BITS[card]
        heights |= len(down + base) << 3 * column
        bases |= TURNING if turning else set_of(base)
        loose |= set_of(up[len(base) :])
    talon = board.waste + board.stock
    for place, card in enumerate(talon):
        slots[TALON + place] = BLANK if card in unseen else BITS[card]
    home = set_of(card for card in BITS if card.rank <= board.home[card.suit])
    recycles = recycles_left(board.rules, goal, board.pass_number)
    places, waste = (1 << len(talon)) - 1, (1 << len(board.waste)) - 1
    return slots, State(loose, bases, home, places, waste, recycles, heights)


@inlined
def height(state: State, column: int) -> int:
    return state.key >> 3 * column & 7


@inlined
def has_spares(layout: SearchLayout) -> bool:
    return layout.draw == 1 and not layout.limited


@inlined
def is_pending(known: Known, state: State) -> bool:
    return bool(state.bases & TURNING or state.waste & known.blanks)


@inlined
def banked(known: Known, state: State) -> int:
    """How many cards are home, with the spare ones that can follow them."""
    return count(unbroken(state.home | spares_left(known.layout, state)))


@inlined
def with_talon(state: State, talon: int, waste: int) -> State:
    return State(state.loose, state.bases, state.home, talon, waste, state.recycles, state.key)


@internal
def lay_out(room: SearchLayout, slots: Slots, state: State) -> Known:
    """Fill the arrays of `room` for a position. A step from a column leaves `TURNING` behind."""
    floor = talon_cards = blanks = 0
    seen = state.loose | state.home
    room.leave_key[:] = 0
    for column in range(7):
        for depth in range(height(state, column)):
            card = slots[7 * column + depth]
            if card >= 0:
                room.under[card] = TURNING if depth else 0
                room.leave_key[card] = -(1 << 3 * column)
                floor |= 0 if depth else 1 << card
                seen |= 1 << card
    for place in range(24):
        card, bit = slots[TALON + place], 0
        if card >= 0:
            room.place[card], bit = 1 << place, 1 << card
        elif card == BLANK:
            blanks |= 1 << place
        talon_cards |= bit
        start, size = 256 * (place >> 3), 1 << (place & 7)
        for value in range(start, start + size):
            room.cards_at[np.uint64(value + size)] = room.cards_at[np.uint64(value)] | bit
    spare = talon_cards if has_spares(room) else 0
    layout = SearchLayout(
        room.draw,
        room.limited,
        floor,
        spare,
        0,
        room.under,
        room.place,
        room.leave_key,
        room.home_key,
        room.cards_at,
    )
    return Known(layout, blanks, ALL & ~(seen | talon_cards))


@inlined
def in_step(layout: SearchLayout, state: State) -> bool:
    """Whether drawing all the way round would come back to this very position."""
    aligned = layout.draw == 1 or state.waste == state.talon or count(state.waste) % 3 == 0
    return aligned and not layout.limited


@inlined
def free_to_go(layout: SearchLayout, state: State) -> int:
    """The cards that go home at no cost and show nothing: loose ones, and some safe ones."""
    room = with_room(state)
    harmless = state.bases & layout.floor & room | spares_left(layout, state)
    return next_home(state.home) & (state.loose & room | safe_cards(state.home) & harmless)


@inlined
def settle(known: Known, state: State) -> State:
    """The one state that stands for all those which differ from this by nothing that matters."""
    layout = known.layout
    while True:
        cards = free_to_go(layout, state)
        if not cards:
            break
        state = take_step(layout, state, lowest(cards) + TO_HOME)
    talon = known.blanks if has_spares(layout) else state.talon
    waste = 0 if in_step(layout, state) and not known.blanks else state.waste & talon
    return with_talon(state, talon, waste)


@inlined
def after_play(known: Known, state: State, step: int, support: int) -> State:
    taken = -1
    while taken != step:
        taken = next_step(known.layout, state, step, support)
        state = take_step(known.layout, state, taken)
    return settle(known, state)


@inlined
def next_reveal(known: Known, state: State) -> tuple[int, int]:
    """The places that are drawn before any blank is, and those of the draw that shows one."""
    passed, stock = state.waste, state.talon ^ state.waste
    while True:
        drawn = 0
        for _ in range(known.layout.draw):
            drawn |= stock & -stock
            stock &= stock - 1
        if drawn & known.blanks or not drawn:
            return passed, drawn
        passed |= drawn


@inlined
def turning_slot(slots: Slots, state: State) -> int:
    """The slot of the card that `TURNING` stands for."""
    for column in range(7):
        if height(state, column):
            slot = 7 * column + height(state, column) - 1
            if slots[slot] == BLANK or not state.bases >> slots[slot] & 1:
                return slot
    return -1


@inlined
def show(slots: Slots, state: State, cards: Slots, first: int) -> tuple[State, int]:
    """Complete a pending position, filling the blanks that show from `cards[first:]`, cyclically.

    Returns the new state and the number of blanks filled.
    """
    used = 0
    if not state.bases & TURNING:
        for place in range(23, -1, -1):
            if state.waste >> place & 1 and slots[TALON + place] == BLANK:
                slots[TALON + place] = cards[(first + used) % len(cards)]
                used += 1
        return state, used
    slot = turning_slot(slots, state)
    if slots[slot] == BLANK:
        slots[slot], used = cards[first], 1
    loose, bases, home, talon, waste, recycles, heights = state
    bit = 1 << slots[slot]
    if slot % 7 == 0 and bit & KINGS:
        loose, bit, heights = loose | bit, 0, heights - (1 << 3 * (slot // 7))
    return State(loose, bases ^ TURNING | bit, home, talon, waste, recycles, heights), used
