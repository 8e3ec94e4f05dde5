"""Turning a `Screen` into Discord's calls."""

from __future__ import annotations

import asyncio
import io
import logging
from contextlib import suppress
from typing import Any

import discord

from bot.chat.screen import Form, Menu, Picker, Row, Screen
from bot.chat.transport.edit_order import OLDEST, EditOrder, next_stamp
from bot.chat.transport.faults import DISCORD_FAULTS
from bot.presenters import labels
from engine.language import say

log = logging.getLogger(__name__)

TOO_LATE, ALREADY_ANSWERED = 10062, 40060
LARGE_UPLOAD = 100_000
"""Bytes. The three seconds for a first answer include its upload, so a larger one is deferred."""


class Reply:
    """The answer to one interaction."""

    def __init__(self, interaction: discord.Interaction) -> None:
        self._interaction = interaction
        self._pressed = interaction.message
        self.is_answered = False
        """Whether Discord has taken a first answer, which may be a deferral."""
        self.is_too_late = False
        """Whether Discord has refused a deferral, as the interaction had expired."""
        self.message_id: int | None = None
        """Of the new message that the answer made, if it made one."""
        self.edited_id: int | None = None
        """Of the pressed message, if the answer took its place."""
        self._timer: asyncio.TimerHandle | None = None
        self._deferral: asyncio.Task[None] | None = None
        self._deferred_in_private = True
        self._followup: discord.WebhookMessage | None = None
        self._stamp = OLDEST
        # Held from now on, so that it records any newer screen that is sent meanwhile.
        self._pressed_order = EditOrder.of(self._pressed.id) if self._pressed else None
        self._shown_order = self._pressed_order
        """Of the message that shows the answer."""

    def defer_in(self, seconds: float) -> None:
        """Ask for more time then, unless an answer is on its way."""
        self._timer = asyncio.get_running_loop().call_later(seconds, self._start_deferring)

    async def defer(self, *, private: bool = True) -> None:
        """Private by default, for when the handler has yet to say if its answer may be public."""
        self._start_deferring(private)
        await self._take_over()

    def stop_timer(self) -> None:
        if self._timer:
            self._timer.cancel()

    def decided(self, screen: Screen) -> None:
        """Call it when the handler returns: its screen is newer than those decided before."""
        self._stamp = next_stamp(screen.revision)

    async def send(self, screen: Screen) -> None:
        uploads = (each.upload for each in (screen, screen.retire) if each and each.upload)
        if any(len(upload.data) > LARGE_UPLOAD for upload in uploads):
            await self.defer(private=screen.private)
        try:
            await self._send(screen)
        except discord.HTTPException as fault:
            if fault.code != ALREADY_ANSWERED or not self._deferral:
                raise
            self.is_answered = True  # The deferral seemed to fail, but Discord took it.
            await self._send(screen)

    async def send_aside(self, screen: Screen) -> int:
        """After the answer. Returns the new message's id."""
        parts = message_parts(screen)
        return (await self._interaction.followup.send(wait=True, ephemeral=True, **parts)).id

    async def amend(self, screen: Screen) -> None:
        """Does nothing if the message has moved on to a newer screen."""
        async with (self._shown_order or EditOrder()).turn(self._stamp) as is_newest:
            if not is_newest:
                return
            parts = message_parts(screen, edit=True)
            if self._followup:
                await self._followup.edit(**parts)
            else:
                await self._interaction.edit_original_response(**parts)

    async def _send(self, screen: Screen) -> None:
        if screen.form and not self._deferral:
            self.stop_timer()
            await self._interaction.response.send_modal(_modal(screen.form))
            self.is_answered = True
            return
        if pressed := self._pressed:
            # A private screen never takes the place of a message that others can see.
            if not screen.fresh and (pressed.flags.ephemeral or not screen.private):
                await self._edit_pressed(screen)
                self.edited_id = pressed.id
                return
            if screen.retire:
                await self._edit_pressed(screen.retire)
        await self._take_over()
        if pressed or not self.is_answered:
            await self._post(screen)
        elif screen.private == self._deferred_in_private:
            await self._fill_deferred(screen)
        else:
            await self._replace_deferred(screen)

    async def _edit_pressed(self, screen: Screen) -> None:
        assert self._pressed_order
        async with self._pressed_order.turn(self._stamp) as is_newest:
            if not is_newest:
                await self.defer()  # Which, for a press, shows nothing.
                return
            await self._take_over()
            parts = message_parts(screen, edit=True)
            if self.is_answered:
                await self._interaction.edit_original_response(**parts)
            else:
                await self._interaction.response.edit_message(**parts)
                self.is_answered = True

    async def _post(self, screen: Screen) -> None:
        parts = message_parts(screen)
        parts["ephemeral"] = screen.private
        message: object
        if self.is_answered:
            message = self._followup = await self._interaction.followup.send(wait=True, **parts)
        else:
            message = (await self._interaction.response.send_message(**parts)).resource
            self.is_answered = True
        self.message_id = message.id if isinstance(message, discord.Message) else None
        self._shown_order = EditOrder.of(self.message_id) if self.message_id else None

    async def _fill_deferred(self, screen: Screen) -> None:
        parts = message_parts(screen, edit=True)
        message = await self._interaction.edit_original_response(**parts)
        self.message_id, self._shown_order = message.id, EditOrder.of(message.id)

    async def _replace_deferred(self, screen: Screen) -> None:
        """A deferred message cannot change who sees it, so another takes its place."""
        # Until it has been edited, a follow-up would become it.
        await self._fill_deferred(Screen(say(labels.ONE_MOMENT)))
        await self._post(screen)
        with suppress(*DISCORD_FAULTS):
            await self._interaction.delete_original_response()

    def _start_deferring(self, private: bool = True) -> None:
        if not self._deferral and not self.is_answered:
            self._deferred_in_private = private
            self._deferral = asyncio.create_task(self._send_deferral(private))

    async def _send_deferral(self, private: bool) -> None:
        try:
            await self._interaction.response.defer(ephemeral=private)
        except DISCORD_FAULTS as fault:
            self.is_too_late = getattr(fault, "code", None) == TOO_LATE
            log.warning("Discord did not take a deferral: %s", fault)
        else:
            self.is_answered = True

    async def _take_over(self) -> None:
        """Before any call to Discord, so that it does not cross with a deferral."""
        self.stop_timer()
        if self._deferral:
            await self._deferral


def message_parts(screen: Screen, *, edit: bool = False) -> dict[str, Any]:
    """The arguments of any discord.py call that sends or edits a message."""
    view = _view([row for row in screen.rows if row])
    if screen.link:
        view.add_item(discord.ui.Button(label=screen.link.label, url=screen.link.url))
    files = []
    if upload := screen.upload:
        files.append(discord.File(io.BytesIO(upload.data), upload.name, description=upload.alt))
    mentions = discord.AllowedMentions.none()
    if screen.ping:
        mentions.users = [discord.Object(screen.ping)]
    parts: dict[str, Any] = {"content": screen.text, "allowed_mentions": mentions}
    if edit:
        # An edit keeps only the attachments that it lists, so it always lists them.
        return parts | {"view": view, "attachments": files}
    return parts | ({"view": view} if view.children else {}) | ({"files": files} if files else {})


def _view(rows: list[Row]) -> discord.ui.View:
    view = discord.ui.View(timeout=None)
    for number, row in enumerate(rows):
        if isinstance(row, Menu):
            picker = row.picker
            view.add_item(
                _picker(picker, row.placeholder, number) if picker else _select(row, number)
            )
            continue
        for button in row:
            view.add_item(
                discord.ui.Button(
                    label=button.label,
                    custom_id=button.route.id,
                    style=discord.ButtonStyle(button.style),
                    disabled=not button.enabled,
                    row=number,
                )
            )
    view.stop()  # Or discord.py would keep it, to route its presses.
    return view


def _select(menu: Menu, row: int) -> discord.ui.Select[discord.ui.View]:
    custom_id, options = f"empty:{row}", []
    for label, route in menu.options:
        custom_id, _, value = route.id.rpartition(":")
        options.append(discord.SelectOption(label=label, value=value, default=route == menu.chosen))
    return discord.ui.Select(
        custom_id=custom_id,
        placeholder=menu.placeholder,
        # Discord wants an option even in a menu that is disabled.
        options=options or [discord.SelectOption(label="-", value="-")],
        disabled=not options,
        row=row,
    )


def _picker(picker: Picker, placeholder: str, row: int) -> discord.ui.Item[discord.ui.View]:
    shared: dict[str, Any] = {
        "custom_id": picker.route.id,
        "placeholder": placeholder,
        "default_values": [discord.Object(each) for each in picker.picked],
        "min_values": 0,
        "max_values": picker.most,
        "row": row,
    }
    if picker.of == "roles":
        return discord.ui.RoleSelect(**shared)
    kinds = [discord.ChannelType.text, discord.ChannelType.news]
    if picker.of == "channels":
        kinds += [discord.ChannelType.forum, discord.ChannelType.voice]
    return discord.ui.ChannelSelect(channel_types=kinds, **shared)


def _modal(form: Form) -> discord.ui.Modal:
    modal = discord.ui.Modal(title=form.title, custom_id=form.route.id)
    line: discord.ui.TextInput[discord.ui.Modal] = discord.ui.TextInput(
        custom_id="text", placeholder=form.example, max_length=60
    )
    modal.add_item(discord.ui.Label(text=form.label, component=line))
    modal.stop()  # As for a view.
    return modal
