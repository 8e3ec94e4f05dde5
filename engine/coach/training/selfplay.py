"""Games that the network plays by itself, from which `scripts/fit_coach.py` teaches it.

Each pending position is to be taught the outlook of the best way from the position that followed,
corrected by how the rest of the game went: the method known as TD(λ). Its cards are taught from
the way that is best for dollars, whichever way was taken. The bot never imports this.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from engine.coach.goals import DOLLARS, Outlook, worth_of
from engine.coach.judging import Judge, outlook_of
from engine.coach.model import BLANK, Known, Slots, in_step, is_pending, lay_out, settle, show
from engine.coach.reveals import COST, after_draw, find_ways
from engine.solver.cardsets import KINGS
from engine.solver.model import State, load, store
from engine.solver.native import Words, compiled, inlined, internal

Numbers = NDArray[np.float64]

ODDS, CARDS, MOVES = range(3)
"""The columns of an outlook in an array."""
_BEST, _TAKEN = range(2)
MOST_REVEALS = 45
_BREADTH = 120
_STRAYING = 0.1
"""How often a way other than the best is taken, so that players' mistakes are understood too."""
_HASTY_GAMES, _HASTY_STRAYING = 0.15, 0.6
"""The share of games in which moves come before free looks at the stock, and how often they do."""
_CUT_SHORT = 0.25
"""The chance, at each reveal, of leaving a game whose result is all but certain."""


class Lessons(NamedTuple):
    """Pending positions, each with the outlook that it is to be taught."""

    slots: Slots
    states: Words
    outlooks: Numbers


class Teaching(NamedTuple):
    recycles: int
    for_dollars: float
    """The share of games that are played for dollars, and not for the judge's goal."""
    hopeless: float
    """Odds below these make a loss all but certain."""
    memory: float
    """The λ of TD(λ)."""
    outlooks: Numbers
    """Room for one for each way."""
    opinions: Numbers
    """Room for two outlooks for each turn: the best way's, and that of the way taken."""


@inlined
def _deal(deck: Slots, slots: Slots, recycles: int) -> State:
    slots[:] = BLANK
    loose = bases = heights = 0
    for column in range(7):
        slots[7 * column + column] = deck[column]
        if column == 0 and KINGS >> deck[0] & 1:
            loose = 1 << deck[0]
        else:
            bases |= 1 << deck[column]
            heights |= column + 1 << 3 * column
    return State(loose, bases, 0, (1 << 24) - 1, 0, recycles, heights)


@inlined
def _read(numbers: Numbers) -> Outlook:
    return Outlook(numbers[ODDS], numbers[CARDS], numbers[MOVES])


@inlined
def _worth(judge: Judge, outlooks: Numbers, goal: int, way: int) -> float:
    return worth_of(goal, _read(outlooks[way]), judge.ways.nodes[judge.ways.ends[way], COST])


@inlined
def _best(judge: Judge, outlooks: Numbers, goal: int, found: int) -> int:
    best, most = 0, -1.0
    for way in range(found):
        worth = _worth(judge, outlooks, goal, way)
        if worth > most:
            best, most = way, worth
    return best


@inlined
def _judge_ways(
    judge: Judge, known: Known, slots: Slots, state: State, looks_first: bool, outlooks: Numbers
) -> int:
    ways = judge.ways
    found = find_ways(known, state, ways, _BREADTH, looks_first, False, judge.goal)
    for way in range(found):
        end = load(ways.nodes, ways.ends[way])
        outlooks[way, ODDS], outlooks[way, CARDS], outlooks[way, MOVES] = outlook_of(
            judge, known, slots, end
        )
    return found


@internal
def _choose(
    judge: Judge,
    slots: Slots,
    state: State,
    goal: int,
    hasty: bool,
    dice: Numbers,
    outlooks: Numbers,
    opinions: Numbers,
) -> tuple[State, bool]:
    """The end of the way taken, and whether it is pending. Fills in the turn's two `opinions`."""
    known, ways = lay_out(judge.layout, slots, state), judge.ways
    state = settle(known, state)
    may_look = known.blanks != 0 and in_step(known.layout, state)
    strays = dice[0] < (_HASTY_STRAYING * hasty if may_look else _STRAYING)
    found = _judge_ways(judge, known, slots, state, not strays, outlooks)
    best, taken = _best(judge, outlooks, judge.goal, found), _best(judge, outlooks, goal, found)
    opinions[_BEST, ODDS] = outlooks[best, ODDS]
    opinions[_BEST, CARDS] = outlooks[_best(judge, outlooks, DOLLARS, found), CARDS]
    opinions[_BEST, MOVES] = outlooks[best, MOVES] + ways.nodes[ways.ends[best], COST]
    if strays:
        one, other = int(dice[1] * found), int(dice[2] * found)
        is_better = _worth(judge, outlooks, goal, one) > _worth(judge, outlooks, goal, other)
        taken = one if is_better else other
        if may_look:
            look = outlook_of(judge, known, slots, after_draw(known, state))
            opinions[_BEST, ODDS], opinions[_BEST, CARDS] = look.odds, look.cards
    for part in range(3):
        opinions[_TAKEN, part] = outlooks[taken, part]
    end = load(ways.nodes, ways.ends[taken])
    return end, is_pending(known, end)


@inlined
def _teach(lessons: Lessons, first: int, turns: int, teaching: Teaching) -> None:
    """Write the outlooks of one game's lessons, from its end backwards."""
    odds, cards, moves = _read(teaching.opinions[turns, _BEST])
    for turn in range(turns - 1, -1, -1):
        taught = lessons.outlooks[first + turn]
        taught[ODDS], taught[CARDS], taught[MOVES] = odds, cards, moves
        best, taken = _read(teaching.opinions[turn, _BEST]), _read(teaching.opinions[turn, _TAKEN])
        # A game that was then lost tells nothing of how long a win takes.
        still_alive = min(1.0, odds / (taken.odds + 1e-9))
        moves = best.moves + teaching.memory * (moves - taken.moves) * still_alive
        odds = min(1.0, max(0.0, best.odds + teaching.memory * (odds - taken.odds)))
        cards = min(52.0, max(0.0, best.cards + teaching.memory * (cards - taken.cards)))


@compiled
def play_games(
    judge: Judge, teaching: Teaching, decks: Slots, dice: Numbers, lessons: Lessons
) -> tuple[int, float]:
    """Play a game with each deck. Returns the number of lessons written, and of games won.

    `dice` has five numbers for each turn of each game.
    """
    size, wins, opinions = 0, 0.0, teaching.opinions
    for game in range(len(decks)):
        slots = lessons.slots[size]
        state, dealt, turn = _deal(decks[game], slots, teaching.recycles), 7, 0
        hasty = dice[game, 0, 4] < _HASTY_GAMES
        goal = DOLLARS if dice[game, 1, 4] < teaching.for_dollars else judge.goal
        while True:
            throws, outlooks = dice[game, turn], teaching.outlooks
            end, goes_on = _choose(
                judge, slots, state, goal, hasty, throws, outlooks, opinions[turn]
            )
            odds = opinions[turn, _BEST, ODDS]
            is_won = odds > 0.99 and not judge.layout.limited
            is_lost = odds < teaching.hopeless and goal != DOLLARS
            if not goes_on or ((is_won or is_lost) and throws[3] < _CUT_SHORT):
                break
            store(lessons.states, size + turn, end)
            turn += 1
            slots = lessons.slots[size + turn]
            for slot in range(len(slots)):
                slots[slot] = lessons.slots[size + turn - 1, slot]
            state, used = show(slots, end, decks[game], dealt)
            dealt += used
        _teach(lessons, size, turn, teaching)
        size, wins = size + turn, wins + odds
    return size, wins


@compiled
def play_out(
    judge: Judge, slots: Slots, start: State, decks: Slots, outlooks: Numbers, results: Numbers
) -> None:
    """Play on from `start` by the network alone, once with each order of the unseen cards.

    The first row of `slots` is the position's, and the second is room to work in. Each row of
    `results` is given its game's outlook, which is exact.
    """
    ways = judge.ways
    for game in range(len(decks)):
        for slot in range(slots.shape[1]):
            slots[1, slot] = slots[0, slot]
        state, dealt, moves = start, 0, 0
        known = lay_out(judge.layout, slots[1], state)
        while True:
            if is_pending(known, state):
                state, used = show(slots[1], state, decks[game], dealt)
                known, dealt = lay_out(judge.layout, slots[1], state), dealt + used
            found = _judge_ways(judge, known, slots[1], settle(known, state), True, outlooks)
            best = _best(judge, outlooks, judge.goal, found)
            state = load(ways.nodes, ways.ends[best])
            moves += ways.nodes[ways.ends[best], COST]
            if not is_pending(known, state):
                break
        results[game, ODDS], results[game, CARDS] = outlooks[best, ODDS], outlooks[best, CARDS]
        results[game, MOVES] = moves
