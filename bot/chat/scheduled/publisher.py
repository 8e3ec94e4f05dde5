"""The one publisher of live cards.

A change marks its cards as behind, in the database. The publisher reads a card's state just before
it edits it, so however many changes came meanwhile, only the newest state is sent.

Discord limits edits through a channel tightly, and those by a reply's token hardly at all. So each
route has its own rounds, and a race never waits behind the daily posts.
"""

from __future__ import annotations

import asyncio
from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field, replace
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
_READ_AT_ONCE = 4
"""So that a round never stands in front of players' moves in the database's queue."""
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
    await _Round(client, app, send, SECONDS_BY_CHANNEL).update(cards)


async def publish_by_token(client: discord.Client, app: App, drawing: Drawing) -> bool:
    """Edit the cards that are behind and have a token. Returns whether more are waiting."""
    due = await live_cards.due(app, _MOST_LOOKED_AT, by_token=True)
    # Boards that are waiting for their race's start go first, and each race's together.
    due.sort(key=lambda card: (card.kind is CardKind.RACE, card.topic_id))
    send = partial(_send_by_token, client, drawing)
    await _Round(client, app, send, SECONDS_BY_TOKEN).update(due)
    return len(due) == _MOST_LOOKED_AT


@dataclass
class _Round:
    client: discord.Client
    app: App
    send: Callable[[LiveCard, Screen], Awaitable[None]]
    seconds_to_send: float
    _readers: asyncio.Semaphore = field(default_factory=lambda: asyncio.Semaphore(_READ_AT_ONCE))
    _to_release: list[LiveCard] = field(default_factory=list)

    async def update(self, cards: list[LiveCard]) -> None:
        """Raises the first fault, once every card has been tried."""
        cards = await live_cards.claim(self.app, cards, self.seconds_to_send + _SPARE_SECONDS)
        faults = await asyncio.gather(*map(self._update, cards), return_exceptions=True)
        await live_cards.release(self.app, self._to_release)
        for fault in filter(None, faults):
            raise fault

    async def _update(self, card: LiveCard) -> None:
        app = self.app
        is_last_edit = app.clock() >= card.ends_at
        try:
            async with self._readers:
                state = await _STATES[card.kind](app, self.client, card)
            if (digest := digest_of(state.screen)) != card.digest:
                async with asyncio.timeout(self.seconds_to_send):
                    await self.send(card, state.screen)
        except (discord.NotFound, discord.Forbidden):
            # If it is still there, a press on it makes it live again.
            await live_cards.remove(app, card.message_id)
            return
        except Exception as fault:
            if card.token and getattr(fault, "status", None) == HTTPStatus.UNAUTHORIZED:
                self._to_release.append(replace(card, token=None, not_before=0))  # It has expired.
                return
            self._to_release.append(live_cards.put_back(card, app.clock()))
            raise
        if is_last_edit or state.is_final:
            await live_cards.remove(app, card.message_id)
        else:
            self._to_release.append(
                live_cards.up_to_date(card, digest, state.wakes_at, app.clock())
            )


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
