"""What an action would do to a game. `bot.services.game.play` decides whether it is saved."""

from __future__ import annotations

from dataclasses import dataclass

from bot.domain.actions import Pointer, Question
from bot.domain.game_record import GameRecord
from bot.domain.game_view import Film
from engine.messages import Message


@dataclass(frozen=True, slots=True)
class Change:
    record: GameRecord
    """The game afterwards. Nothing is saved if it equals the game before."""
    notes: tuple[Message, ...] = ()
    question: Question | None = None
    resigned: bool = False
    turned: bool = False
    pointer: Pointer | None = None
    finish: Film | None = None
