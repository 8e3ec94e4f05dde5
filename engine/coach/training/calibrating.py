"""Fitting the search's odds to the share of games that the coach really wins."""

import numpy as np
from numpy.typing import NDArray

from engine.board import Board
from engine.coach import SAMPLES
from engine.coach.fitted import calibration_terms, log_odds
from engine.coach.thinking import Budget, Thought
from engine.deals import Deal
from engine.knowledge import Knowledge, shown_by
from engine.play.goals import Goal
from engine.rules import Rules

_FIRST_DEAL = 500_000


def observe(board: Board, goal: Goal, samples: int = SAMPLES) -> list[tuple[float, int, float]]:
    """Play a game. For each decision: the search's odds, the cards unseen, and the result.

    The luck of each later card is taken off the result. That is the odds with the card that
    showed, less the mean over all that could have, so it averages zero and removes most noise.
    """
    seen, budget = shown_by(board), Budget(samples, 0, lambda: False)
    decisions: list[tuple[float, int, float]] = []
    luck, result = 0.0, 1.0
    while result:
        knowledge = Knowledge.of(board, seen)
        unseen = frozenset(knowledge.unseen())
        if not unseen:
            result = float(bool(Thought(board, unseen, goal, budget).ways))
            break
        thought = Thought(knowledge.imagined(), unseen, goal, budget)
        if not thought.ways:
            result = 0.0
            break
        decisions.append((thought.ways[0].odds, len(unseen), luck))
        board = board.play_all(thought.best_line())
        seen |= shown_by(board)
        shown = [card for card in unseen if seen >> card & 1]
        outcomes = thought.outcomes()
        if len(shown) == 1 and outcomes:
            luck += outcomes[shown[0]] - sum(outcomes.values()) / len(outcomes)
    return [(odds, unseen, result - (luck - before)) for odds, unseen, before in decisions]


def fit_calibration(rules: Rules, goal: Goal, games: int) -> NDArray[np.float64]:
    """Logistic regression by Newton's method, drawn slightly towards no correction."""
    numbers = range(_FIRST_DEAL, _FIRST_DEAL + games)
    rows = [row for n in numbers for row in observe(Board.deal(Deal.numbered(n), rules), goal)]
    terms = np.array([calibration_terms(odds, unseen) for odds, unseen, _ in rows])
    raw = np.array([log_odds(odds) for odds, _, _ in rows])
    results = np.array([result for _, _, result in rows])
    fit, pull = np.zeros(terms.shape[1]), 3.0
    for _ in range(20):
        said = 1 / (1 + np.exp(-raw - terms @ fit))
        curvature = (terms.T * said * (1 - said)) @ terms + pull * np.eye(len(fit))
        fit += np.linalg.solve(curvature, terms.T @ (results - said) - pull * fit)
    for tenth in range(10):
        if (rows_in := np.minimum(said * 10, 9).astype(int) == tenth).any():
            print(f"said {said[rows_in].mean():.1%}, won {results[rows_in].mean():.1%}")
    return fit
