"""Handing a message to the publisher, and what the publisher is told to make of it."""

from __future__ import annotations

import zlib
from dataclasses import dataclass

from bot.chat.request import Request
from bot.chat.screen import Screen
from bot.domain.live_cards import CardKind, LiveCard
from bot.services.social import live_cards

_SECONDS_OF_A_TOKEN = 15 * 60 - 20


@dataclass(frozen=True, slots=True)
class CardState:
    screen: Screen
    wakes_at: float | None = None
    """When it will next change by the clock, or should be looked at again."""
    is_final: bool = False


def digest_of(screen: Screen) -> int:
    return zlib.crc32(repr((screen.text, screen.rows)).encode())


def can_edit_here(request: Request) -> bool:
    """Replies need no access to a channel, but an edit without a reply's token does."""
    interaction = request.interaction
    if interaction is None or not interaction.client.get_guild(interaction.guild_id or 0):
        return False
    return interaction.app_permissions.view_channel


async def keep_by_token(
    request: Request,
    message_id: int | None,
    follows: tuple[CardKind, int, int],
    screen: Screen,
) -> None:
    """Keep up to date a message that this request's answer sent or edited, which shows `screen`.

    `follows` is its kind, subject and topic. A message that is live already keeps its first token.
    """
    app, interaction = request.app, request.interaction
    if not (interaction and interaction.channel_id and message_id):
        return
    was_pressed = request.pressed and request.pressed[1] == message_id
    if was_pressed and await live_cards.edited_by_a_press(app, message_id):
        return
    card = LiveCard(
        message_id,
        interaction.channel_id,
        *follows,
        ends_at=app.clock() + _SECONDS_OF_A_TOKEN,
        changes=1,  # It may have changed since it was read.
        token=interaction.token,
        digest=digest_of(screen),
    )
    await live_cards.add(app, card)
