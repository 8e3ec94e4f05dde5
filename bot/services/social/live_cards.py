"""Which live cards are owed an edit. One is claimed, edited, and then released."""

from __future__ import annotations

from dataclasses import replace

from bot.domain.live_cards import CardKind, LiveCard
from bot.services.app import App
from bot.storage import challenges, live_cards
from bot.storage.database import Connection

SECONDS_BETWEEN_EDITS = 2.5
"""Discord allows about three edits in six seconds of a message that is over an hour old."""
_SECONDS_AFTER_A_FAULT = 5


async def add(app: App, card: LiveCard) -> None:
    async with app.db.transaction() as connection:
        await live_cards.add(connection, card)


async def remove(app: App, message_id: int) -> None:
    async with app.db.write() as connection:
        await live_cards.remove(connection, message_id)


async def edited_by_a_press(app: App, message_id: int) -> None:
    """That edit may have landed on top of a newer one of the publisher's, so another follows."""
    async with app.db.write() as connection:
        await live_cards.mark_message_behind(connection, message_id)


async def note_player_changed(connection: Connection, player_id: int) -> None:
    """For when a player hides, is removed or is deleted, or one of those is undone."""
    challenged = await challenges.games_involving(connection, player_id)
    await live_cards.mark_behind(connection, CardKind.CHALLENGE, challenged)
    await live_cards.mark_daily_posts_behind(connection, player_id)


async def due(app: App, most: int, *, by_token: bool) -> list[LiveCard]:
    async with app.db.read() as connection:
        return await live_cards.due(connection, app.clock(), most, by_token=by_token)


async def claim(app: App, card: LiveCard, seconds: float) -> bool:
    """Whether the caller, and no other process, is to edit it within `seconds`."""
    now = app.clock()
    async with app.db.write() as connection:
        return await live_cards.claim(connection, card, now, until=now + seconds)


async def up_to_date(app: App, card: LiveCard, digest: int, wakes_at: float | None) -> None:
    """A change that came after `card` was read leaves it behind, for the next edit."""
    pause = 0 if digest == card.digest else SECONDS_BETWEEN_EDITS
    shown = replace(card, changes_shown=card.changes, digest=digest, wakes_at=wakes_at)
    await _release(app, shown, pause)


async def put_back(app: App, card: LiveCard) -> None:
    """The edit may or may not have been made."""
    await _release(app, replace(card, digest=None), _SECONDS_AFTER_A_FAULT)


async def token_expired(app: App, card: LiveCard) -> None:
    await _release(app, replace(card, token=None), 0)


async def _release(app: App, card: LiveCard, pause: float) -> None:
    async with app.db.write() as connection:
        await live_cards.release(connection, replace(card, not_before=app.clock() + pause))
