"""The options that a game is played under."""

from dataclasses import dataclass
from enum import StrEnum

DRAWS = (1, 3)
PASSES = (0, 3, 1)


class Scoring(StrEnum):
    STANDARD = "standard"
    VEGAS = "vegas"


class Difficulty(StrEnum):
    EASY = "easy"
    MEDIUM = "medium"
    HARD = "hard"


@dataclass(frozen=True, slots=True)
class Rules:
    draw: int = 1
    passes: int = 0
    """Trips through the stock; 0 is unlimited."""
    scoring: Scoring = Scoring.STANDARD

    def __post_init__(self) -> None:
        if self.draw not in DRAWS:
            raise ValueError(f"draw is 1 or 3, not {self.draw!r}.")
        if self.passes not in PASSES:
            raise ValueError(f"passes is 1, 3 or 0 for unlimited, not {self.passes!r}.")
        object.__setattr__(self, "scoring", Scoring(self.scoring))

    def __str__(self) -> str:
        passes = {0: "", 1: ", 1 pass", 3: ", 3 passes"}[self.passes]
        return f"{self.scoring.title()}, draw {self.draw}{passes}"
