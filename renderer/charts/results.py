"""A player's results, as the stats and odds pictures take them."""

from dataclasses import dataclass
from enum import StrEnum


class DailyResult(StrEnum):
    WON = "won"
    HELPED = "helped"
    UNFINISHED = "unfinished"


@dataclass(frozen=True, slots=True)
class Decision:
    """A point at which the player chose, with its heights on the graph from 0 to 1.

    The fall from `best` to `taken` was the player's doing. If new cards showed, the change from
    `taken` to the next decision's `best` was luck.
    """

    move: int
    """How many moves had been made before it."""
    best: float
    taken: float
    is_mistake: bool = False
    cards_showed: bool = True
