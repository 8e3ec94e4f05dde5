"""Improving a network by self-play: a round of games, then the lessons from them, and so on."""

import time

import numpy as np
from numpy.typing import NDArray

from engine.coach.goals import recycles_left
from engine.coach.judging import Judge, new_judge
from engine.coach.model import SLOTS
from engine.coach.network import BIAS, MIXING, ODDS_OUTPUT, ROWS, aligned_rows
from engine.coach.reveals import MOST_WAYS
from engine.coach.training.learning import add_slopes
from engine.coach.training.selfplay import MOST_REVEALS, Lessons, Teaching, play_games
from engine.coach.vectors import Floats
from engine.play.goals import Goal
from engine.rules import Rules
from engine.solver.model import STATE_WORDS

_GAMES_A_ROUND = 500
_LESSONS_KEPT = 1_000_000
_REPEATS = 2
"""How often a lesson is learned from, on average."""
_BATCH = 1024
_MEMORY = 0.4
"""The λ of TD(λ)."""


class _Adam:
    def __init__(self, judge: Judge) -> None:
        self._judge, self._slopes = judge, aligned_rows(ROWS)
        self._mean, self._square = np.zeros((2, *judge.weights.shape), np.float32)
        self._steps = 0
        # The mixing layer's inputs are sums over many cards, and its units die at the full rate.
        self._pace = np.ones((ROWS, 1), np.float32)
        self._pace[MIXING:BIAS] = 0.2

    def learn(self, lessons: Lessons, chosen: NDArray[np.int64], rate: float) -> None:
        slopes, weights = self._slopes, self._judge.weights
        slopes[:] = 0
        add_slopes(self._judge, lessons, chosen, slopes)
        # The tiny terms keep unused rows from decaying into denormal numbers, which are slow.
        self._mean += 0.2 * (slopes - self._mean) + 1e-20
        self._square += 0.01 * (slopes * slopes - self._square) + 1e-12
        self._steps += 1
        pace = self._pace * np.float32(rate * min(1, self._steps / 100))
        weights -= pace * (self._mean / (np.sqrt(self._square) + 1e-3) + 0.02 * weights)


def random_weights(dice: np.random.Generator) -> Floats:
    weights = aligned_rows(ROWS)
    weights[:] = dice.normal(0, 0.03, weights.shape)
    weights[ODDS_OUTPUT:] *= 7
    return weights


def fit_network(
    rules: Rules,
    goal: Goal,
    weights: Floats,
    seconds: float,
    rate: float,
    dice: np.random.Generator,
) -> None:
    """Improve `weights` for `seconds` of CPU, while the learning rate falls to nothing."""
    judge = new_judge(rules, goal, weights)
    adam, kept = _Adam(judge), _empty_lessons(_LESSONS_KEPT)
    fresh, teaching = _empty_lessons(_GAMES_A_ROUND * MOST_REVEALS + 1), _teaching(rules, goal)
    in_order = np.tile(np.arange(52, dtype=np.int8), (_GAMES_A_ROUND, 1))
    written = games = 0
    wins = spent = started = 0.0
    while spent < seconds:
        decks = dice.permuted(in_order, axis=1)
        throws = dice.random((_GAMES_A_ROUND, MOST_REVEALS + 1, 5))
        teaching = teaching._replace(hopeless=0.02 * wins / max(games, 1))
        size, won = play_games(judge, teaching, decks, throws, fresh)
        rows = np.arange(written, written + size) % _LESSONS_KEPT
        kept.slots[rows], kept.states[rows] = fresh.slots[:size], fresh.states[:size]
        kept.outlooks[rows] = fresh.outlooks[:size]
        written, games, wins = written + size, games + _GAMES_A_ROUND, wins + won
        for _ in range(_REPEATS * size // _BATCH):
            chosen = dice.integers(min(written, _LESSONS_KEPT), size=_BATCH)
            adam.learn(kept, chosen, rate * (1 - spent / seconds))
        started = started or time.process_time()  # The first round compiles.
        spent = time.process_time() - started
        if games == 40 * _GAMES_A_ROUND:
            print(f"{spent:4.0f} s: won {wins / games:.2%}", flush=True)
            games, wins = 0, 0.0


def _empty_lessons(size: int) -> Lessons:
    states = np.zeros((size, STATE_WORDS), np.int64)
    return Lessons(np.zeros((size, SLOTS), np.int8), states, np.zeros((size, 3)))


def _teaching(rules: Rules, goal: Goal) -> Teaching:
    # Vegas is mostly played with limited passes, and a network for moves never plays it.
    for_dollars = 0.5 if rules.passes else 0.1 * (goal is Goal.WIN)
    room = np.zeros((MOST_WAYS, 3)), np.zeros((MOST_REVEALS + 1, 2, 3))
    return Teaching(recycles_left(rules, goal, 1), for_dollars, 0.0, _MEMORY, *room)
