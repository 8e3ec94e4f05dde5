"""A player's level at one draw, and what each game does to it.

A level is 100 points. A setback costs more than a lone win earns, so that players settle where they
win about two games in three.
"""

from __future__ import annotations

import math
from dataclasses import dataclass, replace

from bot.domain.records import Tier
from engine.levels import LEVELS

POINTS_A_LEVEL = 100
_MOST_POINTS = POINTS_A_LEVEL * len(LEVELS)
_GAINS = (10, 10, 15, 15, 25, 35, 50, 100)
"""For a clean win, by how many came just before it. The last holds for any longer run."""
_LOSS = 30
_NEARLY_THERE = 95
_MOST_OWED = 30 * _LOSS


def level_at(points: int) -> int:
    return min(1 + points // POINTS_A_LEVEL, LEVELS[-1])


def progress_at(points: int) -> float:
    """From 0 to 1, towards the next level or the top of the last."""
    return height_at(points) - level_at(points)


def height_at(points: int) -> float:
    """The level and the progress in one number, such as 3.4."""
    return 1 + points / POINTS_A_LEVEL


@dataclass(frozen=True, slots=True)
class Ladder:
    draw: int
    points: int = 0
    owed: int = 0
    """The points that retried wins have saved, which must be won before the next level opens.

    Otherwise anyone who restarts every bad game could never fall, and each lucky win would carry
    them higher for ever.
    """
    run: int = len(_GAINS) - 1
    """Clean wins in a row. A newcomer starts as if on a long run, to find their level soon."""

    @property
    def level(self) -> int:
        return level_at(self.points)

    @property
    def retries_to_make_up(self) -> int:
        return math.ceil(self.owed / _LOSS)

    def after(self, *, won: bool, tier: Tier) -> Ladder:
        if not self.points and not (won and tier is Tier.CLEAN):
            return self  # They have nothing to lose, and a newcomer keeps their quick start.
        if not won or tier is Tier.HELPED:
            return replace(self, points=max(self.points - _LOSS, 0), run=0)
        if tier is Tier.RETRIED:
            return replace(self, owed=min(self.owed + _LOSS, _MOST_OWED), run=0)
        points = self.points + _GAINS[min(self.run, len(_GAINS) - 1)]
        threshold = (self.level - 1) * POINTS_A_LEVEL + _NEARLY_THERE
        paid = min(self.owed, max(points - max(threshold, self.points), 0))
        return Ladder(self.draw, min(points - paid, _MOST_POINTS), self.owed - paid, self.run + 1)


@dataclass(frozen=True, slots=True)
class LevelChange:
    """What a finished game did to its player's points."""

    before: int
    after: int
    is_first_fall: bool = False

    @property
    def is_promotion(self) -> bool:
        return level_at(self.after) > level_at(self.before)

    @property
    def is_nearly_there(self) -> bool:
        """Whether it stopped at the point where retried wins are made up for."""
        return self.after % POINTS_A_LEVEL == _NEARLY_THERE
