"""What `scripts/fit_coach.py` has fitted for each rule set: the network, and its calibration."""

import math
from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np

from engine.coach.network import ROWS, aligned_rows
from engine.coach.vectors import Floats
from engine.play.goals import Goal
from engine.rules import Rules

FEW_UNSEEN = 3
"""With no more cards than this unseen, the search goes to the end of the game."""


class Fitted(NamedTuple):
    weights: Floats
    calibration: tuple[float, ...]
    """A coefficient for each of `calibration_terms`."""

    def honest(self, odds: float, unseen: int) -> float:
        """The share of games that the coach wins, when its search says `odds`."""
        if not 0 < odds < 1:
            return odds
        terms = zip(self.calibration, calibration_terms(odds, unseen), strict=True)
        return 1 / (1 + math.exp(-log_odds(odds) - sum(weight * term for weight, term in terms)))


def log_odds(odds: float) -> float:
    odds = min(max(odds, 1e-9), 1 - 1e-9)
    return math.log(odds / (1 - odds))


def calibration_terms(odds: float, unseen: int) -> tuple[float, ...]:
    """Each fades to nothing with the number of unseen cards, as the search becomes exact."""
    early = min(max(unseen - FEW_UNSEEN, 0), 18) / 18
    return early, math.sqrt(early), math.sqrt(early) * log_odds(odds)


def path_for(rules: Rules, goal: Goal) -> Path:
    """One network serves every goal, but for moves with unlimited passes, which has its own."""
    has_its_own = goal is Goal.MOVES and not rules.passes
    name = f"draw{rules.draw}-" + ("moves" if has_its_own else f"passes{rules.passes}")
    return Path(__file__).with_name("weights") / f"{name}.npz"


def fitted_for(rules: Rules, goal: Goal) -> Fitted:
    return _read(path_for(rules, goal))


@cache
def _read(path: Path) -> Fitted:
    weights = aligned_rows(ROWS)
    with np.load(path) as stored:
        weights[:] = stored["weights"]
        return Fitted(weights, tuple(stored["calibration"].tolist()))
