"""Passing a press on a button or a menu to the handler of its route."""

from typing import Any
from urllib.parse import quote

import discord

from bot.chat import version_1
from bot.chat.account import manual, privacy, settings, stats
from bot.chat.game import playing, postgame, review, rules_panel, starting
from bot.chat.request import HANDLERS, Request, unknown
from bot.chat.routing import route_of
from bot.chat.screen import Screen
from bot.chat.social import (
    challenges,
    daily,
    leaderboard,
    reminder,
    server_settings,
    sharing,
    zone_picker,
)
from bot.chat.together import channel_deals, racing
from bot.chat.transport.dispatcher import Dispatcher

WITH_HANDLERS = (
    *(challenges, daily, leaderboard, reminder, server_settings, sharing, zone_picker),
    *(playing, postgame, review, rules_panel, starting),
    *(channel_deals, racing),
    *(manual, privacy, settings, stats),
    version_1,
)
"""Importing a module is what registers the functions in it that are marked with `handles`."""


async def answer_press(dispatcher: Dispatcher, interaction: discord.Interaction) -> None:
    data = dict(interaction.data or {})
    values = data.get("values")
    chosen = values if isinstance(values, list) else []
    await dispatcher.answer(interaction, follow, str(data.get("custom_id")), *map(str, chosen))


async def answer_form(dispatcher: Dispatcher, interaction: discord.Interaction) -> None:
    data: dict[str, Any] = dict(interaction.data or {})
    typed = quote(data["components"][0]["component"]["value"], errors="replace")
    await dispatcher.answer(interaction, follow, str(data["custom_id"]), typed)


async def follow(request: Request, component_id: str, *chosen: str) -> Screen:
    """What was `chosen` in a menu is the last part of its route. Several are joined by commas."""
    route = route_of(f"{component_id}:{','.join(chosen)}" if chosen else component_id)
    if route is None:
        return await unknown(request)
    return await HANDLERS[type(route)](request, route)
