"""The things that the bot keeps. Times are seconds since the Unix epoch."""

from __future__ import annotations

from dataclasses import dataclass, field
from datetime import date
from enum import IntEnum, IntFlag, StrEnum

from engine import Rules, Scoring
from engine.play.plans import Plan
from engine.rules import Difficulty


class Kind(StrEnum):
    CASUAL = "casual"
    NUMBERED = "numbered"
    DAILY = "daily"
    CHALLENGE = "challenge"
    PRACTICE = "practice"
    TOGETHER = "together"
    """A channel's own game."""
    RACE = "race"

    @property
    def in_stats(self) -> bool:
        return self in (Kind.CASUAL, Kind.NUMBERED, Kind.DAILY)

    @property
    def in_records(self) -> bool:
        """Only a deal that the bot chose cannot have been studied beforehand."""
        return self in (Kind.CASUAL, Kind.DAILY)

    @property
    def ranked(self) -> bool:
        """Whether it is the player's one attempt at a deal that others play too."""
        return self in (Kind.DAILY, Kind.CHALLENGE)

    @property
    def closes(self) -> bool:
        """Whether it ends at a set time, finished or not."""
        return self.ranked or self is Kind.RACE

    @property
    def is_with_others(self) -> bool:
        return self in (Kind.TOGETHER, Kind.RACE)

    @property
    def timed_while_away(self) -> bool:
        return self in (Kind.DAILY, Kind.RACE)

    @property
    def dealt_over(self) -> bool:
        """Whether a new deal takes its place. A game of any other kind waits."""
        return self in (Kind.CASUAL, Kind.NUMBERED)


class Tier(IntEnum):
    """How much of a game was the player's own work, the best first."""

    CLEAN = 0
    """No help, and no move that showed a new card was taken back."""
    RETRIED = 1
    """No help, but the player went back knowing more."""
    HELPED = 2
    """They were given advice or a verdict, or typed a card's place before seeing it."""


class Tip(IntFlag):
    """The lines of guidance that a new player gets once each. The values are stored."""

    GOAL = 1
    STOCK_TURNS = 2
    CHAIN = 4
    SEEN_CARD = 8
    PAID_RECYCLE = 16
    EMPTY_COLUMN = 32
    FINISH = 64
    DRAW = 128
    MORE = 256


EVERY_TIP = ~Tip(0)


class Outcome(StrEnum):
    WON = "won"
    LOST = "lost"


@dataclass(frozen=True, slots=True)
class Visitor:
    """Who is asking, and where."""

    id: int
    name: str
    guild_id: int | None = None
    nick: str = ""
    may_enrol: bool = True
    """False at the table, where a request that outlasts Delete must not store them again."""
    channel_id: int | None = None
    parent_id: int | None = None
    """The channel that a thread is in."""
    is_moderator: bool = False


@dataclass(frozen=True, slots=True)
class Options:
    rules: Rules = field(default_factory=Rules)
    winnable: bool = True
    difficulty: Difficulty | None = None
    private: bool = False


@dataclass(frozen=True, slots=True)
class Player:
    id: int
    name: str
    game_id: int | None = None
    """The current game, which slash commands act on."""
    options: Options = field(default_factory=Options)
    """Those of their last deal, which the next one repeats."""
    theme: str = "classic"
    four_colour: bool = False
    left_handed: bool = False
    seen_stock: bool = True
    pile_buttons: bool = False
    autoplay: bool = True
    auto_turn: bool = True
    hints_look: bool = True
    """Whether a hint may use the unseen cards to keep the win."""
    easy_deals: bool = False
    """Whether deals stay at the first level, and leave the player's own alone."""
    one_tap: bool = False
    """Whether, at the table, a tap moves a card that has only one place to go."""
    text_board: bool = False
    language: str | None = None
    """None follows the language of their Discord app."""
    hidden: bool = False
    tips_due: Tip = EVERY_TIP


@dataclass(frozen=True, slots=True)
class Totals:
    """One player's results at one draw and scoring."""

    draw: int
    scoring: Scoring
    played: int = 0
    won: int = 0
    streak: int = 0
    best_streak: int = 0
    best_time: int | None = None
    best_score: int | None = None
    fewest_moves: int | None = None
    bankroll: int = 0


@dataclass(frozen=True, slots=True)
class DailyPlayed:
    """How one player's attempt at a daily stands."""

    outcome: Outcome | None
    helped: bool


@dataclass(frozen=True, slots=True)
class Daily:
    day: date
    number: int
    draw: int
    difficulty: Difficulty
    line: Plan
    coached: bool = False
    """Whether `line` is the coach's own game. Otherwise it is the solver's."""
    level: int | None = None

    @property
    def par(self) -> int:
        return len(self.line)


@dataclass(frozen=True, slots=True)
class Challenge:
    id: int
    game_id: int
    """The challenger's own game."""
    player_id: int
    number: int
    closes_at: float
    guild_id: int | None = None
    invited_id: int | None = None
    """Who its card names, until it closes."""
    posted_at: float = 0
