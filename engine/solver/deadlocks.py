"""Columns that block each other, found in a far easier game.

In that game the talon is all spare, spare cards may be taken back, and the cards that have left
their columns may be rearranged at will. A state is then only how many cards have left each
column: 40,320 states for a new deal. Every real line is a line of that game too, so a state that
is lost there is lost under any rules.
"""

import numpy as np
from numpy.typing import NDArray

from engine.solver.cardsets import (
    KINGS,
    MOST_PENDING,
    seat_choices,
    short_of_seats,
    suit_from,
    unbroken,
)
from engine.solver.model import SearchLayout, State
from engine.solver.native import Words, compiled, count, inlined, lowest

Flags = NDArray[np.bool_]


def dead_ends(layout: SearchLayout, root: State) -> Flags:
    """Whether each state is certainly lost, indexed by its key modulo `layout.column_states`."""
    # For every state, in the order of the key's digits: the cards that have moved, and the bases.
    moved, bases = np.array([root.loose | root.home]), np.array([0])
    tops = [card for card in range(52) if root.bases >> card & 1]
    for top in sorted(tops, key=layout.leave_key.item):
        column = [1 << top]
        while column[-1]:
            column.append(layout.under.item(column[-1].bit_length() - 1))
        moved = np.bitwise_or.outer(np.cumsum([0, *column[:-1]]), moved).ravel()
        bases = np.bitwise_or.outer(column, bases).ravel()
    spare = sum(1 << card for card in range(52) if layout.place[card])
    dead = np.empty(layout.column_states, np.bool_)
    _mark(layout, spare, moved, bases, dead, np.empty(MOST_PENDING, np.int64))
    return dead


@inlined
def _can_arrange(moved: int, spare: int, bases: int, columns: int, pending: Words) -> bool:
    """Whether each card of `moved` can be home or seated, with `columns` columns for Kings.

    It starts with all it can at home, and adds only the seats that are lacking, trying both twins.
    """
    free = moved | spare
    pending[0], waiting = moved & ~unbroken(free), 1
    while waiting:
        waiting -= 1
        loose = pending[waiting]
        if count(loose & KINGS) > columns or short_of_seats(loose, free | bases):
            continue
        if not short_of_seats(loose, loose | bases):
            return True
        choices = seat_choices(loose, loose | bases, free & ~loose)
        while choices:
            seat = lowest(choices)
            choices &= choices - 1
            pending[waiting] = loose | 1 << seat | suit_from(seat) & moved
            waiting += 1
    return False


@compiled
def _mark(
    layout: SearchLayout, spare: int, moved: Words, bases: Words, dead: Flags, pending: Words
) -> None:
    """Work back from the last state, in which every column is clear."""
    dead[-1] = False
    for index in range(len(dead) - 2, -1, -1):
        dead[index] = True
        untried = bases[index]
        while untried and dead[index]:
            card = lowest(untried)
            untried &= untried - 1
            if not dead[index + layout.leave_key[card]]:
                # The card beneath is no seat yet, and the column is not yet free, unless for a
                # King that is at its bottom already.
                columns = 7 - count(bases[index]) + ((layout.floor & KINGS) >> card & 1)
                others = bases[index] ^ 1 << card
                dead[index] = not _can_arrange(
                    moved[index] | 1 << card, spare, others, columns, pending
                )
