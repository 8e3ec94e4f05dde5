"""The options that a game is played under."""

from dataclasses import dataclass
from enum import StrEnum

from engine.messages import Code, Message, later, later_n

DRAWS = (1, 3)
PASSES = (0, 3, 1)


class Scoring(StrEnum):
    STANDARD = "standard"
    VEGAS = "vegas"


class Difficulty(StrEnum):
    EASY = "easy"
    MEDIUM = "medium"
    HARD = "hard"


class RulesName(Code):
    # Translators: The kind of scoring, and how many cards a draw turns: 1 or 3.
    STANDARD = later("Standard, draw {draw}")
    VEGAS = later("Vegas, draw {draw}")
    # Translators: A pass is one trip through the stock.
    STANDARD_LIMITED = later_n(
        "Standard, draw {draw}, {n} pass", "Standard, draw {draw}, {n} passes"
    )
    VEGAS_LIMITED = later_n("Vegas, draw {draw}, {n} pass", "Vegas, draw {draw}, {n} passes")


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
        return str(rules_name(self))


def rules_name(rules: Rules) -> Message:
    """As in `Vegas, draw 3, 3 passes`."""
    vegas = rules.scoring is Scoring.VEGAS
    if rules.passes:
        limited = RulesName.VEGAS_LIMITED if vegas else RulesName.STANDARD_LIMITED
        return limited(draw=rules.draw, n=rules.passes)
    return (RulesName.VEGAS if vegas else RulesName.STANDARD)(draw=rules.draw)
