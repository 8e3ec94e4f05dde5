"""A game as its player may know it: no unseen card, no secret number and no winning line."""

from __future__ import annotations

from dataclasses import dataclass
from datetime import date
from itertools import accumulate

from bot.domain.game_record import GameRecord
from bot.domain.ladder import LevelChange
from bot.domain.records import Kind, Outcome, Tier
from engine import Board, Card, Rules
from engine.knowledge import Knowledge
from engine.moves import Line
from engine.play.goals import Goal
from engine.rules import Difficulty


@dataclass(frozen=True, slots=True)
class GameView:
    id: int
    player_id: int
    revision: int
    kind: Kind
    knowledge: Knowledge
    last_tap: Line
    brought_down: frozenset[Card]
    """The cards in the columns that came back from home."""
    moves: int
    undos: int
    can_redo: bool
    can_finish: bool
    touched: bool
    """Whether it has been played at all. Undo and restart do not wipe that out."""
    tier: Tier
    seconds: float
    acted_at: float
    score: int
    """Points or dollars, as the rules say, before the time bonus."""
    bonus: int
    goal: Goal
    proved: bool
    is_kinder_than_most: bool
    difficulty: Difficulty | None
    level: int | None
    ladder_points: int | None
    """Its player's at the deal, if the game counts for their level."""
    level_change: LevelChange | None
    private: bool
    day: date | None
    par: int | None
    challenge_id: int | None
    race_id: int | None
    number: int | None
    """The deal's, if the player chose it, or once the game is over and the deal is no secret."""
    secret_until: float
    is_secret: bool
    may_become_a_challenge: bool
    outcome: Outcome | None
    finished_at: float | None
    earned: tuple[str, ...]
    shown: bool

    @classmethod
    def of(cls, record: GameRecord, now: float) -> GameView:
        game, is_secret = record.game, record.is_secret(now)
        is_spent = record.shown or record.has_been_a_challenge(now)
        is_others_deal = (
            record.kind is Kind.PRACTICE
            or record.kind.is_with_others
            or (record.kind.ranked and is_secret)
        )
        number_known = record.kind is Kind.NUMBERED or (
            record.outcome is not None and not is_secret
        )
        return cls(
            id=record.id,
            player_id=record.player_id,
            revision=record.revision,
            kind=record.kind,
            knowledge=game.knowledge(),
            last_tap=game.last_tap,
            brought_down=frozenset(game.brought_down()),
            moves=game.moves,
            undos=game.undos,
            can_redo=bool(game.undone),
            can_finish=record.can_finish,
            touched=record.touched,
            tier=record.tier,
            seconds=record.clock(now) if record.kind.timed_while_away else record.seconds,
            acted_at=record.acted_at,
            score=record.board.score,
            bonus=record.bonus,
            goal=record.goal,
            proved=record.proved,
            is_kinder_than_most=record.is_kinder_than_most,
            difficulty=record.difficulty,
            level=record.level,
            ladder_points=record.ladder_points,
            level_change=record.level_change,
            private=record.private,
            day=record.day,
            par=record.par,
            challenge_id=record.challenge_id,
            race_id=record.race_id,
            number=record.number if number_known else None,
            secret_until=record.secret_until,
            is_secret=is_secret,
            may_become_a_challenge=not (is_spent or is_others_deal),
            outcome=record.outcome,
            finished_at=record.finished_at,
            earned=record.earned,
            shown=record.shown,
        )

    @property
    def rules(self) -> Rules:
        return self.knowledge.rules

    @property
    def won(self) -> bool:
        return self.outcome is Outcome.WON

    @property
    def total(self) -> int:
        return self.score + self.bonus

    @property
    def ran_out(self) -> bool:
        """Whether it is a daily, a challenge or a race that was ended by its close."""
        return self.kind.closes and self.finished_at == self.secret_until

    @property
    def is_public_result(self) -> bool:
        """Such a game may yet become a challenge, so its message gives nothing of its deal away."""
        return self.outcome is not None and not self.private


@dataclass(frozen=True, slots=True)
class Film:
    """Moves to be shown one by one."""

    positions: tuple[Knowledge, ...]
    """Before the first move, and after each."""
    moves: Line

    @classmethod
    def of(cls, start: Board, moves: Line) -> Film:
        boards = accumulate(moves, Board.play, initial=start)
        return cls(tuple(map(Knowledge.of, boards)), moves)
