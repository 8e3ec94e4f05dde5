"""What a step costs in real moves: itself, the draws before it, and any shift that uncovers it."""

from itertools import pairwise
from typing import NamedTuple

import numpy as np

from engine.board import Board
from engine.solver.cardsets import BITS
from engine.solver.model import CARD, TO_HOME, SearchLayout, State, reach_in_pass, take_step
from engine.solver.native import Words, compiled, count, inlined


class Seating(NamedTuple):
    """The loose cards known to sit on the first twin of their parents, and on the second.

    A card that had the choice of both is in neither: it will turn out to have chosen well.
    """

    on_first: int
    on_second: int


class Journey(NamedTuple):
    """Where some steps have led, and what they cost."""

    state: State
    seating: Seating
    cost: int


def set_out(board: Board, root: State) -> Journey:
    sitters = [0, 0]
    for up in board.up:
        for parent, card in pairwise(up):
            sitters[BITS[parent] % 2] |= 1 << BITS[card]
    return Journey(root, Seating(*sitters), 0)


def follow(layout: SearchLayout, journey: Journey, steps: list[int]) -> Journey:
    return _follow(layout, journey, np.array(steps, np.int64))


@inlined
def draws_for(layout: SearchLayout, places: int) -> int:
    return count(places) if layout.draw == 1 else (count(places) + 2) // 3


@inlined
def _drawing_cost(layout: SearchLayout, state: State, step: int) -> int:
    place = layout.place[step & CARD] & state.talon
    if not place:
        return 0
    stock, up_to_card = state.talon ^ state.waste, 2 * place - 1
    if place & reach_in_pass(layout, state.talon, state.waste):
        return draws_for(layout, stock & up_to_card)
    # A recycle counts for more than one move, and for most in draw 1, where it costs 100 points.
    recycle = 5 if layout.draw == 1 else 2
    return draws_for(layout, stock) + recycle + draws_for(layout, state.talon & up_to_card)


@inlined
def _reseat(state: State, seating: Seating, step: int) -> tuple[Seating, int]:
    """The seating after a step, and 1 if a run must first be shifted to the card's twin."""
    on_first, on_second = seating
    card = step & CARD
    bit, pair, face_up = 1 << card, card & ~1, state.loose | state.bases
    if not step & TO_HOME:
        parents, twin = face_up >> (pair + 4) & 3, 1 << (card ^ 1)
        if parents == 1 or twin & on_second:
            on_first |= bit
        elif parents == 2 or twin & on_first:
            on_second |= bit
        return Seating(on_first, on_second), 0
    on_first, on_second = on_first & ~bit, on_second & ~bit
    # The pair has room, so at most one card sits on it, which ends on the twin that stays.
    sitter = state.loose & (3 << pair) >> 4 if bit & face_up else 0
    if card & 1:
        return Seating(on_first | sitter, on_second & ~sitter), count(sitter & on_second)
    return Seating(on_first & ~sitter, on_second | sitter), count(sitter & on_first)


@inlined
def extend(layout: SearchLayout, journey: Journey, step: int) -> Journey:
    seating, shifts = _reseat(journey.state, journey.seating, step)
    cost = journey.cost + 1 + shifts + _drawing_cost(layout, journey.state, step)
    return Journey(take_step(layout, journey.state, step), seating, cost)


@compiled
def _follow(layout: SearchLayout, journey: Journey, steps: Words) -> Journey:
    for step in steps:
        journey = extend(layout, journey, step)
    return journey
