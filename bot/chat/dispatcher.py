"""Where every interaction is answered, whatever its handler does."""

from __future__ import annotations

import asyncio
import logging
import time
from collections.abc import Awaitable, Callable

import aiohttp
import discord
from discord import app_commands

from bot.chat.replies import Reply
from bot.chat.request import Handler, Request
from bot.chat.screen import Screen, notice
from bot.chat.wording import plain
from bot.domain.errors import Busy, Refusal, StorageError
from bot.domain.records import Visitor
from bot.services.app import App
from engine import KlondikeError

log = logging.getLogger(__name__)

DEFER_AFTER = 1.5
"""Seconds before asking for more time. Discord allows 3, which must cover the upload too."""
DISCORD_FAULTS = (discord.HTTPException, aiohttp.ClientError, OSError)
_PAST_ANSWERING = (10062, 40060, 10015, 50027)


class Dispatcher:
    def __init__(self, app: App) -> None:
        self.app = app
        self.on_answered: Callable[[str, float], None] = lambda outcome, seconds: None
        """Told each interaction's outcome (ok, refused, busy, failed or undelivered) and time."""
        self._in_flight: set[asyncio.Task[None]] = set()
        self._closing = False

    async def answer(
        self, interaction: discord.Interaction, handler: Handler, *args: object
    ) -> None:
        task = asyncio.create_task(self._answer(interaction, handler, args))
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

    async def _answer(
        self, interaction: discord.Interaction, handler: Handler, args: tuple[object, ...]
    ) -> None:
        started, request, reply = time.monotonic(), self._request(interaction), Reply(interaction)
        work = asyncio.create_task(self._run(request, handler, args))
        try:
            done, _ = await asyncio.wait([work], timeout=DEFER_AFTER)
            if not done:
                await reply.defer()
        except DISCORD_FAULTS as fault:
            log.warning("Discord did not take a deferral: %s", fault)
        outcome, screen = await work
        reply.in_words = request.in_words
        delivered = await _deliver(reply, screen)
        self.on_answered(outcome if delivered else "undelivered", time.monotonic() - started)
        for follow_up in screen.afterwards:
            try:
                if edit := await follow_up():
                    await reply.amend(edit)
            except (KlondikeError, *DISCORD_FAULTS) as fault:
                log.info("An edit after a reply was left out: %s", fault)
            except Exception:
                log.exception("An edit after a reply failed")

    async def _run(
        self, request: Request, handler: Handler, args: tuple[object, ...]
    ) -> tuple[str, Screen]:
        try:
            if self._closing:
                raise Refusal("The bot is restarting. Your game is safe: try again in a moment.")
            await self.app.limit.admit(request.visitor.id)
            return "ok", await handler(request, *args)
        except StorageError as error:
            cause = getattr(error.__cause__, "orig", error.__cause__)
            log.error("%s%s", error, f" ({cause})" if cause else "")
            advice = "Your game stands as it was last saved. Try again, or tell the bot's operator."
            return "failed", notice(f"{error} {advice}")
        except KlondikeError as refusal:
            return "busy" if isinstance(refusal, Busy) else "refused", notice(plain(str(refusal)))
        except Exception:
            log.exception("A handler failed")
            return "failed", notice("Something went wrong in the bot. Your game is safe.")

    def _request(self, interaction: discord.Interaction) -> Request:
        user, message = interaction.user, interaction.message
        visitor = Visitor(
            user.id, user.global_name or user.name, interaction.guild_id, user.display_name
        )
        return Request(self.app, visitor, (message.channel.id, message.id) if message else None)


async def _deliver(reply: Reply, screen: Screen) -> bool:
    """Whatever happens here, the game is already saved and the next press will show it."""
    fallback = notice("Discord would not take my reply. Your game is saved: /solitaire play.")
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
