"""The leaderboards, and what each of them says of a player."""

from __future__ import annotations

from dataclasses import dataclass, field
from datetime import date
from enum import StrEnum

from bot.domain.days import Streak
from bot.domain.records import Tier
from bot.domain.version_1 import ScoredWin
from engine import Rules


class Ranking(StrEnum):
    DAY = "day"
    WEEK = "week"
    LEVEL = "level"
    MONTH = "month"
    ALL = "all"
    STREAK = "streak"
    TIME = "time"
    SCORE = "score"
    BANKROLL = "bankroll"

    @property
    def by_rules(self) -> bool:
        return self in (Ranking.LEVEL, Ranking.TIME, Ranking.SCORE, Ranking.BANKROLL)


@dataclass(frozen=True, slots=True)
class Leaderboard:
    ranking: Ranking
    day: date
    """Any day of its period, if it has one."""
    rules: Rules = field(default_factory=Rules)
    """Its draw and passes, if its ranking goes by rules."""


@dataclass(frozen=True, slots=True)
class Win:
    """A won daily. These rank by tier, then fewest moves, then time."""

    tier: Tier
    moves: int
    seconds: int


@dataclass(frozen=True, slots=True)
class Unfinished:
    """A daily that has not been won. These rank below every win, by cards home."""

    home: int


@dataclass(frozen=True, slots=True)
class Wins:
    """The dailies won in a period, ranked as a medal table is: by each field in turn."""

    clean: int = 0
    retried: int = 0
    helped: int = 0
    over_par: int = 0
    """All their moves, less all their pars."""
    seconds: int = 0

    def plus(self, win: Win, par: int) -> Wins:
        return Wins(
            self.clean + (win.tier is Tier.CLEAN),
            self.retried + (win.tier is Tier.RETRIED),
            self.helped + (win.tier is Tier.HELPED),
            self.over_par + win.moves - par,
            self.seconds + win.seconds,
        )


@dataclass(frozen=True, slots=True)
class BestTime:
    seconds: int
    moves: int


@dataclass(frozen=True, slots=True)
class BestScore:
    total: int
    moves: int


@dataclass(frozen=True, slots=True)
class Bankroll:
    dollars: int = 0
    games: int = 0
    helped: int = 0


@dataclass(frozen=True, slots=True)
class Level:
    points: int


Standing = Win | ScoredWin | Unfinished | Wins | Streak | BestTime | BestScore | Bankroll | Level


@dataclass(frozen=True, slots=True)
class Entry:
    """One row of a server's leaderboard."""

    place: int
    player_id: int
    name: str
    standing: Standing

    @property
    def may_have_medal(self) -> bool:
        return not isinstance(self.standing, Unfinished)
