"""The things that the bot keeps. Times are seconds since the Unix epoch."""

from __future__ import annotations

from dataclasses import dataclass, field
from datetime import date
from enum import StrEnum
from typing import NamedTuple

from engine import Board, Deal, Rules, Scoring
from engine.game import MAX_ACTIONS, Game
from engine.plans import Plan
from engine.rules import Difficulty
from engine.scoring import time_bonus
from renderer.looks import Look

LONGEST_GAP = 120
"""Seconds that one pause can add to a casual game's clock."""


class Kind(StrEnum):
    CASUAL = "casual"
    NUMBERED = "numbered"
    DAILY = "daily"
    CHALLENGE = "challenge"
    PRACTICE = "practice"

    @property
    def in_stats(self) -> bool:
        return self in (Kind.CASUAL, Kind.NUMBERED, Kind.DAILY)

    @property
    def in_records(self) -> bool:
        """Only a deal that the bot chose cannot have been studied beforehand."""
        return self in (Kind.CASUAL, Kind.DAILY)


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
    look: Look = field(default_factory=Look)
    pile_buttons: bool = False
    autoplay: bool = True
    text_board: bool = False
    hidden: bool = False


@dataclass(frozen=True, slots=True)
class GameRecord:
    """One player's game on one deal, with its clock and its result."""

    id: int
    player_id: int
    kind: Kind
    number: int
    game: Game
    started_at: float
    acted_at: float
    seconds: float = 0
    revision: int = 0
    plan: Plan = ()
    """A winning line from the present position, when one is known."""
    helped: bool = False
    proved: bool = False
    difficulty: Difficulty | None = None
    private: bool = False
    day: date | None = None
    par: int | None = None
    challenge_id: int | None = None
    secret_until: float = 0
    """Other players may be yet to play this deal until then."""
    outcome: Outcome | None = None
    finished_at: float | None = None
    earned: tuple[str, ...] = ()

    @property
    def board(self) -> Board:
        return self.game.board

    @property
    def rules(self) -> Rules:
        return self.game.board.rules

    @property
    def start(self) -> Board:
        return Board.deal(Deal.numbered(self.number), self.rules)

    @property
    def won(self) -> bool:
        return self.outcome is Outcome.WON

    @property
    def touched(self) -> bool:
        """Whether it has been played at all. Undo and restart do not wipe that out."""
        return bool(self.game.log or self.game.undos or self.helped)

    @property
    def counted(self) -> bool:
        return self.outcome is not None and self.kind.in_stats and self.touched

    @property
    def bonus(self) -> int:
        standard = self.rules.scoring is Scoring.STANDARD
        return time_bonus(self.seconds) if self.won and standard else 0

    @property
    def total(self) -> int:
        return self.board.score + self.bonus

    @property
    def can_finish(self) -> bool:
        return not any(self.board.down) and self.fits(self.plan)

    def fits(self, line: Plan) -> bool:
        """Whether `line` has moves, and the cap on a game's length leaves room for them."""
        return 0 < len(line) <= MAX_ACTIONS - self.game.moves

    def clock(self, now: float) -> float:
        """The time that an action at `now` would record. It never falls."""
        if self.outcome:
            return self.seconds
        if self.kind is Kind.DAILY:
            return max(self.seconds, now - self.started_at)
        return self.seconds + min(max(now - self.acted_at, 0), LONGEST_GAP)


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
class Daily:
    day: date
    number: int
    draw: int
    difficulty: Difficulty
    line: Plan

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
    channel_id: int | None = None
    message_id: int | None = None


@dataclass(frozen=True, slots=True)
class Server:
    id: int
    channel_id: int | None = None
    announced_day: date | None = None
    problem: str | None = None


class Standing(NamedTuple):
    """A place on a leaderboard. Boards sort by the four keys, lowest first."""

    first: int
    second: int = 0
    third: int = 0
    reached_at: int = 0
    """Milliseconds, so that whoever got there first wins a tie."""
    seconds: int = 0
    """Shown, but not sorted by."""
    expires_at: int = 2**62
