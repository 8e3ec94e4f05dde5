"""One look at a position: the ways to its next reveal, each with its odds."""

from __future__ import annotations

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from engine.board import Board
from engine.cards import Card
from engine.coach import reveals, tree
from engine.coach.fitted import fitted_for
from engine.coach.judging import new_judge
from engine.coach.model import Slots, encode
from engine.coach.reveals import DRAW_STEP, MOST_WAYS
from engine.coach.spelling import Play, moves_of, steps_of
from engine.moves import Move
from engine.solver.model import STATE_WORDS, State
from engine.solver.native import Words
from engine.stock import comes_round_again

MOST_SAMPLES = 20_000
"""The tree then takes about 12 MB."""
_SLICE = 100
"""Samples between looks at the clock: a few milliseconds."""
_WIDE, _NARROW = 1000, 120
"""The breadth of the search for ways: from the position in hand, and from any other."""
_OTHERS_SEARCHED = 5
TUNE = [0.1, 0.8, 0.005]
EAGER = [-1.0]


class Budget(NamedTuple):
    samples: int
    seed: int
    out_of_time: Callable[[], bool]


class Way(NamedTuple):
    plays: tuple[Play, ...]
    end: State
    odds: float
    """As the search has them, before calibration."""


class _Root(NamedTuple):
    node: int
    plays: list[tuple[Play, ...]]
    """The plays that lead to each of its children."""


class Thought:
    """The search of one position. It reads no card of `board` that is among `unseen`."""

    def __init__(self, board: Board, unseen: frozenset[Card], budget: Budget) -> None:
        self._board, self._unseen, self._budget = board, unseen, budget
        self._fitted = fitted_for(board.rules)
        self._judge = new_judge(board.rules, self._fitted.weights)
        samples = min(budget.samples, MOST_SAMPLES)
        self._tree = tree.new_tree(samples, budget.seed, np.array(TUNE))
        self._slots, self._start = encode(board, unseen)
        root = self._plant(self._slots, self._start, _WIDE, looks_first=False)
        nodes = self._judge.ways.nodes
        first, end = nodes[0, reveals.FIRST_CHILD], nodes[0, reveals.END_CHILD]
        self._first_plays = {_play(nodes, at): _state(nodes, at) for at in range(first, end)}

        self.look_is_free = comes_round_again(board) and not unseen.isdisjoint(board.stock)
        """Whether drawing shows unseen cards, and gives up nothing."""
        self._deepen(root, 0 if self.look_is_free else samples)
        self.ways = self._ways(root)
        """Those worth taking, best first. None has odds of 0."""
        if self.look_is_free and self.ways:
            self.ways = self._look_first(self.ways)

    def honest(self, odds: float) -> float:
        return self._fitted.honest(odds, len(self._unseen))

    def moves(self, way: Way) -> tuple[Move, ...]:
        steps = steps_of(self._judge.layout, self._slots, self._start, way.plays)
        return moves_of(self._board, self._unseen, steps)

    def other_ways(self) -> list[Way]:
        """For each first play that starts none of `ways`, the best way on from it, if any."""
        taken = {way.plays[:1] for way in self.ways}
        others = [(play, end) for play, end in self._first_plays.items() if (play,) not in taken]
        roots: list[tuple[Play, _Root]] = []
        for play, state in others[: tree.MOST_ROOTS - 2]:
            if self._budget.out_of_time():
                break
            roots.append((play, self._plant(self._slots, state, _WIDE)))
        roots.sort(key=lambda each: -self._tree.values[each[1].node, tree.ODDS])
        for _, root in roots[:_OTHERS_SEARCHED]:
            self._deepen(root, 0)
        return [
            way._replace(plays=(play, *way.plays))
            for play, root in roots
            for way in self._beside_best(self._ways(root))[:1]
        ]

    def odds_at(self, board: Board) -> float:
        """The odds of a later position, in which an unseen card may be about to show."""
        root = self._plant(*encode(board, self._unseen), _WIDE)
        self._deepen(root, 0)
        ways = self._beside_best(self._ways(root))
        return ways[0].odds if ways else 0.0

    def _look_first(self, ways: list[Way]) -> list[Way]:
        """Nothing beats a free look, whatever the network thinks."""
        look = next((way for way in ways if way.plays[0][0] == DRAW_STEP), None)
        if look is None:
            return ways
        eager = [
            w
            for w in ways
            if len(w.plays) == 1 and w is not look and w.odds >= look.odds - EAGER[0]
        ]
        first = eager[0] if eager else look
        rest = [way._replace(odds=min(way.odds, look.odds)) for way in ways if way is not first]
        return [first._replace(odds=look.odds), *rest]

    def _beside_best(self, others: list[Way]) -> list[Way]:
        """Make lightly searched ways agree with `ways`, which they cannot beat."""
        known = {_essence(way.end): way.odds for way in self.ways}
        best = self.ways[0].odds if self.ways else 0.0
        agreed = [
            way._replace(odds=known.get(_essence(way.end), min(way.odds, best))) for way in others
        ]
        return sorted([way for way in agreed if way.odds > 0], key=lambda way: -way.odds)

    def _plant(self, slots: Slots, state: State, breadth: int, looks_first: bool = True) -> _Root:
        node = tree.plant(self._tree, self._judge, slots, state, breadth, MOST_WAYS, looks_first)
        ends = self._tree.nodes[self._children(node), tree.WAY].tolist()
        return _Root(node, [_plays_to(self._judge.ways.nodes, end) for end in ends])

    def _deepen(self, root: _Root, samples: int) -> None:
        """Spend about `samples`. The least is to look one reveal past the best way."""
        spent = tree.samples_spent(self._tree, self._judge)
        until = spent + max(samples, 1)
        while spent < until and not self._budget.out_of_time():
            if not tree.grow(
                self._tree, self._judge, root.node, min(until, spent + _SLICE), _NARROW, 4
            ):
                break
            spent = tree.samples_spent(self._tree, self._judge)

    def _children(self, node: int) -> range:
        return range(
            self._tree.nodes[node, tree.FIRST_CHILD], self._tree.nodes[node, tree.END_CHILD]
        )

    def _ways(self, root: _Root) -> list[Way]:
        nodes, values = self._tree.nodes, self._tree.values
        ways = [
            Way(plays, _state(nodes, child), values.item(child, tree.ODDS))
            for plays, child in zip(root.plays, self._children(root.node), strict=True)
        ]
        return sorted([way for way in ways if way.odds > 0], key=lambda way: -way.odds)


def _state(nodes: Words, at: int) -> State:
    return State(*nodes[at, :STATE_WORDS].tolist())


def _play(nodes: Words, at: int) -> Play:
    return nodes.item(at, reveals.STEP), nodes.item(at, reveals.SUPPORT)


def _plays_to(nodes: Words, at: int) -> tuple[Play, ...]:
    plays = []
    while at:
        plays.append(_play(nodes, at))
        at = nodes.item(at, reveals.PARENT)
    return tuple(reversed(plays))


def _essence(state: State) -> tuple[int, ...]:
    """What identifies a state, however its talon's places are numbered."""
    return state.loose, state.bases, state.home, state.waste.bit_count(), state.recycles
