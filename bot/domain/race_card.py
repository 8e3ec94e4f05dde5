"""A race as anyone may know it. It holds no card, and not the deal's number."""

from __future__ import annotations

from dataclasses import dataclass

from bot.domain.races import Phase, Progress


@dataclass(frozen=True, slots=True)
class Runner:
    player_id: int | None
    """None for the coach, and 0 for somebody who has deleted their data."""
    name: str | None
    """None for somebody who is hidden, or off the server's leaderboards."""
    progress: Progress
    seconds: float
    """From the start to their latest move."""
    has_stopped: bool = False
    """Whether they are home or have resigned."""

    @property
    def is_home(self) -> bool:
        return self.progress.home == 52


@dataclass(frozen=True, slots=True)
class RaceCard:
    id: int
    draw: int
    level: int
    language: str
    phase: Phase
    runners: list[Runner]
    """Before the start, the host comes first. After it, they are in their places."""
    starts_at: float | None
    ends_by: float
    """When it will end or be called off, at the latest."""
    read_at: float

    def place_of(self, player_id: int) -> int | None:
        places = (n for n, runner in enumerate(self.runners, 1) if runner.player_id == player_id)
        return next(places, None)
