"""Which handler a button or menu goes to.

A component's id is a route and its arguments, and holds all of its state, so it works after
any delay or restart. Routes may be added; one that has been sent can never change.
"""

import discord

from bot.errors import Refusal
from bot.ui import actions, after, daily, leaderboard, manual, privacy, settings, starting, stats
from bot.ui.desk import Desk
from bot.ui.request import Handler, Request
from bot.ui.screen import Screen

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
    "challenge": after.accept_challenge,
    "challenge-table": after.challenge_table,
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


async def answer_press(desk: Desk, interaction: discord.Interaction) -> None:
    data = dict(interaction.data or {})
    values = data.get("values")
    chosen = values if isinstance(values, list) else []
    await desk.answer(interaction, follow, data.get("custom_id"), *chosen)


async def unknown(request: Request, *_args: object) -> Screen:
    raise Refusal("This version of the bot does not know that. /solitaire play shows your game.")
