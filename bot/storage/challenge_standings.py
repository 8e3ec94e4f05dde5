"""The order of a challenge's games, kept among the standings so that a card reads only its top.

A game's challenges share one leaderboard, which like any other is copied to each server that lists
a player. Cards outside servers have a second, of those who played from such a card.
"""

from __future__ import annotations

from typing import Any

import sqlalchemy as sa

from bot.domain.records import Challenge
from bot.storage import standings as all_standings
from bot.storage.database import Connection
from bot.storage.schema import players, standings
from bot.storage.sort_keys import Keys

_row = standings.c
_ORDER = (_row.first, _row.second, _row.third, _row.reached_at, _row.player_id)


async def post(
    connection: Connection, game_id: int, player_id: int, keys: Keys, *, outside_servers: bool
) -> None:
    names = [_name(game_id, outside=False)]
    if outside_servers:
        names.append(_name(game_id, outside=True))
    await all_standings.post_keys(connection, player_id, dict.fromkeys(names, keys))


async def top(connection: Connection, card: Challenge, most: int) -> list[int]:
    """The ids of the leading players."""
    query = _listed(card, _row.player_id).order_by(*_ORDER).limit(most)
    return list(await connection.scalars(query))


async def count(connection: Connection, card: Challenge) -> int:
    return await connection.scalar(_listed(card, sa.func.count())) or 0


async def place(connection: Connection, card: Challenge, player_id: int) -> int | None:
    """None for a player who is not on the card."""
    found = await connection.execute(_listed(card, *_ORDER).where(_row.player_id == player_id))
    if (own := found.first()) is None:
        return None
    pivot = sa.tuple_(*(sa.literal(key, sa.BigInteger) for key in own))
    ahead = _listed(card, sa.func.count()).where(sa.tuple_(*_ORDER) < pivot)
    return 1 + (await connection.scalar(ahead) or 0)


def _listed(card: Challenge, *columns: Any) -> sa.Select[*tuple[Any, ...]]:
    query = sa.select(*columns).select_from(standings)
    if card.guild_id:
        name = _name(card.game_id, outside=False)
        return query.where(_row.guild_id == card.guild_id, _row.board == name)
    here = (_row.guild_id == all_standings.OWN, _row.board == _name(card.game_id, outside=True))
    return query.join(players).where(*here, ~players.c.hidden)


def _name(game_id: int, *, outside: bool) -> str:
    return f"challenge {game_id} outside" if outside else f"challenge {game_id}"
