"""Challenges. Each row is one card; all the cards of one game share their attempts."""

from collections.abc import Collection
from dataclasses import asdict, fields

import sqlalchemy as sa

from bot.domain.game_record import GameRecord
from bot.domain.records import Challenge, Kind
from bot.storage.database import Connection
from bot.storage.games import get as get_game
from bot.storage.games import readable
from bot.storage.schema import challenges, games


async def add(connection: Connection, challenge: Challenge) -> None:
    await connection.execute(challenges.insert(), asdict(challenge))


async def get(connection: Connection, challenge_id: int) -> Challenge | None:
    return next(iter(await _where(connection, challenges.c.id == challenge_id)), None)


async def with_first_game(
    connection: Connection, challenge_id: int
) -> tuple[Challenge, GameRecord] | None:
    challenge = await get(connection, challenge_id)
    first = await get_game(connection, challenge.game_id) if challenge else None
    return (challenge, first) if challenge and first else None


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
    connection: Connection, game_id: int, player_ids: Collection[int]
) -> list[GameRecord]:
    """These players' attempts at a game, from whichever of its cards."""
    query = games.select().where(_is_attempt_at(game_id), games.c.player_id.in_(player_ids))
    return await readable(connection, query)


async def left_with_a_plan(connection: Connection, game_id: int) -> list[int]:
    """The players whose attempt is still in play, with a way to win it stored."""
    in_play = (_is_attempt_at(game_id), games.c.outcome.is_(None), games.c.plan != "")
    return list(await connection.scalars(sa.select(games.c.player_id).where(*in_play)))


async def games_involving(connection: Connection, player_id: int) -> list[int]:
    """The challengers' games whose cards may name this player."""
    tried = sa.select(games.c.challenge_id).where(games.c.player_id == player_id)
    ways = (
        challenges.c.id.in_(tried),
        challenges.c.player_id == player_id,
        challenges.c.invited_id == player_id,
    )
    query = sa.union(*(sa.select(challenges.c.game_id).where(way) for way in ways))
    return list(await connection.scalars(query))


async def last_casual_game(connection: Connection, player_id: int, now: float) -> GameRecord | None:
    """The player's latest finished game that could be made a challenge at once."""
    query = games.select().where(
        games.c.player_id == player_id,
        games.c.kind.in_([Kind.CASUAL, Kind.NUMBERED]),
        games.c.finished_at.is_not(None),
        ~games.c.shown,
        (games.c.secret_until == 0) | (games.c.secret_until > now),
    )
    latest = query.order_by(games.c.finished_at.desc()).limit(1)
    return next(iter(await readable(connection, latest)), None)


def _is_attempt_at(game_id: int) -> sa.ColumnElement[bool]:
    cards = sa.select(challenges.c.id).where(challenges.c.game_id == game_id)
    return games.c.challenge_id.is_not(None) & games.c.challenge_id.in_(cards)


async def _where(connection: Connection, *conditions: sa.ColumnElement[bool]) -> list[Challenge]:
    columns = (challenges.c[field.name] for field in fields(Challenge))
    return [
        Challenge(*row) for row in await connection.execute(sa.select(*columns).where(*conditions))
    ]
