"""What a review finds in a finished game. It holds no card that the player had not seen."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum, auto

from engine.knowledge import Knowledge
from engine.messages import Message
from engine.moves import Line
from engine.play.advice import Forecast
from engine.review.decisions import Judged
from engine.review.lessons import Idea, Lesson
from engine.review.turning_point import Finding


class Event(Enum):
    MISTAKE = auto()
    """The cards seen called for another move."""
    LOSING_MISTAKE = auto()
    """A mistake that also turned a game that could be won into one that could not."""
    BAD_LUCK = auto()
    """A move that was no mistake on the cards seen, and lost the game all the same."""
    GAVE_UP = auto()
    """The last position, which could still be won."""


@dataclass(frozen=True, slots=True)
class Moment:
    """A position that is worth going back to."""

    event: Event
    index: int
    """How many moves lead to it."""
    knowledge: Knowledge
    played: Line
    better: Line
    """The coach's play for a mistake, and otherwise the start of the solver's win."""
    best: Forecast
    taken: Forecast
    lesson: Lesson | None = None
    """For a mistake."""
    is_lost: bool = False
    """Whether the solver has proved that the position cannot be won."""

    @property
    def is_mistake(self) -> bool:
        return self.event in (Event.MISTAKE, Event.LOSING_MISTAKE)


@dataclass(frozen=True, slots=True)
class Analysis:
    decisions: Sequence[Judged]
    first: Forecast
    """At the deal."""
    final: Forecast
    """When the game ended, had the player gone on."""
    accuracy: float | None
    should_have_looked: bool
    moments: Sequence[Moment]
    """In the order of the game."""
    account: Sequence[tuple[Message, int]]
    """Where the points, dollars or moves went. They add up to the game's result."""
    finding: Finding | None = None
    """The solver's, for a game that was not won."""
    winnable: bool = True
    """Whether the deal is proved to have a win."""
    solver_moves: int | None = None
    """For a win: the length of the solver's."""
    spare_moves: int = 0
    """For a ranked win: the moves that could have been saved once every card had been seen."""


@dataclass(frozen=True, slots=True)
class Slip:
    """A mistake that a review shows, by the idea that it missed."""

    idea: Idea
    index: int
    """How many moves lead to it."""


@dataclass(frozen=True, slots=True)
class Study:
    accuracy: float | None
    slips: tuple[Slip, ...]
