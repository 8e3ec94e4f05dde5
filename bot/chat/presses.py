"""Which handler a button or menu goes to.

A component's id is a route and its arguments, and holds all of its state, so it works after
any delay or restart. Routes may be added; one that has been sent can never change.
"""

import discord

from bot.chat.account import manual, privacy, settings, stats
from bot.chat.dispatcher import Dispatcher
from bot.chat.game import actions, postgame, starting
from bot.chat.request import Handler, Request
from bot.chat.screen import Screen
from bot.chat.social import daily, leaderboard
from bot.domain.errors import Refusal

ROUTES: dict[str, Handler] = {
    "board": actions.board_press,
    "ended": actions.ended_press,
    "play": starting.play,
    "resume": starting.resume,
    "deal": starting.confirmed,
    "daily": daily.enter,
    "leaderboard": leaderboard.press,
    "history": leaderboard.history,
    "achievements": stats.achievements,
    "challenge": postgame.accept_challenge,
    "challenge-table": postgame.challenge_table,
    "set": settings.change,
    "help": manual.show,
    "privacy": privacy.show,
    "hide": privacy.hide,
    "export": privacy.export,
    "erase": privacy.erase,
}


async def follow(request: Request, component_id: str, *values: str) -> Screen:
    """`values` holds a menu's choice."""
    route, *args = component_id.split(":")
    return await ROUTES.get(route, unknown)(request, *args, *values)


async def answer_press(dispatcher: Dispatcher, interaction: discord.Interaction) -> None:
    data = dict(interaction.data or {})
    values = data.get("values")
    chosen = values if isinstance(values, list) else []
    await dispatcher.answer(interaction, follow, data.get("custom_id"), *chosen)


async def unknown(request: Request, *_args: object) -> Screen:
    raise Refusal("This version of the bot does not know that. /solitaire play shows your game.")
