"""From the coach's plays to real moves, without the ones that a person would not bother with.

The model sends every loose card home, and brings it down again when it is needed. Here those
round trips are struck out, and so is any other trip home that nothing depends on.
"""

from collections.abc import Callable, Sequence

import numpy as np

from engine.board import Board
from engine.cards import Card
from engine.coach.model import TURNING, Slots, free_to_go, lay_out
from engine.coach.reveals import DRAW_STEP
from engine.moves import DRAW, HOME, Line, Move
from engine.play.usefulness import is_safe
from engine.solver.cardsets import BITS, CARDS, home_tops, next_home, safe_cards
from engine.solver.lines import card_moves, needs_draw
from engine.solver.model import CARD, TO_HOME, SearchLayout, State, seatable, take_step, with_room
from engine.solver.native import Words, compiled, inlined, lowest
from engine.solver.plays import next_step, spares_left

Play = tuple[int, int]
"""A step and its support."""
Detour = Callable[[Board, list[int]], list[int] | None]
"""Given a board and the steps left, other steps that begin with the waste's card, or None."""
_STRUCK = -1
_OPTIONAL = 256
"""Marks a step that the model took only because it was free."""


def steps_of(room: SearchLayout, slots: Slots, state: State, plays: Sequence[Play]) -> list[int]:
    # In one play, a card goes to a column at most once and home at most once.
    steps = np.empty(2 * 52 * (len(plays) + 1), np.int64)
    made = _spell(room, slots, state, np.array(plays, np.int64).reshape(-1, 2), steps)
    return [step & ~_OPTIONAL for step in steps[:made].tolist() if step != _STRUCK]


def moves_of(
    board: Board, unseen: frozenset[Card], steps: Sequence[int], detour: Detour | None = None
) -> Line:
    """The moves of `steps`, up to the first that shows an unseen card.

    At draw 1, a safe card that the draws pass is sent home on the way. `detour` is asked about
    every other card that they pass.
    """
    line: list[Move] = []
    left = list(steps)
    while left:
        moves: Sequence[Move] = (DRAW,)
        if left[0] != DRAW_STEP and not needs_draw(board, CARDS[left[0] & CARD]):
            moves = card_moves(board, left.pop(0), left)
        elif board.rules.draw == 1 and board.waste and _can_be_spared(board, left):
            moves = (Move(board.waste[-1], HOME),)
            left = [step for step in left if step != BITS[board.waste[-1]] + TO_HOME]
        elif detour and board.waste and (instead := detour(board, left)):
            left = instead
            continue
        board = board.play_all(moves)
        line += moves
        if shows_unseen(board, unseen):
            break
    return tuple(line)


def _can_be_spared(board: Board, steps: Sequence[int]) -> bool:
    """Whether the waste's card is safe, and `steps` put neither it nor one below it in a column.

    They need not do so, but they may have been planned before the card became safe.
    """
    card = board.waste[-1]
    to_columns = [CARDS[step] for step in steps if step < TO_HOME]
    in_the_way = any(other.suit == card.suit and other.rank <= card.rank for other in to_columns)
    return is_safe(board, card) and not in_the_way


def shows_unseen(board: Board, unseen: frozenset[Card]) -> bool:
    """Whether the move that led to `board` has shown one of `unseen`."""
    showing = (*board.waste[-board.rules.draw :], *[up[0] for up in board.up if up])
    return not unseen.isdisjoint(showing)


@inlined
def is_legal(layout: SearchLayout, state: State, steps: Words) -> bool:
    """Talon cards need no check: they are taken in the same order whatever is struck out."""
    for marked in steps:
        if marked in (_STRUCK, DRAW_STEP):
            continue
        step, room = marked & ~_OPTIONAL, with_room(state)
        if step & TO_HOME:
            allowed = next_home(state.home) & (room | ~(state.loose | state.bases))
        else:
            allowed = seatable(state, room) & ~state.loose & (home_tops(state.home) | ~state.home)
        if not allowed >> (step & CARD) & 1:
            return False
        state = take_step(layout, state, step)
    return True


@inlined
def _strike_one(layout: SearchLayout, start: State, steps: Words, at: int, state: State) -> bool:
    """Try to do without the step `at`, which is taken in `state`, or without its way back."""
    marked = steps[at]
    step, bit = marked & ~_OPTIONAL, 1 << (marked & CARD)
    back = at + 1
    while back < len(steps) and steps[back] & ~_OPTIONAL != step ^ TO_HOME:
        back += 1
    if back < len(steps):
        way_back, steps[back] = steps[back], _STRUCK
        steps[at] = _STRUCK if bit & (state.loose | state.home) else step ^ TO_HOME
        if is_legal(layout, start, steps):
            return True
        steps[back] = way_back
    elif marked & _OPTIONAL and not bit & safe_cards(state.home) & (state.loose | state.bases):
        steps[at] = _STRUCK
        if is_legal(layout, start, steps):
            return True
    steps[at] = marked
    return False


@inlined
def _going_home(layout: SearchLayout, state: State, is_over: bool) -> int:
    spares = next_home(state.home) & spares_left(layout, state) if is_over else 0
    return free_to_go(layout, state) | spares


@compiled
def _spell(room: SearchLayout, slots: Slots, start: State, plays: Words, steps: Words) -> int:
    """Write the single steps of a line of plays. Returns how many, the struck ones included."""
    layout = lay_out(room, slots, start).layout
    state, made = start, 0
    for play in range(len(plays) + 1):
        is_over = play == len(plays)
        if is_over and (state.bases & TURNING or (play and plays[play - 1, 0] == DRAW_STEP)):
            break
        while _going_home(layout, state, is_over):
            step = lowest(_going_home(layout, state, is_over)) + TO_HOME
            steps[made] = step | _OPTIONAL
            state, made = take_step(layout, state, step), made + 1
        if is_over:
            # The way ends the game, so every card that it sends home counts.
            for at in range(made):
                steps[at] &= ~_OPTIONAL
            break
        step = _STRUCK
        while step != plays[play, 0]:
            step = plays[play, 0]
            if step != DRAW_STEP:
                step = next_step(layout, state, step, plays[play, 1])
                state = take_step(layout, state, step)
            steps[made], made = step, made + 1
    improved = True
    while improved:
        improved, state = False, start
        for at in range(made):
            if steps[at] != _STRUCK and steps[at] != DRAW_STEP:
                improved |= _strike_one(layout, start, steps[:made], at, state)
                if steps[at] != _STRUCK:
                    state = take_step(layout, state, steps[at] & ~_OPTIONAL)
    return made
