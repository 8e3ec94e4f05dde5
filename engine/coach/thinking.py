"""One look at a position: the ways to its next reveal, each with its worth."""

from __future__ import annotations

import random
from collections.abc import Callable, Iterable
from functools import partial
from typing import NamedTuple

from engine.board import Board
from engine.cards import Card
from engine.coach import forecasts, reveals, thrift, tree
from engine.coach.fitted import FEW_UNSEEN, fitted_for
from engine.coach.goals import KEPT_BY_A_MOVE, counts_recycles
from engine.coach.judging import new_judge
from engine.coach.model import Slots, encode
from engine.coach.spelling import Detour, Play, moves_of, steps_of
from engine.moves import DRAW, Line
from engine.play.advice import Forecast
from engine.play.goals import Goal
from engine.solver.cardsets import CARDS
from engine.solver.model import STATE_WORDS, State
from engine.solver.native import Words
from engine.stock import comes_round_again

MOST_SAMPLES = 20_000
"""The tree then takes about 12 MB."""
_SLICE = 100
"""Samples between looks at the clock: a few milliseconds."""
_OTHERS_SEARCHED = 5
_COUNTED = 5
"""The best ways, whose moves are counted one by one. For the rest, the search's estimate stands."""
_ROUNDING = 1e-9


class Budget(NamedTuple):
    samples: int
    seed: int
    out_of_time: Callable[[], bool]


class Way(NamedTuple):
    plays: tuple[Play, ...]
    end: State
    worth: float
    odds: float
    """As the search has them, before calibration."""
    cost: int
    """The extra moves that its worth has paid for."""
    node: int


class _Root(NamedTuple):
    node: int
    plays: list[tuple[Play, ...]]
    """The plays that lead to each of its children."""
    costs: list[int]


class Thought:
    """The search of one position. Where `board` has a card of `unseen`, it reads a blank."""

    def __init__(self, board: Board, unseen: frozenset[Card], goal: Goal, budget: Budget) -> None:
        self._board, self._unseen, self.goal, self._budget = board, unseen, goal, budget
        self._fitted = fitted_for(board.rules, goal)
        self._judge = new_judge(board.rules, goal, self._fitted.weights)
        counts = counts_recycles(board.rules, goal)
        self._has_spares = board.rules.draw == 1 and not counts
        samples = min(budget.samples, MOST_SAMPLES)
        self._tree = tree.new_tree(samples, budget.seed)
        self._slots, self._start = encode(board, unseen, goal)

        root = self._plant(self._slots, self._start, looks_first=False)
        nodes = self._judge.ways.nodes
        firsts = range(nodes[0, reveals.FIRST_CHILD], nodes[0, reveals.END_CHILD])
        self._first_plays = {_play(nodes, at): _state(nodes, at) for at in firsts}
        look_is_free = not counts and comes_round_again(board) and bool(unseen & {*board.stock})
        self._deepen(root, 0 if look_is_free else samples)
        self.ways = self._worth_taking(self._ways(root))
        """The ways that leave something to gain, the coach's choice first."""
        if self.ways:
            self._put_first(self._look() if look_is_free else self._thriftiest())

    def forecast(self, way: Way) -> Forecast:
        honest = self._fitted.honest(way.odds, len(self._unseen))
        return forecasts.of_a_search(self._board, self.goal, way.worth, way.odds, honest)

    def moves(self, way: Way, detour: Detour | None = None) -> Line:
        steps = steps_of(self._judge.layout, self._slots, self._start, way.plays)
        return moves_of(self._board, self._unseen, steps, detour)

    def best_line(self) -> Line:
        detour = partial(thrift.detour, self._judge, self._unseen) if self._has_spares else None
        return self.moves(self.ways[0], detour)

    def outcomes(self) -> dict[Card, float]:
        """The search's odds after the best way, by the card that shows, if it looked that far."""
        after = tree.children(self._tree, self.ways[0].node)
        cards = [CARDS[bit] for bit in self._tree.deck if CARDS[bit] in self._unseen]
        odds = self._tree.values[after, tree.ODDS].tolist()
        return dict(zip(cards, odds, strict=True)) if len(odds) == len(cards) else {}

    def other_ways(self) -> list[Way]:
        """For each first play that starts none of `ways`, the best way on from it, if any."""
        taken = {way.plays[:1] for way in self.ways}
        others = [(play, end) for play, end in self._first_plays.items() if (play,) not in taken]
        roots: list[tuple[Play, _Root]] = []
        for play, state in others[: tree.MOST_ROOTS - 2]:
            if self._budget.out_of_time():
                break
            roots.append((play, self._plant(self._slots, state)))
        roots.sort(key=lambda each: -self._tree.values[each[1].node, tree.WORTH])
        for _, root in roots[:_OTHERS_SEARCHED]:
            self._deepen(root, 0)
        found = [
            way._replace(plays=(play, *way.plays))
            for play, root in roots
            for way in self._ways(root)[:1]
        ]
        return [self._beside_best(self._at_its_real_cost(way)) for way in found if self.moves(way)]

    def forecast_after(self, moves: Line) -> Forecast:
        """For making `moves`, the last of which may be about to show an unseen card."""
        after = self._board.play_all(moves)
        root = self._plant(*encode(after, self._unseen, self.goal))
        self._deepen(root, self._budget.samples)
        if not (ways := self._ways(root)):
            return forecasts.of_stopping(after, self.goal)
        way = self._charged(ways[0], ways[0].cost + forecasts.extra_moves(self._board, moves))
        return self.forecast(self._beside_best(way))

    def _worth_taking(self, ways: list[Way]) -> list[Way]:
        """Those that are worth more than stopping now, the best first."""
        stopping = forecasts.of_stopping(self._board, self.goal).worth
        ways = [way for way in ways if way.worth > stopping + _ROUNDING]
        return _by_worth([*map(self._at_its_real_cost, ways[:_COUNTED]), *ways[_COUNTED:]])

    def _at_its_real_cost(self, way: Way) -> Way:
        """The search only estimates a way's moves, as it forgets how the cards are stacked."""
        if self.goal is not Goal.MOVES:
            return way
        return self._charged(way, forecasts.extra_moves(self._board, self.moves(way)))

    def _charged(self, way: Way, cost: int) -> Way:
        kept = KEPT_BY_A_MOVE ** (cost - way.cost) if self.goal is Goal.MOVES else 1
        return way._replace(worth=way.worth * kept, cost=cost)

    def _look(self) -> Way:
        """Nothing beats a free look at the stock, whatever the network thinks.

        At draw 1 the whole look takes 24 draws, so a card is turned up first if that is as good.
        """
        draws = (way for way in self.ways if way.plays[:1] == ((reveals.DRAW_STEP, 0),))
        look = next(draws, self.ways[0])
        if self._has_spares:
            least = look.worth - thrift.NEXT_TO_NOTHING
            for way in self.ways:
                if way.worth >= least and DRAW not in self.moves(way):
                    return _as_good_as(way, look)
        return look

    def _thriftiest(self) -> Way:
        """Of the ways that are all but the best, the one that spends least in moves and points."""
        best = self.ways[0]
        if self.goal is Goal.MOVES:
            return _as_good_as(self._by_lot(), best) if self._budget.seed else best
        # Scaled down with the odds, so that a small chance is not thrown away for a few moves.
        scale = min(1, 2 * best.odds)
        close = [way for way in self.ways if way.worth >= best.worth - scale * thrift.MOST_GIVEN_UP]
        if len(close) > 1:
            close.sort(key=lambda w: scale * thrift.price(self._board, self.moves(w)) - w.worth)
        return _as_good_as(close[0], best)

    def _by_lot(self) -> Way:
        """One of the ways that are within about a move of the best, so that tries differ."""
        dice = random.Random(hash((self._budget.seed, self._start)))
        return max(self.ways, key=lambda way: way.worth * KEPT_BY_A_MOVE ** dice.gauss(0, 0.7))

    def _put_first(self, choice: Way) -> None:
        rest = [way for way in self.ways if way.node != choice.node]
        self.ways = [choice, *[_no_better_than(way, choice) for way in rest]]

    def _beside_best(self, way: Way) -> Way:
        """A lightly searched way, made to agree with `ways`, which none can beat."""
        for searched in self.ways:
            if _essence(searched.end) == _essence(way.end):
                same = self._charged(searched, way.cost)
                return _no_better_than(_as_good_as(way, same), self.ways[0])
        return _no_better_than(way, self.ways[0]) if self.ways else way

    def _plant(self, slots: Slots, state: State, *, looks_first: bool = True) -> _Root:
        node = tree.plant(self._tree, self._judge, slots, state, looks_first=looks_first)
        ends = [self._tree.nodes.item(at, tree.WAY) for at in tree.children(self._tree, node)]
        nodes = self._judge.ways.nodes
        plays = [plays_to(nodes, end) for end in ends]
        return _Root(node, plays, nodes[ends, reveals.COST].tolist())

    def _deepen(self, root: _Root, samples: int) -> None:
        """Spend about `samples`. The least is to look one reveal past the best way."""
        to_the_end = len(self._unseen) <= FEW_UNSEEN
        spent = tree.samples_spent(self._tree, self._judge)
        until = spent + max(samples, tree.MOST_OUTCOMES if to_the_end else 1)
        while spent < until and not self._budget.out_of_time():
            pause = min(until, spent + _SLICE)
            if not tree.grow(self._tree, self._judge, root.node, pause, to_the_end):
                break
            spent = tree.samples_spent(self._tree, self._judge)

    def _ways(self, root: _Root) -> list[Way]:
        nodes, value = self._tree.nodes, self._tree.values.item
        children = zip(root.plays, root.costs, tree.children(self._tree, root.node), strict=True)
        return _by_worth(
            Way(plays, _state(nodes, at), value(at, tree.WORTH), value(at, tree.ODDS), cost, at)
            for plays, cost, at in children
        )


def _by_worth(ways: Iterable[Way]) -> list[Way]:
    return sorted([way for way in ways if way.worth > 0], key=lambda way: -way.worth)


def _as_good_as(way: Way, other: Way) -> Way:
    return way._replace(worth=other.worth, odds=other.odds)


def _no_better_than(way: Way, best: Way) -> Way:
    return _as_good_as(way, best) if way.worth > best.worth else way


def _state(nodes: Words, at: int) -> State:
    return State(*nodes[at, :STATE_WORDS].tolist())


def _play(nodes: Words, at: int) -> Play:
    return nodes.item(at, reveals.STEP), nodes.item(at, reveals.SUPPORT)


def plays_to(nodes: Words, at: int) -> tuple[Play, ...]:
    plays = []
    while at:
        plays.append(_play(nodes, at))
        at = nodes.item(at, reveals.PARENT)
    return tuple(reversed(plays))


def _essence(state: State) -> tuple[int, ...]:
    """What identifies a state, however its talon's places are numbered."""
    return state.loose, state.bases, state.home, state.waste.bit_count(), min(state.recycles, 3)
