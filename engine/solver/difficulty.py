"""How hard a deal is: how often a sensible player who cannot see hidden cards wins it.

The player looks only at the face-up cards, the top of the waste and the size of each pile. It
picks among its moves at random, strongly favouring the ones a practised person would.
"""

import math
from collections.abc import Callable

import numpy as np

from engine import levels
from engine.board import Board
from engine.rules import Difficulty
from engine.solver.cardsets import (
    KINGS,
    home_tops,
    next_home,
    safe_cards,
    suit_below,
    unbroken,
    whole_pairs,
)
from engine.solver.model import (
    STATE_WORDS,
    TO_HOME,
    SearchLayout,
    State,
    cards_at,
    encode,
    last_place,
    load,
    seatable,
    store,
    take_step,
    with_room,
)
from engine.solver.native import Words, compiled, inlined, lowest

_GAMES, _FIRST_GAMES, _NEXT_GAMES = 1000, 24, 100
_THRESHOLDS = {
    (1, 3): (0.15, 0.58),
    (1, 1): (0.000001, 0.031),
    (3, 3): (0.0004, 0.022),
    (3, 1): (0.00001, 0.0045),
}
"""By draw and limit on passes, the win rates from which a deal is medium and easy: the thirds of
the winnable deals from number 100,001. `python -m benchmarks.difficulty` measures them afresh."""

_DRAW = -1
_PATIENCE = 4
"""How often the player comes to the end of the stock, with nothing gained, before giving up."""
_MOST_TURNS = 200


def win_rate(board: Board, at_least: float = 0) -> float:
    """An estimate of the player's chance from `board`. It is the same every time.

    It is 0 if a first few games fall well short of `at_least`. That makes it quick to sift deals,
    at the price of missing some.
    """
    rate = _estimator(board)
    return 0.0 if at_least and rate(_FIRST_GAMES) < 0.9 * at_least else rate(_GAMES)


def has_level(board: Board, level: int) -> bool:
    """It gives up as soon as a few games fall well outside the level, and so misses some deals."""
    rate, (least, most) = _estimator(board), levels.win_rates_at(board.rules.draw, level)
    for games in (_FIRST_GAMES, _NEXT_GAMES):
        found = rate(games)
        nearest = min(max(found, least), most)
        if abs(found - nearest) > 0.6 * math.sqrt(nearest * (1 - nearest) / games):
            return False
    return levels.level_of(board.rules.draw, rate(_GAMES)) == level


def grade(board: Board) -> Difficulty:
    """The band of its level or, with limited passes, its third of the winnable deals.

    This does not check that it can be won: a lost deal is graded hard.
    """
    if not board.rules.passes:
        return levels.band_of(levels.level_of(board.rules.draw, win_rate(board)))
    medium, easy = _THRESHOLDS[board.rules.draw, board.rules.passes]
    rate = win_rate(board)
    if rate >= easy:
        return Difficulty.EASY
    return Difficulty.MEDIUM if rate >= medium else Difficulty.HARD


def _estimator(board: Board) -> Callable[[int], float]:
    """The win rate from `board`, by the number of games to play."""
    layout, root = encode(board)
    cards = sum(map(len, (*board.down, board.stock, board.waste)))
    return lambda games: _win_rate(
        layout, root, cards, *np.empty((2, games, STATE_WORDS), np.int64)
    )


@inlined
def _consider(
    choice: tuple[int, int, int], cards: int, target: int, weight: int
) -> tuple[int, int, int]:
    """Weighted reservoir sampling: `choice` is the step, the weight so far and the dice."""
    step, total, dice = choice
    while cards:
        total += weight
        dice = dice * 6364136223846793005 + 1442695040888963407  # Knuth's 64-bit generator.
        if (dice >> 32 & 0xFFFFFFFF) * total >> 32 < weight:
            step = lowest(cards) + target
        cards &= cards - 1
    return step, total, dice


@inlined
def _choose(layout: SearchLayout, state: State, dice: int) -> tuple[int, int]:
    """The player's next step or `_DRAW`, and the dice afterwards."""
    room, waste = with_room(state), cards_at(layout, last_place(state.waste))
    face_up, fits, safe = state.loose | state.bases, seatable(state, room), safe_cards(state.home)
    to_home = next_home(state.home) & (face_up & room | waste)
    certain = to_home & safe
    if layout.draw == 3:
        certain &= face_up
    if certain:
        return lowest(certain) + TO_HOME, dice
    hiding = state.bases & ~layout.floor
    awaited = whole_pairs(hiding & ~fits) << 4
    awaited_by_waste = whole_pairs(waste & ~fits) << 4
    clearing = state.bases & layout.floor & ~KINGS & fits
    can_come_down = home_tops(state.home) & ~safe & fits
    # Loose cards that stand between their foundation and a base or the waste's card.
    in_the_way, blocked = 0, unbroken(state.home | face_up | waste) & (state.bases | waste)
    while blocked:
        in_the_way |= suit_below(lowest(blocked))
        blocked &= blocked - 1
    # With few passes, a place is often worth keeping until the stock has shown who needs it.
    turn_up_weight = 15 if layout.limited else 240
    clear_weight = 240 if (hiding | waste) & KINGS & ~fits else 1
    build_weight = 600 if waste & awaited else 60
    bank_weight = 600 if waste & safe else 80

    choice = (_DRAW, 10, dice)
    choice = _consider(choice, hiding & fits, 0, turn_up_weight)
    choice = _consider(choice, to_home & state.bases, TO_HOME, 600)
    choice = _consider(choice, clearing, 0, clear_weight)
    choice = _consider(choice, waste & fits, 0, build_weight)
    choice = _consider(choice, to_home & waste, TO_HOME, bank_weight)
    choice = _consider(choice, to_home & state.loose & in_the_way, TO_HOME, 200)
    choice = _consider(choice, to_home & state.loose & ~awaited, TO_HOME, 25)
    choice = _consider(choice, can_come_down & awaited, 0, 80)
    choice = _consider(choice, can_come_down & awaited_by_waste, 0, 30)
    return choice[0], choice[2]


@inlined
def _after_draw(layout: SearchLayout, state: State) -> State:
    loose, bases, home, talon, waste, recycles, key = state
    if waste == talon:
        return State(loose, bases, home, talon, 0, recycles - layout.limited, key)
    for _ in range(layout.draw):
        stock = talon ^ waste
        waste |= stock & -stock
    return State(loose, bases, home, talon, waste, recycles, key)


@inlined
def _play_for_a_card(layout: SearchLayout, state: State, dice: int) -> tuple[bool, State, int]:
    """Play until a card turns up or leaves the talon, or the player gives up."""
    stock_ends = 0
    for _ in range(_MOST_TURNS):
        step, dice = _choose(layout, state, dice)
        if step != _DRAW:
            before, state = state, take_step(layout, state, step)
            if state.talon != before.talon or state.bases & ~before.bases:
                return True, state, dice
        elif state.waste != state.talon:
            state = _after_draw(layout, state)
        elif stock_ends == _PATIENCE:
            break
        else:
            stock_ends += 1
            if state.recycles:
                state = _after_draw(layout, state)
    return False, state, dice


@compiled
def _win_rate(
    layout: SearchLayout, start: State, cards: int, games: Words, survivors: Words
) -> float:
    """The product, over the `cards` to be won, of the share of games that win one more.

    Games that end are replaced by copies of the others, so that rates far below one in
    `len(games)` can still be told apart. With every card on the table, the game is won.
    """
    for game in range(len(games)):
        store(games, game, start)
    rate, dice = 1.0, 1
    for _ in range(cards):
        alive = 0
        for game in range(len(games)):
            survived, state, dice = _play_for_a_card(layout, load(games, game), dice)
            if survived:
                store(survivors, alive, state)
                alive += 1
        if not alive:
            return 0.0
        rate *= alive / len(games)
        for game in range(len(games)):
            store(games, game, load(survivors, (2 * game + 1) * alive // (2 * len(games))))
    return rate
