"""What a handler is given, and how a handler says which route it answers."""

from __future__ import annotations

from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from typing import Any, TypeVar

import discord

from bot.chat.routing import Route
from bot.chat.screen import Audience, Screen, notice
from bot.domain.records import Player, Visitor
from bot.services.account import visitors
from bot.services.app import App
from engine.language import say, set_reader


@dataclass(slots=True)
class Request:
    app: App
    visitor: Visitor
    pressed: tuple[int, int] | None = None
    """The channel and message of a pressed button."""
    known: Player | None = None
    """The visitor as a player, once they have been looked up."""
    was_refused: bool = False
    """For the metrics: whether the screen that the handler returns tells of a refusal."""
    interaction: discord.Interaction | None = None
    """For the few handlers that need the channel, or what the visitor or the bot may do there."""
    answer_id: int | None = None
    """For a screen's `afterwards`: the new message that it was sent as."""
    shown_id: int | None = None
    """Likewise: the message that shows it, whether that is new or the pressed one."""
    aside_id: int | None = None
    """Likewise for its `aside`."""
    locale: str = "en-US"
    """The language of the visitor's Discord app."""

    @property
    def name(self) -> str:
        """The visitor's name here: in a server, their nickname."""
        return self.visitor.nick if self.visitor.guild_id else self.visitor.name

    @property
    def pressed_is_private(self) -> bool:
        message = self.interaction.message if self.interaction else None
        return message is not None and message.flags.ephemeral

    def follow_settings(self, player: Player) -> Player:
        """Have the rest of the answer worded and drawn as `player` prefers."""
        self.known = player
        set_reader(Audience(player, self.locale).reader)
        return player

    async def viewer(self) -> Player:
        """The visitor's preferences. For someone who only looks, nothing is stored."""
        found = self.known or await visitors.find(self.app, self.visitor)
        return self.follow_settings(found or Player(self.visitor.id, self.visitor.name))

    async def player(self) -> Player:
        """The visitor as a player, stored now if they are new."""
        return self.follow_settings(await visitors.enrol(self.app, self.visitor))


_Route = TypeVar("_Route", bound=Route)
RouteHandler = Callable[[Request, _Route], Awaitable[Screen]]

HANDLERS: dict[type[Route], RouteHandler[Any]] = {}


def handles(*routes: type[_Route]) -> Callable[[RouteHandler[_Route]], RouteHandler[_Route]]:
    """Make the decorated function the one that answers presses on `routes`."""

    def register(handler: RouteHandler[_Route]) -> RouteHandler[_Route]:
        HANDLERS.update(dict.fromkeys(routes, handler))
        return handler

    return register


async def unknown(request: Request) -> Screen:
    """The answer to a button or a command from some later release."""
    await request.viewer()
    return notice(
        say("This version of the bot does not know that. /solitaire play shows your game.")
    )
