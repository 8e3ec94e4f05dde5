"""What a picture or a text board points out, beyond the position itself."""

from dataclasses import dataclass

from engine.cards import Card
from engine.moves import Line, Move


@dataclass(frozen=True, slots=True)
class Marks:
    """The picture leaves out a mark on a card that is not showing."""

    last: Line = ()
    """The moves of the last tap, already made."""
    selected: Card | None = None
    """A face-up card, picked up with the run on it."""
    hint: Move | Line | None = None
    """A move to make, or several in order, with the draws that lead to a seen stock card."""
    mistake: Move | Line | None = None
    """As `hint`, but not to be made."""


NO_MARKS = Marks()


def as_line(advice: Move | Line | None) -> Line:
    return (advice,) if isinstance(advice, Move) else advice or ()
