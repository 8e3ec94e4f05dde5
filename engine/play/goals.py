"""What a game is played for."""

from enum import StrEnum

from engine.rules import Rules, Scoring


class Goal(StrEnum):
    WIN = "win"
    DOLLARS = "dollars"
    """As many cards home as can be, which is what Vegas pays for."""
    MOVES = "moves"
    """A win in as few moves as can be, which is what a daily or a challenge is ranked by."""


def goal_of(rules: Rules, *, ranked: bool) -> Goal:
    if ranked:
        return Goal.MOVES
    return Goal.DOLLARS if rules.scoring is Scoring.VEGAS else Goal.WIN
