"""What the solver answers."""

from dataclasses import dataclass
from enum import StrEnum

from engine.moves import Line


class Verdict(StrEnum):
    WINNABLE = "winnable"
    UNWINNABLE = "unwinnable"
    UNKNOWN = "unknown"


@dataclass(frozen=True, slots=True)
class Solution:
    verdict: Verdict
    moves: Line
    """A line that the engine has replayed to a win; empty unless the verdict is winnable."""
    positions: int
    """How many positions were searched to reach the verdict."""
    seconds: float
