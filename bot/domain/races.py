"""A race: several players, each with a game of their own on one deal, against one clock.

Its whole life fits in the 15 minutes for which Discord lets a reply be edited, so that its card
keeps up even where the bot is not a member.
"""

from __future__ import annotations

from dataclasses import dataclass
from enum import Enum, auto
from typing import NamedTuple

from engine import Board

MOST_RACERS = 10
SECONDS_ALONE = 180
"""A race that nobody has joined by then is called off."""
SECONDS_TO_GATHER = 45
"""From when a second player joins until it starts by itself."""
COUNTDOWN = 5
LONGEST_RACE = 600
SECONDS_AFTER_A_WIN = 60
"""For the others to settle the places behind the winner."""
COACH_SECONDS_A_MOVE = 2
"""A draw is a move, and its wins take about 160."""


class Phase(Enum):
    GATHERING = auto()
    RUNNING = auto()
    OVER = auto()
    CALLED_OFF = auto()


class Progress(NamedTuple):
    """How far a game has come. It names no card."""

    home: int = 0
    face_down: int = 21

    @classmethod
    def of(cls, board: Board) -> Progress:
        return cls(board.cards_home, sum(map(len, board.down)))


@dataclass(frozen=True, slots=True)
class Race:
    id: int
    guild_id: int | None
    number: int
    draw: int
    level: int
    language: str
    """Of its card."""
    opened_at: float
    closes_at: float
    """When it will end, or be called off, unless something happens first."""
    starts_at: float | None = None
    is_settled: bool = False
    """Whether all its games have been ended, so that its places are final."""
    coach: tuple[Progress, ...] = ()
    """After each of the coach's moves, if it is racing."""
    departed: tuple[tuple[Progress, float], ...] = ()
    """How far each racer who has deleted their data had come, and in how many seconds."""

    def phase(self, now: float) -> Phase:
        if self.is_settled or now >= self.closes_at:
            return Phase.CALLED_OFF if self.starts_at is None else Phase.OVER
        has_begun = self.starts_at is not None and now >= self.starts_at
        return Phase.RUNNING if has_begun else Phase.GATHERING

    @property
    def coach_seconds(self) -> float | None:
        """How long the coach takes to get home, if it does."""
        if self.coach and self.coach[-1].home == 52:
            return len(self.coach) * COACH_SECONDS_A_MOVE
        return None

    def coach_after(self, seconds: float) -> Progress:
        moves = min(int(seconds / COACH_SECONDS_A_MOVE), len(self.coach))
        return self.coach[moves - 1] if moves > 0 else Progress()


@dataclass(frozen=True, slots=True)
class Racer:
    player_id: int
    race_id: int
    joined_at: float
    """The first to join is the host."""
    locale: str
    """Of their Discord app, for the board that is sent to them at the start."""
