"""Fit the coach for one rule set, and rewrite its file in engine/coach/weights/.

    python -m scripts.fit_coach network --draw 3 --passes 0 --seconds 300
    python -m scripts.fit_coach calibration --draw 3 --passes 0 --games 600

`network` goes on from the stored weights, by self-play. `calibration` must follow it, and any
change to the search: it plays whole games, and fits the search's odds to their results.
"""

import argparse
import time

import numpy as np
from numpy.typing import NDArray

from engine import Board, Deal, Rules
from engine.coach import SAMPLES
from engine.coach.fitted import calibration_terms, fitted_for, log_odds, path_for
from engine.coach.judging import Judge, new_judge
from engine.coach.model import SLOTS
from engine.coach.network import BIAS, MIXING, OUTPUT, ROWS, aligned_rows
from engine.coach.thinking import Budget, Thought
from engine.coach.training.learning import add_slopes
from engine.coach.training.selfplay import MOST_REVEALS, Lessons, play_games
from engine.coach.vectors import Floats
from engine.knowledge import Knowledge, shown_by
from engine.solver.model import STATE_WORDS

GAMES_A_ROUND = 500
LESSONS_KEPT = 600_000
REPEATS = 2
"""How often a lesson is learned from, on average. Playing costs several times as much."""
BATCH = 1024
MEMORY = 0.5
"""The λ of TD(λ)."""
FIRST_CALIBRATION_DEAL = 500_000


class Adam:
    def __init__(self, judge: Judge) -> None:
        self._judge, self._slopes = judge, aligned_rows(ROWS)
        self._mean, self._square = np.zeros((2, *judge.weights.shape), np.float32)
        self._steps = 0
        # The mixing layer's inputs are sums over many cards, and its units die at the full rate.
        self._pace = np.ones((ROWS, 1), np.float32)
        self._pace[MIXING:BIAS] = 0.2

    def learn(self, lessons: Lessons, chosen: NDArray[np.int64], rate: float) -> float:
        """Take one step, and return the lessons' mean squared error before it."""
        slopes, weights = self._slopes, self._judge.weights
        slopes[:] = 0
        squares = add_slopes(self._judge, lessons, chosen, slopes)
        # The tiny terms keep unused rows from decaying into denormal numbers, which are slow.
        self._mean += 0.2 * (slopes - self._mean) + 1e-20
        self._square += 0.01 * (slopes * slopes - self._square) + 1e-12
        self._steps += 1
        pace = self._pace * np.float32(rate * min(1, self._steps / 100))
        weights -= pace * (self._mean / (np.sqrt(self._square) + 1e-3) + 0.05 * weights)
        return squares / len(chosen)


def random_weights(dice: np.random.Generator) -> Floats:
    weights = aligned_rows(ROWS)
    weights[:] = dice.normal(0, 0.03, weights.shape)
    weights[OUTPUT] *= 7
    return weights


def empty_lessons(size: int) -> Lessons:
    states = np.zeros((size, STATE_WORDS), np.int64)
    return Lessons(np.zeros((size, SLOTS), np.int8), states, np.zeros(size))


def fit_network(
    rules: Rules, weights: Floats, seconds: float, rate: float, dice: np.random.Generator
) -> None:
    """Improve `weights` for `seconds` of CPU, while the learning rate falls to nothing."""
    judge = new_judge(rules, weights)
    adam, kept = Adam(judge), empty_lessons(LESSONS_KEPT)
    fresh, opinions = empty_lessons(GAMES_A_ROUND * MOST_REVEALS + 1), np.zeros((MOST_REVEALS, 2))
    recycles = rules.passes - 1 if rules.passes else 1
    in_order = np.tile(np.arange(52, dtype=np.int8), (GAMES_A_ROUND, 1))
    written = games = 0
    wins = spent = started = 0.0
    while spent < seconds:
        decks = dice.permuted(in_order, axis=1)
        throws = dice.random((GAMES_A_ROUND, MOST_REVEALS + 1, 4))
        hopeless = 0.02 * wins / max(games, 1)
        size, won = play_games(judge, recycles, decks, throws, fresh, opinions, hopeless, MEMORY)
        rows = np.arange(written, written + size) % LESSONS_KEPT
        kept.slots[rows], kept.states[rows] = fresh.slots[:size], fresh.states[:size]
        kept.odds[rows] = fresh.odds[:size]
        written, games, wins = written + size, games + GAMES_A_ROUND, wins + won
        for _ in range(REPEATS * size // BATCH):
            chosen = dice.integers(min(written, LESSONS_KEPT), size=BATCH)
            error = adam.learn(kept, chosen, rate * (1 - spent / seconds))
        started = started or time.process_time()  # The first round compiles.
        spent = time.process_time() - started
        if games == 40 * GAMES_A_ROUND:
            print(f"{spent:4.0f} s: won {wins / games:.2%}, squared error {error:.4f}", flush=True)
            games, wins = 0, 0.0


def observe(board: Board) -> list[tuple[float, int, float]]:
    """Play a game. For each decision: the search's odds, the cards unseen, and the result.

    The luck of each later card is taken off the result. That is the odds with the card that
    showed, less the mean over all that could have, so it averages zero and removes most noise.
    """
    seen, budget = shown_by(board), Budget(SAMPLES, 0, lambda: False)
    decisions: list[tuple[float, int, float]] = []
    luck, result = 0.0, 1.0
    while result:
        knowledge = Knowledge.of(board, seen)
        unseen = frozenset(knowledge.unseen())
        if not unseen:
            result = float(bool(Thought(board, unseen, budget).ways))
            break
        thought = Thought(knowledge.imagined(), unseen, budget)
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


def fit_calibration(rules: Rules, games: int) -> NDArray[np.float64]:
    """Logistic regression by Newton's method, drawn slightly towards no correction."""
    numbers = range(FIRST_CALIBRATION_DEAL, FIRST_CALIBRATION_DEAL + games)
    rows = [row for n in numbers for row in observe(Board.deal(Deal.numbered(n), rules))]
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


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("part", choices=["network", "calibration"])
    parser.add_argument("--draw", type=int, choices=[1, 3], required=True)
    parser.add_argument("--passes", type=int, choices=[0, 1, 3], required=True)
    parser.add_argument("--seconds", type=float, default=300, help="of self-play")
    parser.add_argument("--rate", type=float, default=0.003, help="the first learning rate")
    parser.add_argument("--afresh", action="store_true", help="start from random weights")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--games", type=int, default=600, help="for the calibration")
    options = parser.parse_args()

    rules, dice = Rules(options.draw, options.passes), np.random.default_rng(options.seed)
    weights = random_weights(dice) if options.afresh else fitted_for(rules).weights
    if options.part == "network":
        fit_network(rules, weights, options.seconds, options.rate, dice)
        calibration = np.zeros(len(calibration_terms(0.5, 0)))
    else:
        calibration = fit_calibration(rules, options.games)
        print("calibration", calibration)
    path = path_for(rules.draw, rules.passes)
    np.savez_compressed(path, weights=weights.astype(np.float16), calibration=calibration)


if __name__ == "__main__":
    main()
