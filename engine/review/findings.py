"""What a review finds in a finished game. It holds no card that the player had not seen."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum, auto

from engine.knowledge import Knowledge
from engine.messages import Message
from engine.moves import Line
from engine.review.decisions import Judged
from engine.review.turning_point import Finding


class Lesson(Enum):
    MISTAKE = auto()
    """The cards showing called for another move."""
    LOSING_MISTAKE = auto()
    """A mistake that also turned a game that could be won into one that could not."""
    BAD_LUCK = auto()
    """A sound move on the cards showing, which lost the game all the same."""
    GAVE_UP = auto()
    """The last position, which could still be won."""


@dataclass(frozen=True, slots=True)
class Moment:
    """A position that is worth going back to."""

    lesson: Lesson
    index: int
    """How many moves lead to it."""
    knowledge: Knowledge
    played: Line
    better: Line
    best: float
    """The odds on the cards showing."""
    taken: float
    """The odds of what was played."""
    reason: Message | None = None
    """The coach's, for `better`. A move that only the hidden cards justify has none."""


@dataclass(frozen=True, slots=True)
class Account:
    """How a win compares, and where its points came from."""

    par: int | None
    points: Sequence[tuple[Message, int]]
    """Standard points by source, the most first. They add up to the score."""


@dataclass(frozen=True, slots=True)
class Analysis:
    decisions: Sequence[Judged]
    final: float
    """The odds when the game ended."""
    moments: Sequence[Moment]
    """In the order of the game."""
    finding: Finding | None = None
    """The solver's, for a game that was not won."""
    winnable: bool = True
    """Whether the deal is proved to have a win."""
    account: Account | None = None
    """For a game that was won."""
