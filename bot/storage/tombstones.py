"""What must outlast "delete everything": that an attempt was used, or a removal made.

A tombstone is a digest, which holds no name or id. It is not anonymous: somebody who has the
database can try ids until one fits, and the privacy policy says so.
"""

import hashlib

import sqlalchemy as sa

from bot.storage.database import Connection, put
from bot.storage.schema import marks


async def leave(
    connection: Connection, player_id: int, about: int, *, until: float | None = None
) -> None:
    """`about` is a deal's number, `until` its close; or a server's id, while its data is kept."""
    row = {"digest": _digest(player_id, about), "guild_id": None if until else about}
    await put(connection, marks, row | {"expires_at": until})


async def exists(connection: Connection, player_id: int, about: int) -> bool:
    query = sa.select(marks.c.digest).where(marks.c.digest == _digest(player_id, about))
    return await connection.scalar(query) is not None


async def lift(connection: Connection, player_id: int, about: int) -> bool:
    query = marks.delete().where(marks.c.digest == _digest(player_id, about))
    return bool((await connection.execute(query)).rowcount)


async def sweep(connection: Connection, now: float) -> None:
    await connection.execute(marks.delete().where(marks.c.expires_at <= now))


def _digest(player_id: int, about: int) -> str:
    return hashlib.sha256(f"{player_id}:{about}".encode()).hexdigest()
