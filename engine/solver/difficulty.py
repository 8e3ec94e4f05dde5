"""How hard a deal is: how often a sensible player who cannot see hidden cards wins it.

The player looks only at the face-up cards, the top of the waste and the size of each pile. It
picks among its moves at random, strongly favouring the ones a practised person would.
"""

from engine.board import Board
from engine.rules import Difficulty
from engine.solver.cardsets import KINGS, home_tops, next_home, safe_cards, whole_pairs
from engine.solver.model import (
    TO_HOME,
    Layout,
    State,
    cards_at,
    encode,
    last_place,
    seatable,
    take_step,
    with_room,
)
from engine.solver.native import compiled, inlined, lowest

_GAMES = 500
_THRESHOLDS = {
    (1, 0): (0.25, 0.91),
    (1, 3): (0.2, 0.75),
    (1, 1): (0.002, 0.028),
    (3, 0): (0.006, 0.14),
    (3, 3): (0.002, 0.016),
    (3, 1): (0.002, 0.004),
}
"""By draw and passes, the win rates from which a deal is medium and easy: the thirds of the
winnable deals, as `python -m benchmarks.difficulty` measures them."""

_DRAW = -1
_PATIENCE = 3
"""Recycles in a row after which the player gives up."""
_MOST_TURNS = 1000


def win_rate(board: Board) -> float:
    """The share of its games from `board` that the player wins. It is the same every time."""
    return _wins(*encode(board), _GAMES) / _GAMES


def grade(board: Board) -> Difficulty:
    """Which third of the winnable deals under its rules `board` falls in.

    This does not check that it can be won: a lost deal is graded hard.
    """
    medium, easy = _THRESHOLDS[board.rules.draw, board.rules.passes]
    rate = win_rate(board)
    if rate >= easy:
        return Difficulty.EASY
    return Difficulty.MEDIUM if rate >= medium else Difficulty.HARD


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
def _choose(layout: Layout, state: State, dice: int) -> tuple[int, int]:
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
    king_waits = (hiding | waste) & KINGS & ~fits
    clearing = state.bases & layout.floor & ~KINGS & fits

    clear_weight = 200 if king_waits else 1
    build_weight = 200 if waste & awaited else 12
    bank_weight = 200 if waste & safe else 24

    choice = (_DRAW, 3, dice)
    choice = _consider(choice, hiding & fits, 0, 200)
    choice = _consider(choice, to_home & state.bases, TO_HOME, 200)
    choice = _consider(choice, clearing, 0, clear_weight)
    choice = _consider(choice, waste & fits, 0, build_weight)
    choice = _consider(choice, to_home & waste, TO_HOME, bank_weight)
    choice = _consider(choice, to_home & state.loose & ~awaited, TO_HOME, 6)
    choice = _consider(choice, home_tops(state.home) & ~safe & fits & awaited, 0, 24)
    return choice[0], choice[2]


@inlined
def _after_draw(layout: Layout, state: State) -> State:
    loose, bases, home, talon, waste, recycles, key = state
    if waste == talon:
        return State(loose, bases, home, talon, 0, recycles - layout.limited, key)
    for _ in range(layout.draw):
        stock = talon ^ waste
        waste |= stock & -stock
    return State(loose, bases, home, talon, waste, recycles, key)


@compiled
def _wins(layout: Layout, start: State, games: int) -> int:
    wins, dice = 0, 1
    for _ in range(games):
        state, idle = start, 0
        for _ in range(_MOST_TURNS):
            if not state.talon and not state.bases & ~layout.floor:
                wins += 1
                break
            step, dice = _choose(layout, state, dice)
            if step != _DRAW:
                state, idle = take_step(layout, state, step), 0
                continue
            if state.waste == state.talon:
                idle += 1
                # With no pass or no card to draw, the player looks at the table a while longer.
                if idle > _PATIENCE * (1 if state.recycles and state.talon else 4):
                    break
                if not state.recycles:
                    continue
            state = _after_draw(layout, state)
    return wins
