"""The one publisher of live cards.

A change marks its cards as behind, in the database. The publisher reads a card's state just before
it edits it, so however many changes came meanwhile, only the newest state is sent.

Discord limits edits through a channel tightly, and those by a reply's token hardly at all. So each
route has its own rounds, and a race never waits behind the daily posts.
"""

from __future__ import annotations

import asyncio
from collections.abc import Awaitable, Callable, Iterable
from functools import partial
from http import HTTPStatus

import discord

from bot.chat.live import CardState, digest_of
from bot.chat.scheduled import daily_post
from bot.chat.screen import Screen
from bot.chat.social import challenge_card
from bot.chat.together import channel_board, race_card, racers_board
from bot.chat.transport.pictures import UPLOAD_REFUSED, illustrated, without_picture
from bot.chat.transport.replies import message_parts
from bot.domain.live_cards import CardKind, LiveCard
from bot.runtime.drawing import Drawing
from bot.runtime.drawing_process import DrawingFailed
from bot.services.app import App
from bot.services.social import live_cards

_MOST_LOOKED_AT = 100
_MOST_BY_CHANNEL = 15
"""With a round a second, this and the outbox together stay under Discord's 50 calls."""
_AT_ONCE_BY_TOKEN = 12
"""So that the boards of many races which start together never crowd out other players' moves."""
SECONDS_BY_CHANNEL, SECONDS_BY_TOKEN = 8, 3
"""The next round waits for every edit of this one, so a slow one is given up and tried again."""
_SPARE_SECONDS = 10
"""If an edit's claim outlasts its time by this much, its process is taken to have died."""

_STATES: dict[CardKind, Callable[[App, discord.Client, LiveCard], Awaitable[CardState]]] = {
    CardKind.CHALLENGE: challenge_card.as_it_stands,
    CardKind.DAILY_POST: daily_post.as_it_stands,
    CardKind.RACE: race_card.as_it_stands,
    CardKind.RACERS_BOARD: racers_board.as_it_stands,
    CardKind.OLD_BOARD: channel_board.as_moved,
}


async def publish(client: discord.Client, app: App) -> None:
    """Edit the cards that are behind, and have no token."""

    async def send(card: LiveCard, screen: Screen) -> None:
        channel = client.get_partial_messageable(card.channel_id)
        await channel.get_partial_message(card.message_id).edit(**message_parts(screen, edit=True))

    due = await live_cards.due(app, _MOST_LOOKED_AT, by_token=False)
    # Discord allows a channel about one edit a second, so each gives its longest-waiting card.
    by_channel = {card.channel_id: card for card in reversed(due)}
    cards = sorted(by_channel.values(), key=lambda card: card.not_before)[:_MOST_BY_CHANNEL]
    await _all(_update(client, app, card, send, SECONDS_BY_CHANNEL) for card in cards)


async def publish_by_token(client: discord.Client, app: App, drawing: Drawing) -> bool:
    """Edit the cards that are behind and have a token. Returns whether more are waiting."""
    send, places = partial(_send_by_token, client, drawing), asyncio.Semaphore(_AT_ONCE_BY_TOKEN)

    async def update(card: LiveCard) -> None:
        async with places:
            await _update(client, app, card, send, SECONDS_BY_TOKEN)

    due = await live_cards.due(app, _MOST_LOOKED_AT, by_token=True)
    await _all(map(update, sorted(due, key=lambda card: card.topic_id)))  # A race's go together.
    return len(due) == _MOST_LOOKED_AT


async def _all(updates: Iterable[Awaitable[None]]) -> None:
    """Raises the first fault, once every update has been tried."""
    for fault in await asyncio.gather(*updates, return_exceptions=True):
        if fault:
            raise fault


async def _update(
    client: discord.Client,
    app: App,
    card: LiveCard,
    send: Callable[[LiveCard, Screen], Awaitable[None]],
    seconds: float,
) -> None:
    if not await live_cards.claim(app, card, seconds + _SPARE_SECONDS):
        return
    has_ended = app.clock() >= card.ends_at
    try:
        state = await _STATES[card.kind](app, client, card)
        if (digest := digest_of(state.screen)) != card.digest:
            async with asyncio.timeout(seconds):
                await send(card, state.screen)
    except (discord.NotFound, discord.Forbidden):
        # If it is still there, a press on it makes it live again.
        await live_cards.remove(app, card.message_id)
    except Exception as fault:
        if card.token and getattr(fault, "status", None) == HTTPStatus.UNAUTHORIZED:
            await live_cards.token_expired(app, card)
            return
        await live_cards.put_back(app, card)
        raise
    else:
        if has_ended or state.is_final:
            await live_cards.remove(app, card.message_id)
        else:
            await live_cards.up_to_date(app, card, digest, state.wakes_at)


async def _send_by_token(
    client: discord.Client, drawing: Drawing, card: LiveCard, screen: Screen
) -> None:
    assert card.token and client.application_id
    reply = discord.Webhook.partial(client.application_id, card.token, client=client)
    edit = partial(reply.edit_message, card.message_id)
    if not (screen.picture and screen.audience):
        await edit(**message_parts(screen, edit=True))
        return
    try:
        await edit(
            **message_parts(await illustrated(screen, screen.audience.player, drawing), edit=True)
        )
    except (DrawingFailed, discord.HTTPException) as fault:
        if isinstance(fault, discord.HTTPException) and fault.code not in UPLOAD_REFUSED:
            raise
        await edit(**message_parts(without_picture(screen, screen.audience.player), edit=True))
