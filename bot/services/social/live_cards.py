"""Which live cards are owed an edit. One is claimed, edited, and then released."""

from __future__ import annotations

from bot.domain.live_cards import LiveCard
from bot.services.app import App
from bot.storage import live_cards

SECONDS_BETWEEN_EDITS = 2.5
"""Discord allows about three edits in six seconds of a message that is over an hour old."""
SECONDS_TO_EDIT = 8
"""The next round waits for every edit of this one, so a slow one is given up and tried again."""
_CLAIM_SECONDS = SECONDS_TO_EDIT + 10
"""After this, the process that claimed a card is taken to have died."""
_SECONDS_AFTER_A_FAULT = 5
_MOST_LOOKED_AT = 100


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


async def due(app: App) -> list[LiveCard]:
    async with app.db.read() as connection:
        return await live_cards.due(connection, app.clock(), _MOST_LOOKED_AT)


async def claim(app: App, card: LiveCard) -> bool:
    """Whether the caller, and no other process, is to edit it now."""
    now = app.clock()
    async with app.db.write() as connection:
        return await live_cards.claim(connection, card, now, until=now + _CLAIM_SECONDS)


async def edited(app: App, card: LiveCard) -> None:
    """A change that came after `card` was read leaves it behind, for the next edit."""
    async with app.db.write() as connection:
        next_edit = app.clock() + SECONDS_BETWEEN_EDITS
        await live_cards.release(connection, card, card.changes, next_edit)


async def put_back(app: App, card: LiveCard) -> None:
    async with app.db.write() as connection:
        next_try = app.clock() + _SECONDS_AFTER_A_FAULT
        await live_cards.release(connection, card, card.changes_shown, next_try)
