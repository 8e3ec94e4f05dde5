"""The one scale of how much skill a deal takes, with unlimited passes.

A deal's level follows from how often the simulated player of `engine.solver.difficulty` wins it.
"""

from engine.rules import Difficulty

LEVELS = range(1, 11)
BANDS = {
    Difficulty.EASY: range(1, 3),
    Difficulty.MEDIUM: range(3, 7),
    Difficulty.HARD: range(7, 11),
}

_LEAST_WIN_RATES = {
    1: (0.95, 0.85, 0.7, 0.48, 0.38, 0.27, 0.18, 0.11, 0.04, 0),
    3: (0.7, 0.55, 0.45, 0.37, 0.3, 0.24, 0.17, 0.1, 0.04, 0),
}
"""By draw, from level 1."""


def level_of(draw: int, win_rate: float) -> int:
    return 1 + sum(win_rate < least for least in _LEAST_WIN_RATES[draw])


def win_rates_at(draw: int, level: int) -> tuple[float, float]:
    """The least and the most that a deal at `level` has."""
    edges = (1, *_LEAST_WIN_RATES[draw])
    return edges[level], edges[level - 1]


def band_of(level: int) -> Difficulty:
    return next(band for band, levels in BANDS.items() if level in levels)
