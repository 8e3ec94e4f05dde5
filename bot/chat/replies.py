"""Turning a `Screen` into Discord's calls."""

from __future__ import annotations

import io
from collections.abc import Callable
from typing import Any

import discord

from bot.chat.screen import Edit, Menu, Row, Screen
from bot.chat.wording import printed, spoken

_ALREADY_ANSWERED = 40060
_ROW, _BUTTON, _MENU = 1, 2, 3


class Reply:
    """The answer to one interaction."""

    def __init__(self, interaction: discord.Interaction) -> None:
        self._interaction = interaction
        self._pressed = interaction.message
        self._followup: discord.WebhookMessage | None = None
        self._deferring = self._answered = False
        self.in_words = False

    async def defer(self) -> None:
        """Win time. It is not yet known whether the answer may be public, so it is not."""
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
        parts = message_parts(edit.screen, edit=True, in_words=self.in_words)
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
        parts = message_parts(screen, edit=True, in_words=self.in_words)
        if self._answered:
            await self._interaction.edit_original_response(**parts)
        else:
            await self._interaction.response.edit_message(**parts)
            self._answered = True

    async def _post(self, screen: Screen) -> None:
        parts = message_parts(screen, in_words=self.in_words)
        parts["ephemeral"] = screen.private
        if self._answered:
            self._followup = await self._interaction.followup.send(wait=True, **parts)
        else:
            await self._interaction.response.send_message(**parts)
            self._answered = True


def message_parts(screen: Screen, *, edit: bool = False, in_words: bool = False) -> dict[str, Any]:
    """The arguments of any discord.py call that sends or edits a message."""
    say = spoken if in_words else printed
    view = _Components([_row(row, say) for row in screen.rows if row])
    files = []
    if upload := screen.upload:
        files.append(discord.File(io.BytesIO(upload.data), upload.name, description=upload.alt))
    mentions = discord.AllowedMentions.none()
    if screen.ping:
        mentions.users = [discord.Object(screen.ping)]
    parts: dict[str, Any] = {"content": say(screen.text), "allowed_mentions": mentions}
    if edit:
        # An edit keeps only the attachments that it lists, so it always lists them.
        return parts | {"view": view, "attachments": files}
    return parts | ({"view": view} if screen.rows else {}) | ({"files": files} if files else {})


class _Components(discord.ui.View):
    """Rows in the API's own form. Presses are routed by id, so they need no `discord.ui.Item`."""

    def __init__(self, rows: list[dict[str, Any]]) -> None:
        super().__init__(timeout=None)
        self._rows = rows
        self.stop()  # Or discord.py would keep it, to route presses.

    def to_components(self) -> list[dict[str, Any]]:
        return self._rows


def _row(row: Row, say: Callable[[str], str]) -> dict[str, Any]:
    if not isinstance(row, Menu):
        buttons = [
            {"label": say(b.label), "custom_id": b.id, "style": b.style, "disabled": not b.enabled}
            for b in row
        ]
        return {"type": _ROW, "components": [button | {"type": _BUTTON} for button in buttons]}
    options = [
        {"label": say(label), "value": value, "default": value == row.chosen}
        for label, value in row.options or [("None", "none")]
    ]
    menu = {"custom_id": row.id, "placeholder": row.placeholder, "disabled": not row.options}
    return {"type": _ROW, "components": [menu | {"type": _MENU, "options": options}]}
