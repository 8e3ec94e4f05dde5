"""The one publisher of live cards.

A change marks its cards as behind, in the database. The publisher reads a card's state just before
it edits it, so however many changes came meanwhile, only the newest state is sent.
"""

from __future__ import annotations

import asyncio
from collections.abc import Awaitable, Callable

import discord

from bot.chat.screen import Screen
from bot.chat.social import challenge_card
from bot.chat.transport.replies import message_parts
from bot.domain.live_cards import CardKind, LiveCard
from bot.services.app import App
from bot.services.social import live_cards

_MOST_A_ROUND = 15
"""With a round a second, this and the outbox together stay under Discord's 50 calls."""

_SCREENS: dict[CardKind, Callable[[App, discord.Client, int, bool], Awaitable[Screen]]] = {
    CardKind.CHALLENGE: challenge_card.as_it_stands,
}
"""For each kind, the card of the subject with this id, given whether it will stay live."""


async def publish(client: discord.Client, app: App) -> None:
    """Edit the cards that are behind. Raises the first fault, once every edit has been tried."""
    # Discord allows a channel about one edit a second, so each gives its longest-waiting card.
    by_channel = {card.channel_id: card for card in reversed(await live_cards.due(app))}
    cards = sorted(by_channel.values(), key=lambda card: card.not_before)[:_MOST_A_ROUND]
    edits = (_edit(client, app, card) for card in cards)
    for fault in await asyncio.gather(*edits, return_exceptions=True):
        if fault:
            raise fault


async def _edit(client: discord.Client, app: App, card: LiveCard) -> None:
    if not await live_cards.claim(app, card):
        return
    is_last_edit = app.clock() >= card.ends_at
    message = client.get_partial_messageable(card.channel_id).get_partial_message(card.message_id)
    try:
        screen = await _SCREENS[card.kind](app, client, card.subject_id, not is_last_edit)
        async with asyncio.timeout(live_cards.SECONDS_TO_EDIT):
            await message.edit(**message_parts(screen, edit=True))
    except (discord.NotFound, discord.Forbidden):
        is_last_edit = True  # If it is still there, a press on it makes it live again.
    except Exception:
        await live_cards.put_back(app, card)
        raise
    await (
        live_cards.remove(app, card.message_id) if is_last_edit else live_cards.edited(app, card)
    )
