"""What each seen card can do now, and what it could do if no move used anything up.

The second is a rough guess, and no proof either way. It tells the network which cards are waiting
only for other seen cards, and which for one that is still hidden.
"""

from typing import NamedTuple

from engine.solver.cardsets import (
    ALL,
    KINGS,
    next_home,
    other_colour,
    safe_cards,
    unbroken,
    whole_pairs,
)
from engine.solver.model import (
    SearchLayout,
    State,
    cards_at,
    last_place,
    reach_in_pass,
    seatable,
    with_room,
)
from engine.solver.native import inlined, lowest
from engine.solver.plays import spares_left


class Prospects(NamedTuple):
    """Sets of cards."""

    talon: int
    hidden: int
    room: int
    can_come_down: int
    this_pass: int
    """Talon cards that drawing reaches before the next recycle."""
    next_pass: int
    fits: int
    """A column would take these now, with support from home if need be."""
    playable: int
    """These fit or go home now."""
    will_fit: int
    will_go_home: int
    will_be_reached: int


@inlined
def _with_support(state: State, fits: int) -> tuple[int, int]:
    """`fits` with the cards that support would seat, and the cards that can come down to be it."""
    supply, down = state.home & ~safe_cards(state.home), 0
    while True:
        covered = other_colour(state.home & ~down) >> 4
        more = supply & fits & ~down & ~covered
        if not more:
            return fits, down
        down |= more
        fits |= whole_pairs(more) >> 4


@inlined
def _regroupable(layout: SearchLayout, state: State) -> tuple[int, int]:
    """The places that drawing would reach with one earlier card gone, and with one or two."""
    if layout.draw == 1:
        return 0, 0
    every = state.talon if state.recycles else state.talon ^ state.waste
    firsts_of_three, rest = 0, every
    while rest:
        firsts_of_three |= rest & -rest
        for _ in range(3):
            rest &= rest - 1
    return firsts_of_three, every


@inlined
def _from_first(places: int) -> int:
    """Every place from the first of `places` on."""
    return -(places & -places)


@inlined
def _play_on(
    layout: SearchLayout, state: State, talon: int, reached: int, fits: int
) -> tuple[int, int, int]:
    """The cards that would come to fit a column, to go home, and to be reached."""
    after_one, after_two = _regroupable(layout, state)
    played = taken = 0
    while True:
        home = unbroken(state.home | state.loose | played)
        goes_home = home | next_home(home)
        more = (state.bases & ALL | reached) & (fits | goes_home) & ~played
        if not more:
            return fits, goes_home, reached
        played |= more
        fits |= whole_pairs(more & fits) >> 4 | (KINGS if more & layout.floor else 0)
        from_talon, uncovered = more & talon & ~layout.spare, 0
        while from_talon:
            place = layout.place[lowest(from_talon)]
            from_talon &= from_talon - 1
            taken |= place
            uncovered |= last_place(state.talon & place - 1)
        regrouped = after_one & _from_first(taken) | after_two & _from_first(taken & taken - 1)
        reached |= cards_at(layout, uncovered | regrouped)


@inlined
def prospects_of(layout: SearchLayout, state: State) -> Prospects:
    room, spares = with_room(state) & ALL, spares_left(layout, state)
    talon = cards_at(layout, state.talon) | spares
    this_pass = cards_at(layout, reach_in_pass(layout, state.talon, state.waste)) | spares
    next_pass = cards_at(layout, reach_in_pass(layout, state.talon, 0)) if state.recycles else 0
    fits, can_come_down = _with_support(state, seatable(state, room))
    will_fit, will_go_home, reached = _play_on(layout, state, talon, this_pass | next_pass, fits)
    return Prospects(
        talon=talon,
        hidden=ALL & ~(state.loose | state.bases | state.home | talon),
        room=room,
        can_come_down=can_come_down,
        this_pass=this_pass,
        next_pass=next_pass,
        fits=fits,
        playable=fits | next_home(state.home) & (room | talon),
        will_fit=will_fit,
        will_go_home=will_go_home,
        will_be_reached=reached,
    )
