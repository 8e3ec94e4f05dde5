"""A game's time, score, difficulty and odds, as every front end writes them."""

from engine import Scoring
from engine.language import dollars, number, percent, say
from engine.messages import later
from engine.rules import Difficulty

_DIFFICULTIES = {
    Difficulty.EASY: later("Easy"),
    Difficulty.MEDIUM: later("Medium"),
    Difficulty.HARD: later("Hard"),
}


def clock(seconds: float) -> str:
    minutes, second = divmod(int(seconds), 60)
    hours, minute = divmod(minutes, 60)
    return f"{hours}:{minute:02}:{second:02}" if hours else f"{minute}:{second:02}"


def score(amount: int, scoring: Scoring) -> str:
    return dollars(amount) if scoring is Scoring.VEGAS else number(amount)


def difficulty(grade: Difficulty) -> str:
    return say(_DIFFICULTIES[grade])


def odds(chance: float) -> str:
    """Never rounded to a certainty."""
    return percent(min(max(chance, 0.01), 0.99) if 0 < chance < 1 else chance)
