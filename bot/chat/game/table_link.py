"""Handing a player the link to the browser table."""

from __future__ import annotations

from bot.chat.request import Request
from bot.chat.screen import Link, Screen, notice
from bot.services.account import table_sessions
from engine.language import say, say_n


async def show(request: Request) -> Screen:
    if request.app.table_url is None:
        await request.viewer()
        return notice(
            say("This bot has no browser table. Its operator can set one up, or play on here.")
        )
    await request.player()
    secret = await table_sessions.new_link(request.app, request.visitor, request.locale)
    lines = [
        say("**Drag the cards in your browser.** It is the same game, so come back at any time."),
        say_n(
            "-# The link works once, within {n} minute. Whoever opens it plays as you.",
            "-# The link works once, within {n} minutes. Whoever opens it plays as you.",
            table_sessions.LINK_MINUTES,
        ),
    ]
    # A fragment is never sent to a server, so no proxy logs it and no link preview spends it.
    link = Link(say("Open the table"), f"{request.app.table_url}#{secret}")
    return Screen("\n".join(lines), link=link, fresh=True)
