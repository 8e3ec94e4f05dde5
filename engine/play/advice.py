"""What the coach says of a position. Importing this does not import numba."""

from __future__ import annotations

from dataclasses import dataclass

from engine.messages import Message
from engine.moves import Line


@dataclass(frozen=True, slots=True)
class Option:
    """One step that cannot be taken back, with the draws and other moves that prepare it."""

    moves: Line
    """Never empty. Only the last can show an unseen card."""
    odds: float
    """The chance of winning, from 0 to 1, for a player who does this and then follows the coach."""
    reason: Message


@dataclass(frozen=True, slots=True)
class Advice:
    odds: float
    """The best option's odds; 1 if the game is won, and 0 if the coach sees no chance."""
    options: tuple[Option, ...]
    """Best first. Empty if the game is won, or the coach sees no chance."""
    line: Line = ()
    """The best option's moves, continued to the first that shows an unseen card, or to the win.

    It stops short if it turns up a face-down card that the player knew, and then sees no chance.
    """


@dataclass(frozen=True, slots=True)
class Playthrough:
    """A game that the coach played without looking or undoing."""

    moves: Line
    won: bool
    odds: tuple[float, ...] = ()
    """What it gave itself at each decision."""
