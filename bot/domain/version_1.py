"""Values that exist only for the buttons and the data of version 1.x. Nothing new uses them."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Skip:
    """The action of the Skip button, which `NextPlayable` has replaced."""


@dataclass(frozen=True, slots=True)
class ScoredWin:
    """A won daily of a day that began under 1.x. These rank by help, score, then moves."""

    helped: bool
    total: int
    moves: int
    seconds: int
