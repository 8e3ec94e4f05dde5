"""Live cards. One is *behind* while its topic has had more changes than it shows."""

from dataclasses import asdict, replace

import sqlalchemy as sa

from bot.domain.live_cards import CardKind, LiveCard
from bot.storage.database import Connection, put
from bot.storage.schema import live_cards

_card = live_cards.c
_MOST_A_TOPIC = 5


async def add(connection: Connection, card: LiveCard) -> None:
    """Only a topic's newest few cards stay live, so that one change never takes many edits."""
    await put(connection, live_cards, asdict(card))
    of_topic = (_card.kind == card.kind, _card.topic_id == card.topic_id)
    newest = sa.select(_card.message_id).where(*of_topic).order_by(_card.message_id.desc())
    older = _card.message_id.not_in(newest.limit(_MOST_A_TOPIC))
    await connection.execute(live_cards.update().where(*of_topic, older).values(ends_at=0))


async def remove(connection: Connection, message_id: int) -> None:
    await connection.execute(live_cards.delete().where(_card.message_id == message_id))


async def mark_behind(connection: Connection, kind: CardKind, topic_ids: list[int]) -> None:
    """Call it in the transaction that makes the change."""
    following = live_cards.update().where(_card.kind == kind, _card.topic_id.in_(topic_ids))
    await connection.execute(following.values(changes=_card.changes + 1))


async def mark_message_behind(connection: Connection, message_id: int) -> None:
    query = live_cards.update().where(_card.message_id == message_id)
    await connection.execute(query.values(changes=_card.changes + 1))


async def due(connection: Connection, now: float, most: int) -> list[LiveCard]:
    """Those that have waited longest."""
    query = live_cards.select().where(*_is_due(now)).order_by(_card.not_before).limit(most)
    cards = (LiveCard(*row) for row in await connection.execute(query))
    return [replace(card, kind=CardKind(card.kind)) for card in cards]


async def claim(connection: Connection, card: LiveCard, now: float, until: float) -> bool:
    """True for one caller only, who may edit it `until` then."""
    query = live_cards.update().where(_card.message_id == card.message_id, *_is_due(now))
    return (await connection.execute(query.values(not_before=until))).rowcount == 1


async def release(connection: Connection, card: LiveCard, shown: int, not_before: float) -> None:
    query = live_cards.update().where(_card.message_id == card.message_id)
    await connection.execute(query.values(changes_shown=shown, not_before=not_before))


def _is_due(now: float) -> tuple[sa.ColumnElement[bool], ...]:
    return (_card.changes > _card.changes_shown) | (_card.ends_at <= now), _card.not_before <= now
