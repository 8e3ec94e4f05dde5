"""Leaderboards. What the keys of each board mean is in `bot.services.leaderboards`."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

import sqlalchemy as sa

from bot.domain.records import Standing
from bot.storage.database import Connection, put
from bot.storage.schema import members, players, standings

_OWN = 0
"""The guild id under which a player's own copy is kept."""
_FIELDS = [standings.c[name] for name in Standing._fields]
_ORDER = (*_FIELDS[:4], standings.c.player_id)


class Row(NamedTuple):
    place: int
    player_id: int
    name: str
    standing: Standing


async def get(connection: Connection, player_id: int, board: str) -> Standing | None:
    query = sa.select(*_FIELDS).where(_mine(player_id, _OWN), standings.c.board == board)
    row = (await connection.execute(query)).first()
    return None if row is None else Standing(*row)


async def post(connection: Connection, player_id: int, board: str, standing: Standing) -> None:
    """Set the player's standing, in every server that lists them."""
    row = standing._asdict() | {"player_id": player_id, "board": board}
    guilds = (_OWN, *await connection.scalars(_listed_in(player_id)))
    rows = [row | {"guild_id": guild_id} for guild_id in guilds]
    await put(connection, standings, rows, update=Standing._fields)


async def relist(connection: Connection, player_id: int, only: int | None = None) -> None:
    """Make the servers' copies, or `only` one's, match where the player should be listed."""
    guilds, copies = _listed_in(player_id), standings.c.guild_id != _OWN
    if only:
        guilds, copies = guilds.where(members.c.guild_id == only), standings.c.guild_id == only
    await connection.execute(standings.delete().where(standings.c.player_id == player_id, copies))
    for guild_id in (await connection.scalars(guilds)).all():
        columns = (standings.c.player_id, standings.c.board, *_FIELDS)
        own = sa.select(sa.literal(guild_id, sa.BigInteger), *columns).where(_mine(player_id, _OWN))
        await connection.execute(
            standings.insert().from_select([standings.c.guild_id, *columns], own)
        )


async def count_and_place(
    connection: Connection, guild_id: int, board: str, now: float, player_id: int
) -> tuple[int, Row | None]:
    """How many are on the board, and the player's row, in one walk of the index."""
    count = sa.select(sa.func.count()).where(_on(guild_id, board, now))
    found = (await _rows(connection, guild_id, board, [player_id])).get(player_id)
    if found is None or found[1].expires_at <= now:
        return await connection.scalar(count) or 0, None
    own = sa.tuple_(*(sa.literal(key, sa.BigInteger) for key in (*found[1][:4], player_id)))
    ahead = await connection.scalar(count.where(sa.tuple_(*_ORDER) < own)) or 0
    behind = await connection.scalar(count.where(sa.tuple_(*_ORDER) > own)) or 0
    return ahead + 1 + behind, Row(ahead + 1, player_id, *found)


async def page(
    connection: Connection, guild_id: int, board: str, now: float, places: range, count: int
) -> list[Row]:
    """The rows at `places`, from 1, on a board of `count` players."""
    # The page is cut from the nearer end of the index, and only its rows are then looked up.
    order: Sequence[sa.ColumnElement[int]] = _ORDER
    skipped, below = places.start - 1, count + 1 - places.stop
    if below < skipped:
        order, skipped, places = [key.desc() for key in _ORDER], below, places[::-1]
    ids = sa.select(standings.c.player_id).where(_on(guild_id, board, now)).order_by(*order)
    chosen = list(await connection.scalars(ids.offset(skipped).limit(len(places))))
    rows = await _rows(connection, guild_id, board, chosen)
    placed = sorted(zip(places, chosen, strict=False))
    return [Row(place, player, *rows[player]) for place, player in placed if player in rows]


async def _rows(
    connection: Connection, guild_id: int, board: str, player_ids: list[int]
) -> dict[int, tuple[str, Standing]]:
    query = sa.select(members.c.player_id, members.c.name, *_FIELDS).where(
        members.c.player_id.in_(player_ids),
        members.c.guild_id == guild_id,
        standings.c.player_id == members.c.player_id,
        standings.c.guild_id == guild_id,
        standings.c.board == board,
    )
    return {row[0]: (row[1], Standing(*row[2:])) for row in await connection.execute(query)}


def _listed_in(player_id: int) -> sa.Select[int]:
    listed = (members.c.player_id == player_id, ~members.c.removed, ~players.c.hidden)
    return sa.select(members.c.guild_id).join(players).where(*listed)


def _mine(player_id: int, guild_id: int) -> sa.ColumnElement[bool]:
    return (standings.c.player_id == player_id) & (standings.c.guild_id == guild_id)


def _on(guild_id: int, board: str, now: float) -> sa.ColumnElement[bool]:
    here = (standings.c.guild_id == guild_id) & (standings.c.board == board)
    return here & (standings.c.expires_at > int(now))
