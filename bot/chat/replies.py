"""Turning a `Screen` into Discord's calls."""

from __future__ import annotations

import io
from typing import Any

import discord

from bot.chat.screen import Edit, Menu, Row, Screen

_ALREADY_ANSWERED = 40060


class Reply:
    """The answer to one interaction."""

    def __init__(self, interaction: discord.Interaction) -> None:
        self._interaction = interaction
        self._pressed = interaction.message
        self._followup: discord.WebhookMessage | None = None
        self._deferring = self._answered = False

    async def defer(self) -> None:
        """Defer privately, since the handler has yet to say whether its answer may be public."""
        self._deferring = True
        await self._interaction.response.defer(ephemeral=True)
        self._answered = True

    async def send(self, screen: Screen) -> None:
        try:
            await self._send(screen)
        except discord.HTTPException as fault:
            if fault.code != _ALREADY_ANSWERED or not self._deferring:
                raise
            self._answered = True  # The deferral seemed to fail, but Discord took it.
            await self._send(screen)

    async def amend(self, edit: Edit) -> None:
        parts = message_parts(edit.screen, edit=True)
        if edit.message:
            channel = self._interaction.client.get_partial_messageable(edit.message[0])
            await channel.get_partial_message(edit.message[1]).edit(**parts)
        elif self._followup:
            await self._followup.edit(**parts)
        else:
            await self._interaction.edit_original_response(**parts)

    async def _send(self, screen: Screen) -> None:
        pressed = self._pressed
        # A private screen never takes the place of a message that others can see.
        if pressed and not screen.fresh and (pressed.flags.ephemeral or not screen.private):
            await self._edit(screen)
        elif pressed and screen.retire:
            await self._edit(screen.retire)
            await self._post(screen)
        elif pressed or not self._answered:
            await self._post(screen)
        elif screen.private:
            await self._edit(screen)
        else:
            await self._edit(Screen("Ready."))
            await self._post(screen)

    async def _edit(self, screen: Screen) -> None:
        parts = message_parts(screen, edit=True)
        if self._answered:
            await self._interaction.edit_original_response(**parts)
        else:
            await self._interaction.response.edit_message(**parts)
            self._answered = True

    async def _post(self, screen: Screen) -> None:
        parts = message_parts(screen)
        parts["ephemeral"] = screen.private
        if self._answered:
            self._followup = await self._interaction.followup.send(wait=True, **parts)
        else:
            await self._interaction.response.send_message(**parts)
            self._answered = True


def message_parts(screen: Screen, *, edit: bool = False) -> dict[str, Any]:
    """The arguments of any discord.py call that sends or edits a message."""
    view = _view([row for row in screen.rows if row])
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
    return parts | ({"view": view} if screen.rows else {}) | ({"files": files} if files else {})


def _view(rows: list[Row]) -> discord.ui.View:
    view = discord.ui.View(timeout=None)
    for number, row in enumerate(rows):
        if isinstance(row, Menu):
            view.add_item(_select(row, number))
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
