"""Challenges. Each row is one card; all the cards of one game share their attempts."""

from collections.abc import Collection
from dataclasses import asdict

import sqlalchemy as sa

from bot.domain.game_record import GameRecord
from bot.domain.records import Challenge, Kind
from bot.storage.database import Connection
from bot.storage.games import readable
from bot.storage.schema import challenges, games


async def add(connection: Connection, challenge: Challenge) -> None:
    await connection.execute(challenges.insert(), asdict(challenge))


async def place_card(
    connection: Connection, challenge_id: int, card: tuple[int, int] | None
) -> None:
    channel_id, message_id = card or (None, None)
    query = challenges.update().where(challenges.c.id == challenge_id)
    await connection.execute(query.values(channel_id=channel_id, message_id=message_id))


async def get(connection: Connection, challenge_id: int) -> Challenge | None:
    return next(iter(await _where(connection, challenges.c.id == challenge_id)), None)


async def of_game(connection: Connection, game_id: int) -> list[Challenge]:
    return await _where(connection, challenges.c.game_id == game_id)


async def open_on(connection: Connection, number: int, now: float) -> list[Challenge]:
    return await _where(connection, challenges.c.number == number, challenges.c.closes_at > now)


async def naming(connection: Connection, user_id: int) -> list[Challenge]:
    return await _where(connection, challenges.c.invited_id == user_id)


async def forget_invited(connection: Connection, user_id: int) -> None:
    query = challenges.update().where(challenges.c.invited_id == user_id)
    await connection.execute(query.values(invited_id=None))


async def forget_closed_invitations(connection: Connection, now: float) -> None:
    closed = (challenges.c.invited_id.is_not(None), challenges.c.closes_at <= now)
    await connection.execute(challenges.update().where(*closed).values(invited_id=None))


async def attempts(
    connection: Connection, cards: Collection[Challenge], player_id: int | None = None
) -> list[GameRecord]:
    """The games begun from any of `cards`, or only one player's."""
    query = games.select().where(games.c.challenge_id.in_([card.id for card in cards]))
    if player_id:
        query = query.where(games.c.player_id == player_id)
    return await readable(connection, query.order_by(games.c.started_at))


async def last_casual_game(connection: Connection, player_id: int) -> GameRecord | None:
    """The player's latest finished game that could be made a challenge at once."""
    query = games.select().where(
        games.c.player_id == player_id,
        games.c.kind.in_([Kind.CASUAL, Kind.NUMBERED]),
        games.c.finished_at.is_not(None),
        ~games.c.shown,
    )
    latest = query.order_by(games.c.finished_at.desc()).limit(1)
    return next(iter(await readable(connection, latest)), None)


async def deal_was_shown(connection: Connection, record: GameRecord) -> bool:
    """Whether its player has shown everyone a replay of this game, or of another on its deal."""
    same_deal = (games.c.player_id == record.player_id, games.c.number == record.number)
    query = sa.select(games.c.id).where(*same_deal, games.c.shown).limit(1)
    return await connection.scalar(query) is not None


async def _where(connection: Connection, *conditions: sa.ColumnElement[bool]) -> list[Challenge]:
    rows = await connection.execute(challenges.select().where(*conditions))
    return [Challenge(*row) for row in rows]
