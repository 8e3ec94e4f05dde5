"""Live cards. One is *behind* while its topic has had more changes than it shows."""

from collections.abc import Collection, Iterable
from dataclasses import asdict, replace
from typing import Any

import sqlalchemy as sa

from bot.domain.live_cards import CardKind, LiveCard
from bot.storage.database import Connection, put
from bot.storage.schema import live_cards, members, racers

_card = live_cards.c
_MOST_A_TOPIC = 5
_IS_DUE = (
    (_card.changes > _card.changes_shown)
    | (_card.ends_at <= sa.bindparam("now"))
    | (_card.wakes_at <= sa.bindparam("now"))
) & (_card.not_before <= sa.bindparam("now"))
_UPDATE = live_cards.update().where(_card.message_id == sa.bindparam("message"))
_RELEASE = _UPDATE.values(
    digest=sa.case(
        (_card.changes == sa.bindparam("as_read"), sa.bindparam("shown", type_=sa.BigInteger))
    )
)


async def add(connection: Connection, card: LiveCard) -> None:
    """Only the newest few that show the same stay live, so one change never takes many edits."""
    await put(connection, live_cards, asdict(card))
    alike = [_card.kind == card.kind, _card.topic_id == card.topic_id]
    if card.kind is CardKind.RACERS_BOARD:
        alike.append(_card.subject_id == card.subject_id)
    newest = sa.select(_card.message_id).where(*alike).order_by(_card.message_id.desc())
    older = _card.message_id.not_in(newest.limit(_MOST_A_TOPIC))
    await connection.execute(live_cards.update().where(*alike, older).values(ends_at=0))


async def remove(connection: Connection, message_id: int) -> None:
    await connection.execute(live_cards.delete().where(_card.message_id == message_id))


async def mark_behind(connection: Connection, kind: CardKind, topic_ids: Collection[int]) -> None:
    """Call it in the transaction that makes the change."""
    await _mark(connection, _card.kind == kind, _card.topic_id.in_(topic_ids))


async def mark_daily_posts_behind(connection: Connection, player_id: int) -> None:
    """Those of every server that the player is in."""
    theirs = sa.select(members.c.guild_id).where(members.c.player_id == player_id)
    await _mark(connection, _card.kind == CardKind.DAILY_POST, _card.topic_id.in_(theirs))


async def mark_races_behind(connection: Connection, player_id: int) -> None:
    """Those that the player has joined."""
    theirs = sa.select(racers.c.race_id).where(racers.c.player_id == player_id)
    await _mark(connection, _card.kind == CardKind.RACE, _card.topic_id.in_(theirs))


async def mark_message_behind(connection: Connection, message_id: int) -> bool:
    """False if it is not a live card."""
    query = _UPDATE.values(changes=_card.changes + 1, digest=None)
    return (await connection.execute(query, {"message": message_id})).rowcount == 1


async def due(connection: Connection, now: float, most: int, *, by_token: bool) -> list[LiveCard]:
    """Those that have waited longest."""
    route = _card.token.is_not(None) if by_token else _card.token.is_(None)
    query = live_cards.select().where(_IS_DUE, route).order_by(_card.not_before).limit(most)
    return _cards(await connection.execute(query, {"now": now}))


async def claim(connection: Connection, ids: list[int], now: float, until: float) -> list[LiveCard]:
    """Those that are still due, which the caller alone may edit `until` then."""
    # One that another transaction is marking is left for the next round.
    free = sa.select(_card.message_id).where(_card.message_id.in_(ids), _IS_DUE)
    query = live_cards.update().where(_card.message_id.in_(free.with_for_update(skip_locked=True)))
    if not (await connection.execute(query.values(not_before=until), {"now": now})).rowcount:
        return []
    ours = live_cards.select().where(_card.message_id.in_(ids), _card.not_before == until)
    return _cards(await connection.execute(ours))


async def release(connection: Connection, cards: list[LiveCard]) -> None:
    """End their claims. What a card shows is no longer known if it was marked meanwhile."""
    rows = [
        {name: getattr(card, name) for name in ("changes_shown", "not_before", "token", "wakes_at")}
        | {"message": card.message_id, "as_read": card.changes, "shown": card.digest}
        for card in sorted(cards, key=lambda card: card.message_id)
    ]
    await connection.execute(_RELEASE, rows)


def _cards(rows: Iterable[Any]) -> list[LiveCard]:
    cards = (LiveCard(*row) for row in rows)
    return [replace(card, kind=CardKind(card.kind)) for card in cards]


async def _mark(connection: Connection, *which: sa.ColumnElement[bool]) -> None:
    # Locked in one order, or two players who share several cards could wait for each other.
    chosen = sa.select(_card.message_id).where(*which).order_by(_card.message_id).with_for_update()
    query = live_cards.update().where(_card.message_id.in_(chosen))
    await connection.execute(query.values(changes=_card.changes + 1))
