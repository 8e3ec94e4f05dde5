"""Where every interaction is answered, whatever its handler does."""

from __future__ import annotations

import asyncio
import logging
import time
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager, suppress
from typing import Any, Concatenate, ParamSpec

import discord
from discord import app_commands

from bot.chat import buttons
from bot.chat.request import Request
from bot.chat.screen import Screen, notice
from bot.chat.social.public_games import private_unless_allowed
from bot.chat.transport.faults import DISCORD_FAULTS
from bot.chat.transport.pictures import (
    UPLOAD_REFUSED,
    UPLOADS_LIMITED,
    illustrated,
    without_picture,
)
from bot.chat.transport.press_ages import DEADLINE, PressAges
from bot.chat.transport.replies import ALREADY_ANSWERED, TOO_LATE, Reply
from bot.chat.wording import error_text
from bot.domain.errors import Busy, StorageError
from bot.domain.records import Visitor
from bot.locales import reader_for
from bot.presenters import labels
from bot.runtime.drawing import Drawing
from bot.runtime.drawing_process import DrawingFailed
from bot.services.app import App
from bot.services.game.play import NoAccess
from engine import KlondikeError
from engine.errors import code_of
from engine.language import reading_as, say

log = logging.getLogger(__name__)

DEFER_AFTER = 1.5
"""Seconds before asking for more time. Discord allows 3, which must cover the upload too."""
_BURST = 100
"""With more answers than this under way, a new one is deferred at once."""
_SURELY_EXPIRED = 10
"""An age in seconds that leaves room for any error in measuring it."""
_PAST_ANSWERING = (TOO_LATE, ALREADY_ANSWERED, 10015, 50027)  # The last two: the token is dead.
_SECONDS_WITHOUT_UPLOADS = 300
"""How long a server that has refused an upload gets text, before a picture is tried again."""

_Options = ParamSpec("_Options")
_Work = Callable[[Request], Awaitable[Screen]]


class Dispatcher:
    def __init__(self, app: App, drawing: Drawing) -> None:
        self.app, self.drawing = app, drawing
        self.on_answered: Callable[[str, float], None] = lambda outcome, seconds: None
        """Told each interaction's outcome (ok, refused, busy, failed or undelivered) and time."""
        self._in_flight: set[asyncio.Task[Any]] = set()
        self._closing = False
        self._ages = PressAges()
        self._no_uploads_until: dict[int | None, float] = {}
        self._chosen_languages: dict[int, str] = {}
        """Of the few players who set one, for refusals that come before any look-up."""

    async def answer(
        self,
        interaction: discord.Interaction,
        handler: Callable[Concatenate[Request, _Options], Awaitable[Screen]],
        *args: _Options.args,
        **kwargs: _Options.kwargs,
    ) -> None:
        """Send the screen that `handler` returns, or else say why there is none."""
        task, reply = asyncio.current_task(), Reply(interaction)
        assert task
        if not self._closing:
            self._in_flight.add(task)
        try:
            with self._serving(interaction) as request:
                await self._answer(
                    interaction, request, reply, lambda request: handler(request, *args, **kwargs)
                )
        finally:
            reply.stop_timer()
            self._in_flight.discard(task)

    async def suggest(
        self,
        interaction: discord.Interaction,
        source: Callable[[Request, str], Awaitable[list[tuple[str, str]]]],
        typed: str,
    ) -> list[app_commands.Choice[str]]:
        """Choices while typing. They cannot be deferred, so any trouble gives none."""
        try:
            self.app.limit.spend(interaction.user.id)
            with self._serving(interaction) as request:
                found = await asyncio.wait_for(source(request, typed), DEFER_AFTER)
        except (KlondikeError, TimeoutError):
            return []
        return [app_commands.Choice(name=name, value=value) for name, value in found[:25]]

    async def drain(self, seconds: float) -> None:
        """Turn new work away, and wait for the replies in flight."""
        self._closing = True
        if self._in_flight:
            await asyncio.wait(self._in_flight, timeout=seconds)

    @contextmanager
    def _serving(self, interaction: discord.Interaction) -> Iterator[Request]:
        """The interaction's request. What is worded meanwhile is in its sender's language."""
        request, user_id = self._request(interaction), interaction.user.id
        with reading_as(reader_for(self._chosen_languages.get(user_id), request.locale)):
            yield request
        if request.known and request.known.language:
            self._chosen_languages[user_id] = request.known.language
        elif request.known:
            self._chosen_languages.pop(user_id, None)

    async def _answer(
        self, interaction: discord.Interaction, request: Request, reply: Reply, handler: _Work
    ) -> None:
        arrived = time.monotonic()
        if await self._has_expired(interaction, reply):
            log.info("A press or command came too late to be answered, and was not carried out.")
            self.on_answered("undelivered", time.monotonic() - arrived)
            return
        outcome, screen = await self._run(request, reply, handler)
        delivered = await self._deliver(request, reply, screen)
        if reply.is_answered:
            self._ages.was_in_time(interaction.id, arrived)
        self.on_answered(outcome if delivered else "undelivered", time.monotonic() - arrived)
        request.answer_id = reply.message_id
        request.shown_id = (reply.message_id or reply.edited_id) if delivered else None
        if screen.aside and delivered:
            try:
                request.aside_id = await reply.send_aside(screen.aside)
            except DISCORD_FAULTS as fault:
                log.warning("Discord did not take a private word after a reply: %r", fault)
        for follow_up in screen.afterwards:
            try:
                if later := await follow_up():
                    await reply.amend(await self._ready(request, later))
            except (KlondikeError, *DISCORD_FAULTS) as fault:
                log.info("An edit after a reply was left out: %s", fault)
            except Exception:
                log.exception("An edit after a reply failed")

    async def _has_expired(self, interaction: discord.Interaction, reply: Reply) -> bool:
        """Its player was told that it failed, so it must do nothing. Otherwise, set the timer."""
        age = self._ages.of(interaction.id)
        if age.is_sure and age.seconds > _SURELY_EXPIRED:
            self._ages.was_thrown_away()
            return True
        if age.seconds > DEADLINE:  # Or so it seems. Discord knows, and refuses a late deferral.
            arrived = time.monotonic()
            await reply.defer()
            if reply.is_answered:
                self._ages.was_in_time(interaction.id, arrived)
            return reply.is_too_late
        reply.defer_in(DEFER_AFTER - max(age.seconds, 0) if age.is_sure else DEFER_AFTER)
        return False

    async def _run(self, request: Request, reply: Reply, handler: _Work) -> tuple[str, Screen]:
        if self._closing:
            return "refused", notice(
                say("The bot is restarting. Your game is safe: try again in a moment.")
            )
        try:
            await self.app.limit.admit(request.visitor.id)
            if len(self._in_flight) > _BURST:  # Every deadline comes before any of the work.
                await reply.defer()
            screen = await handler(request)
            reply.decided(screen)
            screen = await private_unless_allowed(request, screen)
            outcome = "refused" if request.was_refused else "ok"
            return outcome, await self._ready(request, screen)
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
            return "failed", notice(say(labels.FAULT))

    async def _ready(self, request: Request, screen: Screen) -> Screen:
        if screen.picture is None and screen.retire is None:
            return screen
        player = screen.audience.player if screen.audience else await request.viewer()
        guild_id = request.visitor.guild_id
        if self._no_uploads_until.get(guild_id, 0) > time.monotonic():
            return without_picture(screen, player)
        try:
            return await illustrated(screen, player, self.drawing)
        except DrawingFailed:
            log.exception("A picture could not be drawn")
            return without_picture(screen, player)

    async def _deliver(self, request: Request, reply: Reply, screen: Screen) -> bool:
        """Whatever happens here, the game is already saved and the next press will show it."""
        is_the_answer = True
        for _ in range(3):
            try:
                await reply.send(screen)
                return is_the_answer
            except discord.HTTPException as fault:
                log.warning("Discord did not take a reply: %s", fault)
                # A 429 that discord.py has not waited out is a ban, which more requests lengthen.
                if fault.code in _PAST_ANSWERING or fault.status == 429:
                    break
                if fault.code in UPLOAD_REFUSED:
                    screen = self._without_uploads(request, screen, fault.code)
                    continue
            except DISCORD_FAULTS as fault:  # Most often an idle connection, closed at the far end.
                log.warning("A reply did not reach Discord: %r", fault)
                continue
            except Exception:
                log.exception("A reply could not be made")
            if not is_the_answer:
                break
            excuse = say("Discord would not take my reply. Your game is saved: /solitaire play.")
            screen, is_the_answer = notice(excuse), False
        return False

    def _without_uploads(self, request: Request, screen: Screen, code: int) -> Screen:
        if code == UPLOADS_LIMITED and (guild_id := request.visitor.guild_id):
            self._no_uploads_until[guild_id] = time.monotonic() + _SECONDS_WITHOUT_UPLOADS
        player = screen.audience.player if screen.audience else request.known
        if player and (screen.picture or not screen.upload):
            return without_picture(screen, player)
        return notice(say("Discord would not take the file here. Ask me again in a DM."))

    def _request(self, interaction: discord.Interaction) -> Request:
        user, message = interaction.user, interaction.message
        allowed = interaction.permissions
        visitor = Visitor(
            user.id,
            user.global_name or user.name,
            interaction.guild_id,
            user.display_name,
            channel_id=interaction.channel_id,
            parent_id=getattr(interaction.channel, "parent_id", None),
            is_moderator=allowed.manage_messages or allowed.manage_guild or allowed.administrator,
        )
        pressed = (message.channel.id, message.id) if message else None
        locale = interaction.locale.value
        return Request(self.app, visitor, pressed, interaction=interaction, locale=locale)


async def _refusal_screen(request: Request, refusal: KlondikeError) -> Screen:
    with suppress(StorageError):
        await request.viewer()  # So that it is worded as they prefer.
    code, text = code_of(refusal), error_text(refusal)
    if code is NoAccess.NOT_YOURS:
        return notice(text, buttons.play_own_game())
    return notice(text, buttons.play()) if isinstance(code, NoAccess) else notice(text)
