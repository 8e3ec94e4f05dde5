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


async def edited_by_a_press(app: App, message_id: int) -> bool:
    """That edit may have landed on top of a newer one of the publisher's, so another follows.

    Returns False if the message is not a live card.
    """
    async with app.db.write() as connection:
        return await live_cards.mark_message_behind(connection, message_id)


async def note_player_changed(connection: Connection, player_id: int) -> None:
    """For when a player hides, is removed or is deleted, or one of those is undone."""
    challenged = await challenges.games_involving(connection, player_id)
    await live_cards.mark_behind(connection, CardKind.CHALLENGE, challenged)
    await live_cards.mark_daily_posts_behind(connection, player_id)
    await live_cards.mark_races_behind(connection, player_id)


async def due(app: App, most: int, *, by_token: bool) -> list[LiveCard]:
    async with app.db.read() as connection:
        return await live_cards.due(connection, app.clock(), most, by_token=by_token)


async def claim(app: App, cards: list[LiveCard], seconds: float) -> list[LiveCard]:
    """Those that the caller, and no other process, is to edit within `seconds`, in their order."""
    now, ids = app.clock(), [card.message_id for card in cards]
    if not ids:
        return []
    async with app.db.write() as connection:
        claimed = await live_cards.claim(connection, ids, now, until=now + seconds)
    return sorted(claimed, key=lambda card: ids.index(card.message_id))


async def release(app: App, cards: list[LiveCard]) -> None:
    """Store each as `up_to_date` or `put_back` has left it."""
    if cards:
        async with app.db.transaction() as connection:
            await live_cards.release(connection, cards)


def up_to_date(card: LiveCard, digest: int, wakes_at: float | None, now: float) -> LiveCard:
    """A change that came after `card` was claimed leaves it behind, for the next edit."""
    rested = now if digest == card.digest else now + SECONDS_BETWEEN_EDITS
    not_before = min(rested, wakes_at or rested)  # A race's start waits for nothing.
    return replace(
        card, changes_shown=card.changes, digest=digest, wakes_at=wakes_at, not_before=not_before
    )


def put_back(card: LiveCard, now: float) -> LiveCard:
    """The edit may or may not have been made."""
    return replace(card, digest=None, not_before=now + _SECONDS_AFTER_A_FAULT)
