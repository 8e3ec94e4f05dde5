"""What a command leads to, before it is turned into JSON."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Literal

from bot.domain.actions import Pointer
from bot.domain.game_view import Film, GameView
from bot.domain.records import Player
from engine.messages import Message

Json = dict[str, Any]


@dataclass(frozen=True, slots=True)
class Choice:
    label: str
    command: Json | None = None
    """What the page sends if it is chosen. With None, the question just closes."""
    tone: Literal["plain", "main", "danger"] = "plain"


@dataclass(frozen=True, slots=True)
class Ask:
    lines: Sequence[str]
    choices: Sequence[Choice]


@dataclass(frozen=True, slots=True)
class Reply:
    player: Player
    game: GameView
    notes: Sequence[Message] = ()
    """Left unworded, as they are shown with suit symbols and spoken with the cards in words."""
    refused: bool = False
    """Whether the action was not carried out. The notes say why."""
    stale: bool = False
    question: Ask | None = None
    pointer: Pointer | None = None
    finish: Film | None = None
    review: Json | None = None
    lesson: Json | None = None
