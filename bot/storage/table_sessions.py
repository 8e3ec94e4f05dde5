"""Each player's way in to the browser table: first a link, then the session that it became."""

from __future__ import annotations

import sqlalchemy as sa

from bot.domain.records import Visitor
from bot.storage.database import Connection, put
from bot.storage.schema import members, players, table_sessions

_row = table_sessions.c
_LIVE_SESSION = (
    sa.select(_row.locale, players.c.id, players.c.name, members.c.guild_id, members.c.name)
    .select_from(table_sessions)
    .join(players, players.c.id == _row.player_id)
    .outerjoin(
        members, (members.c.player_id == _row.player_id) & (members.c.guild_id == _row.guild_id)
    )
    .where(_row.digest == sa.bindparam("digest"), _row.opened)
    .where(_row.expires_at > sa.bindparam("now"))
)


async def replace_with_link(
    connection: Connection, visitor: Visitor, locale: str, digest: str, expires_at: float
) -> None:
    """A player has one row, so this ends any link or session that they had."""
    link = {
        "digest": digest,
        "opened": False,
        "expires_at": expires_at,
        "guild_id": visitor.guild_id,
        "locale": locale,
    }
    await put(connection, table_sessions, {"player_id": visitor.id, **link}, update=link)


async def open_link(
    connection: Connection, link_digest: str, digest: str, now: float, expires_at: float
) -> None:
    """Turn a live link into a session. It is one statement, so only one caller can."""
    live_link = (_row.digest == link_digest) & ~_row.opened & (_row.expires_at > now)
    change = table_sessions.update().where(live_link)
    await connection.execute(change.values(digest=digest, opened=True, expires_at=expires_at))


async def find(connection: Connection, digest: str, now: float) -> tuple[Visitor, str] | None:
    """Whose session this is, under the names that they have today, and its locale."""
    row = (await connection.execute(_LIVE_SESSION, {"digest": digest, "now": now})).first()
    if row is None:
        return None
    locale, player_id, name, guild_id, nick = row
    return Visitor(player_id, name, guild_id, nick or "", may_enrol=False), locale


async def end(connection: Connection, digest: str) -> None:
    await connection.execute(table_sessions.delete().where(_row.digest == digest))


async def sweep(connection: Connection, now: float) -> None:
    await connection.execute(table_sessions.delete().where(_row.expires_at <= now))
