"""What a picture or a text board points out, beyond the position itself."""

from dataclasses import dataclass

from engine.cards import Card
from engine.moves import Move


@dataclass(frozen=True, slots=True)
class Marks:
    """The picture leaves out a mark on a card that is not showing."""

    last: tuple[Move, ...] = ()
    """The moves of the last tap, already made."""
    selected: Card | None = None
    """A face-up card, picked up with the run on it."""
    hint: Move | None = None
    """A move to make."""
    mistake: Move | None = None
    """A move not to make."""


NO_MARKS = Marks()
