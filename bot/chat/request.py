"""What a handler is given."""

from __future__ import annotations

from collections.abc import Awaitable, Callable
from dataclasses import dataclass

from bot.chat.screen import Screen
from bot.domain.records import Player, Visitor
from bot.services import visitors
from bot.services.app import App
from bot.services.visitors import Seat


@dataclass(slots=True)
class Request:
    app: App
    visitor: Visitor
    pressed: tuple[int, int] | None = None
    """The channel and message of a pressed button."""
    in_words: bool = False
    """Whether the player has been found to use the text board."""

    async def player(self) -> Player:
        player = await visitors.player_of(self.app, self.visitor)
        self.in_words = player.text_board
        return player

    async def seat(self, game_id: int | None = None) -> Seat:
        seat = await visitors.take(self.app, self.visitor, game_id)
        self.in_words = seat.player.text_board
        return seat


Handler = Callable[..., Awaitable[Screen]]
"""Takes a `Request`, then a command's options or the parts of a component's id."""
