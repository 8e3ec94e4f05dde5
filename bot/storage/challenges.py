"""Challenges, and where their cards are posted."""

from dataclasses import asdict

from bot.domain.records import Challenge
from bot.storage.database import Connection, put
from bot.storage.schema import challenges


async def save(connection: Connection, challenge: Challenge) -> None:
    await put(connection, challenges, asdict(challenge), update=["channel_id", "message_id"])


async def get(connection: Connection, challenge_id: int) -> Challenge | None:
    rows = await connection.execute(challenges.select().where(challenges.c.id == challenge_id))
    row = rows.first()
    return None if row is None else Challenge(*row)


async def open_on(connection: Connection, number: int, now: float) -> list[Challenge]:
    query = challenges.select().where(challenges.c.number == number, challenges.c.closes_at > now)
    return [Challenge(*row) for row in await connection.execute(query)]
