"""Where every interaction is answered, whatever its handler does."""

from __future__ import annotations

import asyncio
import logging
import time
from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import replace
from typing import Concatenate, ParamSpec

import aiohttp
import discord
from discord import app_commands

from bot.chat import buttons
from bot.chat.pictures import illustrated
from bot.chat.replies import Reply
from bot.chat.request import Request
from bot.chat.screen import Screen, notice
from bot.chat.wording import error_text
from bot.domain.errors import Busy, StorageError
from bot.domain.records import Visitor
from bot.runtime.drawing import Drawing
from bot.services.app import App
from bot.services.play import NoAccess
from engine import KlondikeError
from engine.errors import code_of
from renderer.words import say

log = logging.getLogger(__name__)

DEFER_AFTER = 1.5
"""Seconds before asking for more time. Discord allows 3, which must cover the upload too."""
DISCORD_FAULTS = (discord.HTTPException, aiohttp.ClientError, OSError)
_PAST_ANSWERING = (10062, 40060, 10015, 50027)

_Options = ParamSpec("_Options")
_Work = Callable[[Request], Awaitable[Screen]]


class Dispatcher:
    def __init__(self, app: App, drawing: Drawing) -> None:
        self.app, self.drawing = app, drawing
        self.on_answered: Callable[[str, float], None] = lambda outcome, seconds: None
        """Told each interaction's outcome (ok, refused, busy, failed or undelivered) and time."""
        self._in_flight: set[asyncio.Task[None]] = set()
        self._closing = False

    async def answer(
        self,
        interaction: discord.Interaction,
        handler: Callable[Concatenate[Request, _Options], Awaitable[Screen]],
        *args: _Options.args,
        **kwargs: _Options.kwargs,
    ) -> None:
        """Send the screen that `handler` returns, or else say why there is none."""
        task = asyncio.create_task(
            self._answer(interaction, lambda request: handler(request, *args, **kwargs))
        )
        if not self._closing:
            self._in_flight.add(task)
            task.add_done_callback(self._in_flight.discard)
        await task

    async def suggest(
        self,
        interaction: discord.Interaction,
        source: Callable[[Request, str], Awaitable[list[tuple[str, str]]]],
        typed: str,
    ) -> list[app_commands.Choice[str]]:
        """Choices while typing. They cannot be deferred, so any trouble gives none."""
        try:
            self.app.limit.spend(interaction.user.id)
            found = await asyncio.wait_for(source(self._request(interaction), typed), DEFER_AFTER)
        except (KlondikeError, TimeoutError):
            return []
        return [app_commands.Choice(name=name, value=value) for name, value in found[:25]]

    async def drain(self, seconds: float) -> None:
        """Turn new work away, and wait for the replies in flight."""
        self._closing = True
        if self._in_flight:
            await asyncio.wait(self._in_flight, timeout=seconds)

    async def _answer(self, interaction: discord.Interaction, handler: _Work) -> None:
        started, request, reply = time.monotonic(), self._request(interaction), Reply(interaction)
        work = asyncio.create_task(self._run(request, handler))
        try:
            done, _ = await asyncio.wait([work], timeout=DEFER_AFTER)
            if not done:
                await reply.defer()
        except DISCORD_FAULTS as fault:
            log.warning("Discord did not take a deferral: %s", fault)
        outcome, screen = await work
        if request.known:  # The handler's task met the player, but this one has not.
            request.meet(request.known)
        delivered = await _deliver(reply, screen)
        self.on_answered(outcome if delivered else "undelivered", time.monotonic() - started)
        for follow_up in screen.afterwards:
            try:
                if edit := await follow_up():
                    await reply.amend(replace(edit, screen=await self._ready(request, edit.screen)))
            except (KlondikeError, *DISCORD_FAULTS) as fault:
                log.info("An edit after a reply was left out: %s", fault)
            except Exception:
                log.exception("An edit after a reply failed")

    async def _run(self, request: Request, handler: _Work) -> tuple[str, Screen]:
        if self._closing:
            return "refused", notice(
                say("The bot is restarting. Your game is safe: try again in a moment.")
            )
        try:
            async with self.app.limit.one_action(request.visitor.id):
                return "ok", await self._ready(request, await handler(request))
        except StorageError as error:
            cause = getattr(error.__cause__, "orig", error.__cause__)
            log.error("%s%s", error, f" ({cause})" if cause else "")
            advice = say(
                "Your game stands as it was last saved. Try again, or tell the bot's operator."
            )
            return "failed", notice(f"{error_text(error)} {advice}")
        except Busy as refusal:
            return "busy", notice(error_text(refusal))
        except KlondikeError as refusal:
            return "refused", await _refusal_screen(request, refusal)
        except Exception:
            log.exception("A handler failed")
            return "failed", notice(say("Something went wrong in the bot. Your game is safe."))

    async def _ready(self, request: Request, screen: Screen) -> Screen:
        if screen.picture is None and screen.retire is None:
            return screen
        return await illustrated(screen, await request.viewer(), self.drawing)

    def _request(self, interaction: discord.Interaction) -> Request:
        user, message = interaction.user, interaction.message
        visitor = Visitor(
            user.id, user.global_name or user.name, interaction.guild_id, user.display_name
        )
        return Request(self.app, visitor, (message.channel.id, message.id) if message else None)


async def _refusal_screen(request: Request, refusal: KlondikeError) -> Screen:
    with suppress(StorageError):
        await request.viewer()  # So that it is worded as they prefer.
    code, text = code_of(refusal), error_text(refusal)
    if code is NoAccess.NOT_YOURS:
        return notice(text, buttons.play_own_game())
    return notice(text, buttons.play()) if isinstance(code, NoAccess) else notice(text)


async def _deliver(reply: Reply, screen: Screen) -> bool:
    """Whatever happens here, the game is already saved and the next press will show it."""
    fallback = notice(say("Discord would not take my reply. Your game is saved: /solitaire play."))
    attempt = screen
    for _ in range(2):
        try:
            await reply.send(attempt)
        except discord.HTTPException as fault:
            log.warning("Discord did not take a reply: %s", fault)
            # A 429 that discord.py has not waited out is a ban, which more requests lengthen.
            if fault.code in _PAST_ANSWERING or fault.status == 429:
                break
            attempt = fallback
        except DISCORD_FAULTS as fault:  # Most often an idle connection, closed at the far end.
            log.warning("A reply did not reach Discord: %r", fault)
        except Exception:
            log.exception("A reply could not be made")
            attempt = fallback
        else:
            return attempt is screen
    return False
