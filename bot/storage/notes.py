"""Small facts that the bot keeps about itself between runs."""

import sqlalchemy as sa

from bot.storage.database import Connection, put
from bot.storage.schema import notes


async def get(connection: Connection, key: str) -> str | None:
    value: str | None = await connection.scalar(sa.select(notes.c.value).where(notes.c.key == key))
    return value


async def save(connection: Connection, key: str, value: str) -> None:
    await put(connection, notes, {"key": key, "value": value}, update=["value"])


async def lock(connection: Connection, key: str, default: str) -> str:
    """The value, which no other process can change until this transaction ends."""
    await put(connection, notes, {"key": key, "value": default})
    query = sa.select(notes.c.value).where(notes.c.key == key).with_for_update()
    return str(await connection.scalar(query))
