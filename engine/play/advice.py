"""What the coach says of a position. Importing this does not import numba."""

from __future__ import annotations

from dataclasses import dataclass

from engine.messages import Message
from engine.moves import Line


@dataclass(frozen=True, slots=True)
class Forecast:
    """What following the coach brings, over all the ways that the unseen cards can lie."""

    odds: float
    """The chance of winning, from 0 to 1."""
    worth: float
    """What the goal ranks by, from 0 to about 1: the odds, the share of the cards that will get
    home, or the odds less a little for each move beyond the usual."""
    dollars: float | None = None
    """The game's result, if it is played for dollars."""
    moves: float | None = None
    """How many more moves a win takes, if it is played for moves and can be won."""


@dataclass(frozen=True, slots=True)
class Option:
    """One step that cannot be taken back, with the draws and other moves that prepare it."""

    moves: Line
    """Never empty. Only the last can show an unseen card."""
    forecast: Forecast
    """For a player who does this next. Its moves include these."""
    reason: Message

    @property
    def odds(self) -> float:
        return self.forecast.odds


@dataclass(frozen=True, slots=True)
class Advice:
    forecast: Forecast
    """The best option's, or else that of the game as it stands."""
    options: tuple[Option, ...] = ()
    """Best first. Empty if the game is won, or the coach sees nothing more to gain."""
    line: Line = ()
    """The best option's moves, continued to the first that shows an unseen card, or to the end.

    It stops short if it turns up a face-down card that the player knew, and then sees no chance.
    """

    @property
    def odds(self) -> float:
        return self.forecast.odds


@dataclass(frozen=True, slots=True)
class Comparison:
    """Moves that a player made, beside the best other play."""

    best: Forecast
    """Never worth less than `taken`."""
    taken: Forecast
    better: Line = ()
    """The other play, as far as its first unseen card. Empty unless it is worth more."""
    look_gain: float = 0
    """The worth that a free look at the stock would have added to `best`."""


@dataclass(frozen=True, slots=True)
class Playthrough:
    """A game that the coach played without looking or undoing."""

    moves: Line
    won: bool
    forecasts: tuple[Forecast, ...] = ()
    """What it expected at each decision."""
