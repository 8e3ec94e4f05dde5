"""One look at a position: the ways to its next reveal, each with its odds."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from functools import partial
from typing import NamedTuple

from engine.board import Board
from engine.cards import Card
from engine.coach import reveals, thrift, tree
from engine.coach.fitted import FEW_UNSEEN, fitted_for
from engine.coach.judging import new_judge
from engine.coach.model import Slots, encode
from engine.coach.spelling import Detour, Play, moves_of, steps_of
from engine.moves import DRAW, Line
from engine.solver.cardsets import CARDS
from engine.solver.model import STATE_WORDS, State
from engine.solver.native import Words
from engine.stock import comes_round_again

MOST_SAMPLES = 20_000
"""The tree then takes about 12 MB."""
_SLICE = 100
"""Samples between looks at the clock: a few milliseconds."""
_OTHERS_SEARCHED = 5
_WORTH_OF_A_MOVE = 0.0001
"""The odds that are given up to make a way one move shorter."""


class Budget(NamedTuple):
    samples: int
    seed: int
    out_of_time: Callable[[], bool]


class Way(NamedTuple):
    plays: tuple[Play, ...]
    end: State
    odds: float
    """As the search has them, before calibration."""
    node: int


class _Root(NamedTuple):
    node: int
    plays: list[tuple[Play, ...]]
    """The plays that lead to each of its children."""


class Thought:
    """The search of one position. Where `board` has a card of `unseen`, it reads a blank."""

    def __init__(self, board: Board, unseen: frozenset[Card], budget: Budget) -> None:
        self._board, self._unseen, self._budget = board, unseen, budget
        self._fitted = fitted_for(board.rules)
        self._judge = new_judge(board.rules, self._fitted.weights)
        self._has_spares = board.rules.draw == 1 and not board.rules.passes
        samples = min(budget.samples, MOST_SAMPLES)
        self._tree = tree.new_tree(samples, budget.seed)
        self._slots, self._start = encode(board, unseen)

        root = self._plant(self._slots, self._start, looks_first=False)
        nodes = self._judge.ways.nodes
        firsts = range(nodes[0, reveals.FIRST_CHILD], nodes[0, reveals.END_CHILD])
        self._first_plays = {_play(nodes, at): _state(nodes, at) for at in firsts}
        look_is_free = comes_round_again(board) and not unseen.isdisjoint(board.stock)
        self._deepen(root, 0 if look_is_free else samples)
        self.ways = self._ways(root)
        """The ways that leave a chance, the coach's choice first."""
        if self.ways:
            self._put_first(self._look() if look_is_free else self._shortest_of_the_best())

    def honest(self, odds: float) -> float:
        return self._fitted.honest(odds, len(self._unseen))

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
        roots.sort(key=lambda each: -self._tree.values[each[1].node, tree.ODDS])
        for _, root in roots[:_OTHERS_SEARCHED]:
            self._deepen(root, 0)
        return [
            way._replace(plays=(play, *way.plays))
            for play, root in roots
            for way in self._beside_best(root)[:1]
        ]

    def odds_at(self, board: Board) -> float:
        """The odds of a later position, in which an unseen card may be about to show."""
        root = self._plant(*encode(board, self._unseen))
        self._deepen(root, 0)
        ways = self._beside_best(root)
        return ways[0].odds if ways else 0.0

    def _look(self) -> Way:
        """Nothing beats a free look at the stock, whatever the network thinks.

        At draw 1 the whole look takes 24 draws, so a card is turned up first if that is as good.
        """
        draws = (way for way in self.ways if way.plays[0][0] == reveals.DRAW_STEP)
        look = next(draws, self.ways[0])
        if self._has_spares:
            for way in self.ways:
                if way.odds >= look.odds - thrift.NEXT_TO_NOTHING and DRAW not in self.moves(way):
                    return way._replace(odds=look.odds)
        return look

    def _shortest_of_the_best(self) -> Way:
        best = self.ways[0].odds
        # Scaled down with the odds, so that a small chance is not thrown away for a few moves.
        worth = _WORTH_OF_A_MOVE * min(1, 2 * best)
        close = [way for way in self.ways if way.odds >= best - 30 * worth]
        if len(close) > 1:
            close.sort(key=lambda way: worth * len(self.moves(way)) - way.odds)
        return close[0]._replace(odds=best)

    def _put_first(self, choice: Way) -> None:
        rest = [way for way in self.ways if way.node != choice.node]
        self.ways = [choice, *[way._replace(odds=min(way.odds, choice.odds)) for way in rest]]

    def _beside_best(self, root: _Root) -> list[Way]:
        """The ways of a lightly searched root, made to agree with `ways`, which none can beat."""
        searched = {_essence(way.end): way.odds for way in self.ways}
        best = self.ways[0].odds if self.ways else 0.0
        return _by_odds(
            way._replace(odds=searched.get(_essence(way.end), min(way.odds, best)))
            for way in self._ways(root)
        )

    def _plant(self, slots: Slots, state: State, *, looks_first: bool = True) -> _Root:
        node = tree.plant(self._tree, self._judge, slots, state, looks_first=looks_first)
        ends = [self._tree.nodes.item(at, tree.WAY) for at in tree.children(self._tree, node)]
        return _Root(node, [_plays_to(self._judge.ways.nodes, end) for end in ends])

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
        nodes, values = self._tree.nodes, self._tree.values
        return _by_odds(
            Way(plays, _state(nodes, at), values.item(at, tree.ODDS), at)
            for plays, at in zip(root.plays, tree.children(self._tree, root.node), strict=True)
        )


def _by_odds(ways: Iterable[Way]) -> list[Way]:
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
