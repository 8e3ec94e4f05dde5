"""How the moves that a player made compare with the best other play, both searched alike.

Each side is carried on to its next reveal in the few ways that the network likes best. All those
lines then get the same search, so that none looks better only for having been searched further.

Where the stock comes round at no cost, a look at it beats every card move. That is one habit, and
not a fault of each move, so a card move is there compared only with ways to turn up a card.
"""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from itertools import islice

from engine.board import Board
from engine.cards import Card
from engine.coach import forecasts, tree
from engine.coach.fitted import fitted_for
from engine.coach.goals import KEPT_BY_A_MOVE, counts_recycles
from engine.coach.judging import new_judge
from engine.coach.model import encode
from engine.coach.spelling import moves_of, shows_unseen, steps_of
from engine.coach.thinking import Budget, Thought, plays_to
from engine.moves import DRAW, Line
from engine.play.advice import Comparison, Forecast
from engine.play.goals import Goal
from engine.stock import comes_round_again

_RIVALS, _SEQUELS = 3, 2
"""How many lines are searched: in place of the player's moves, and on from them."""


def compared(
    board: Board, unseen: frozenset[Card], played: Line, goal: Goal, budget: Budget, slack: float
) -> Comparison:
    """Each line that is still in the running at the end has had the budget's samples."""
    lines = _Lines(board, unseen, goal, budget)
    may_look = not counts_recycles(board.rules, goal) and not unseen.isdisjoint(board.stock)
    looking_is_apart = may_look and played[-1] != DRAW
    others = (line for line in lines.on_from(()) if not (looking_is_apart and line[-1] == DRAW))
    rivals = list(islice(others, _RIVALS))
    own = list(islice(lines.on_from(played), _SEQUELS)) or [played]
    own += [line for line in rivals if line[: len(played)] == played]

    look_gain = 0.0
    if looking_is_apart and comes_round_again(board):
        look = next(lines.on_from(()), played)
        look_gain = max(lines.worth(look) - max(map(lines.worth, own + rivals)), 0)

    slack *= forecasts.usual_share(board, goal)
    for samples in (0, 1, budget.samples):
        for line in own + rivals:
            lines.search(line, samples)
        own.sort(key=lines.worth, reverse=True)
        rivals.sort(key=lines.worth, reverse=True)
        if not rivals or lines.worth(rivals[0]) - lines.worth(own[0]) <= slack:
            break
        if samples:
            del own[_SEQUELS:], rivals[_SEQUELS:]
    taken = lines.forecast(own[0])
    if not rivals or lines.worth(rivals[0]) <= lines.worth(own[0]):
        return Comparison(taken, taken, (), look_gain)
    return Comparison(lines.forecast(rivals[0]), taken, rivals[0], look_gain)


def with_the_hints_opinion(found: Comparison, played: Line, hint: Thought) -> Comparison:
    """The player has the benefit of any doubt, so what a hint would advise is never a fault."""
    is_advised = bool(hint.ways) and hint.best_line()[: len(played)] == played
    taken = found.best if is_advised else hint.forecast_after(played)
    if taken.worth >= found.best.worth:
        return Comparison(found.best, found.best, (), found.look_gain)
    return replace(found, taken=taken) if taken.worth > found.taken.worth else found


class _Lines:
    """Lines of moves from one board. The position after each is a root of the same tree."""

    def __init__(self, board: Board, unseen: frozenset[Card], goal: Goal, budget: Budget) -> None:
        self._board, self._unseen, self._goal, self._budget = board, unseen, goal, budget
        self._fitted = fitted_for(board.rules, goal)
        self._judge = new_judge(board.rules, goal, self._fitted.weights)
        self._tree = tree.new_tree(2 * _SEQUELS * budget.samples, budget.seed)
        self._ends: dict[Line, tuple[Board, int]] = {}
        self._spent: dict[int, int] = {}

    def on_from(self, made: Line) -> Iterator[Line]:
        """`made` carried on to a reveal or to the end of the game, the most promising way first."""
        board = self._board.play_all(made)
        if board.won or shows_unseen(board, self._unseen):
            return
        slots, state = encode(board, self._unseen, self._goal)
        root = tree.plant(self._tree, self._judge, slots, state, looks_first=False)
        ends = [self._tree.nodes.item(at, tree.WAY) for at in tree.children(self._tree, root)]
        for plays in [plays_to(self._judge.ways.nodes, end) for end in ends]:
            steps = steps_of(self._judge.layout, slots, state, plays)
            if more := moves_of(board, self._unseen, steps):
                yield made + more

    def search(self, line: Line, samples: int) -> None:
        """Bring the samples spent on `line` up to about `samples`."""
        _, root = self._end(line)
        more = samples - self._spent.get(root, 0)
        if more > 0 and not self._budget.out_of_time():
            before = tree.samples_spent(self._tree, self._judge)
            tree.grow(self._tree, self._judge, root, before + more, True)
            spent = tree.samples_spent(self._tree, self._judge) - before
            self._spent[root] = self._spent.get(root, 0) + spent

    def worth(self, line: Line) -> float:
        """As the search has it, before calibration."""
        after, root = self._end(line)
        worth = self._tree.values.item(root, tree.WORTH)
        if self._goal is not Goal.MOVES:
            return float(worth)
        extra_moves = len(line) - (after.cards_home - self._board.cards_home)
        return float(worth * KEPT_BY_A_MOVE**extra_moves)

    def forecast(self, line: Line) -> Forecast:
        odds = self._tree.values.item(self._end(line)[1], tree.ODDS)
        honest = self._fitted.honest(odds, len(self._unseen))
        return forecasts.of_a_search(self._board, self._goal, self.worth(line), odds, honest)

    def _end(self, line: Line) -> tuple[Board, int]:
        """The board after `line`, and its root in the tree."""
        if line not in self._ends:
            after = self._board.play_all(line)
            slots, state = encode(after, self._unseen, self._goal)
            root = tree.plant(self._tree, self._judge, slots, state, looks_first=False)
            self._ends[line] = after, root
        return self._ends[line]
