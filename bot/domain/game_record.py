"""A game as it is stored, unseen cards and all. Front ends get a `GameView` instead."""

from __future__ import annotations

from dataclasses import dataclass
from datetime import date

from bot.domain.ladder import LevelChange
from bot.domain.records import Kind, Outcome, Tier
from engine import Board, Deal, Rules, Scoring
from engine.game import MAX_ACTIONS, Game
from engine.play.finishing import finish_is_known
from engine.play.goals import Goal, goal_of
from engine.play.plans import Plan
from engine.rules import Difficulty
from engine.scoring import time_bonus

LONGEST_GAP = 120
"""Seconds that one pause can add to a casual game's clock."""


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
    """Whether the deal was proved winnable before it was dealt."""
    difficulty: Difficulty | None = None
    level: int | None = None
    """The deal's, if it was picked for one."""
    ladder_points: int | None = None
    """Its player's at the deal, if the game counts for their level."""
    level_change: LevelChange | None = None
    private: bool = False
    day: date | None = None
    par: int | None = None
    challenge_id: int | None = None
    race_id: int | None = None
    secret_until: float = 0
    """Other players may be yet to play this deal until then."""
    outcome: Outcome | None = None
    finished_at: float | None = None
    earned: tuple[str, ...] = ()
    """The keys of the achievements that its end brought."""
    shown: bool = False
    """Whether its replay was shown in public, so that it can no longer be a challenge."""
    revealed: bool = False
    """Whether its player has been shown more of its deal than the game showed."""

    @property
    def board(self) -> Board:
        return self.game.board

    @property
    def rules(self) -> Rules:
        return self.game.board.rules

    @property
    def goal(self) -> Goal:
        return goal_of(self.rules, ranked=self.kind.ranked)

    @property
    def is_kinder_than_most(self) -> bool:
        """Whether its deal was picked to be won more often than a plain shuffle is."""
        is_kind = self.level or self.day or self.difficulty is not Difficulty.HARD
        return self.proved and bool(is_kind)

    @property
    def start(self) -> Board:
        return Board.deal(Deal.numbered(self.number), self.rules)

    @property
    def won(self) -> bool:
        return self.outcome is Outcome.WON

    @property
    def tier(self) -> Tier:
        if self.helped:
            return Tier.HELPED
        return Tier.RETRIED if self.game.retried else Tier.CLEAN

    @property
    def touched(self) -> bool:
        """Whether it has been played at all. Undo and restart do not wipe that out."""
        return bool(self.game.log or self.game.undos or self.helped)

    @property
    def counted(self) -> bool:
        """Whether its result is in the player's stats."""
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
        """Whether to offer Auto-complete. The answer never depends on an unseen card."""
        return self.fits(self.plan) and finish_is_known(self.board, self.game.seen)

    @property
    def has_room_to_win(self) -> bool:
        """Whether the cap on a game's length leaves a move for each card that is not home."""
        return MAX_ACTIONS - self.game.moves >= 52 - self.board.cards_home

    def is_secret(self, now: float) -> bool:
        """Whether others can still be ranked on its deal. See `bot.services.secrecy`."""
        return now < self.secret_until

    def has_been_a_challenge(self, now: float) -> bool:
        """Whether its deal was in a challenge that has closed."""
        return self.kind not in (Kind.DAILY, Kind.RACE) and 0 < self.secret_until <= now

    def fits(self, line: Plan) -> bool:
        """Whether `line` has moves, and the cap on a game's length leaves room for them."""
        return 0 < len(line) <= MAX_ACTIONS - self.game.moves

    def clock(self, now: float) -> float:
        """The time that an action at `now` would record. It never falls."""
        if self.outcome:
            return self.seconds
        if self.kind.timed_while_away:
            return max(self.seconds, now - self.started_at)
        return self.seconds + min(max(now - self.acted_at, 0), LONGEST_GAP)
