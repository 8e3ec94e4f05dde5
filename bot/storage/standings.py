"""Leaderboards. The queries that every win makes are built once, as that is most of their cost."""

from __future__ import annotations

from collections.abc import Collection, Mapping
from datetime import date
from typing import Any

import sqlalchemy as sa
from sqlalchemy import BigInteger, bindparam

from bot.domain.standings import Entry, Leaderboard, Ranking, Standing
from bot.storage import champions
from bot.storage.database import Connection, put
from bot.storage.schema import IS_DAILY, games, members, players, standings
from bot.storage.sort_keys import UNFINISHED, Keys, keys_of, name_of, standing_of

OWN = 0
"""The guild id under which a player's own copy is kept."""
_FIELDS = [standings.c[name] for name in Keys._fields]
_ORDER = (*_FIELDS[:4], standings.c.player_id)
_HERE = (standings.c.guild_id == bindparam("guild"), standings.c.board == bindparam("name"))
_CURRENT = (*_HERE, standings.c.expires_at > bindparam("now"))
_MINE = (standings.c.player_id == bindparam("player"), standings.c.guild_id == OWN)

_OWN_KEYS = sa.select(standings.c.board, *_FIELDS).where(
    *_MINE, standings.c.board.in_(bindparam("names", expanding=True))
)
_LISTED_IN = (
    sa.select(members.c.guild_id)
    .join(players)
    .where(members.c.player_id == bindparam("player"), ~members.c.removed, ~players.c.hidden)
)
_NAMED = sa.select(members.c.player_id, members.c.name, *_FIELDS).where(
    *_HERE,
    members.c.player_id.in_(bindparam("players", expanding=True)),
    members.c.guild_id == bindparam("guild"),
    standings.c.player_id == members.c.player_id,
)
_COUNT = sa.select(sa.func.count()).where(*_CURRENT)
_PIVOT = sa.tuple_(*(bindparam(f"key{n}", type_=BigInteger) for n in range(len(_ORDER))))
_AHEAD_AND_BEHIND = sa.select(
    _COUNT.where(sa.tuple_(*_ORDER) < _PIVOT).scalar_subquery(),
    _COUNT.where(sa.tuple_(*_ORDER) > _PIVOT).scalar_subquery(),
)
_PAGE = (
    sa.select(standings.c.player_id)
    .where(*_CURRENT)
    .order_by(*_ORDER)
    .offset(bindparam("skip", type_=BigInteger))
    .limit(bindparam("take", type_=BigInteger))
)
_WINNERS = sa.select(standings.c.player_id).where(*_HERE, standings.c.first < UNFINISHED)
_A_WINNER = _WINNERS.limit(1)


async def own(
    connection: Connection, player_id: int, leaderboards: Collection[Leaderboard]
) -> dict[Leaderboard, Standing]:
    """The player's standing on each of these that they are on, even if they are hidden."""
    named = {name_of(each): each for each in leaderboards}
    rows = await connection.execute(_OWN_KEYS, {"player": player_id, "names": list(named)})
    return {named[name]: standing_of(named[name].ranking, Keys(*keys)) for name, *keys in rows}


async def post(
    connection: Connection, player_id: int, new: Mapping[Leaderboard, Standing], reached_at: float
) -> None:
    """Set the player's standings, in every server that lists them."""
    named = {name_of(board): keys_of(standing, reached_at) for board, standing in new.items()}
    await post_keys(connection, player_id, named)


async def post_keys(connection: Connection, player_id: int, named: Mapping[str, Keys]) -> None:
    """As `post`, by the names of the leaderboards."""
    if not named:
        return
    guilds = (OWN, *await connection.scalars(_LISTED_IN, {"player": player_id}))
    rows = [
        keys._asdict() | {"player_id": player_id, "board": name, "guild_id": guild_id}
        for name, keys in named.items()
        for guild_id in guilds
    ]
    await put(connection, standings, rows, update=Keys._fields)


async def relist(connection: Connection, player_id: int, only: int | None = None) -> None:
    """Make the servers' copies, or `only` one's, match where the player should be listed."""
    await champions.reconsider(connection, player_id, only)
    copies = standings.c.guild_id == only if only else standings.c.guild_id != OWN
    await connection.execute(standings.delete().where(standings.c.player_id == player_id, copies))
    columns = (standings.c.player_id, standings.c.board, *_FIELDS)
    for guild_id in (await connection.scalars(_LISTED_IN, {"player": player_id})).all():
        if only in (None, guild_id):
            copy = sa.select(sa.literal(guild_id, BigInteger), *columns).where(
                standings.c.player_id == player_id, standings.c.guild_id == OWN
            )
            await connection.execute(
                standings.insert().from_select([standings.c.guild_id, *columns], copy)
            )


async def count_and_place(
    connection: Connection, guild_id: int, leaderboard: Leaderboard, now: float, player_id: int
) -> tuple[int, Entry | None]:
    """How many are on the leaderboard, and the player's entry, in one walk of the index."""
    where = _where(guild_id, leaderboard) | {"now": int(now)}
    name, keys = (await _named(connection, where, [player_id])).get(player_id, ("", None))
    if keys is None or keys.expires_at <= now:
        return await connection.scalar(_COUNT, where) or 0, None
    pivot = {f"key{n}": key for n, key in enumerate((*keys[:4], player_id))}
    ahead, behind = (await connection.execute(_AHEAD_AND_BEHIND, where | pivot)).one()
    entry = Entry(ahead + 1, player_id, name, standing_of(leaderboard.ranking, keys))
    return ahead + 1 + behind, entry


async def page(
    connection: Connection, guild_id: int, leaderboard: Leaderboard, now: float, places: range
) -> list[Entry]:
    """The entries at `places`, from 1. The page is cut from the index before any name is read."""
    where = _where(guild_id, leaderboard) | {"now": int(now)}
    span = {"skip": places.start - 1, "take": len(places)}
    chosen = list(await connection.scalars(_PAGE, where | span))
    named = await _named(connection, where, chosen)
    return [
        Entry(place, player, named[player][0], standing_of(leaderboard.ranking, named[player][1]))
        for place, player in zip(places, chosen, strict=False)
        if player in named
    ]


async def count_winners(connection: Connection, guild_id: int, day: date) -> int:
    count = sa.select(sa.func.count()).select_from(_WINNERS.subquery())
    return await connection.scalar(count, _where(guild_id, Leaderboard(Ranking.DAY, day))) or 0


async def has_winner(connection: Connection, guild_id: int, day: date) -> bool:
    where = _where(guild_id, Leaderboard(Ranking.DAY, day))
    return await connection.scalar(_A_WINNER, where) is not None


async def left_with_a_plan(connection: Connection, day: date) -> list[int]:
    """The players whose attempt at `day` is still in play, with a way to win it stored."""
    query = sa.select(standings.c.player_id).where(
        *_HERE,
        standings.c.first == UNFINISHED,
        games.c.player_id == standings.c.player_id,
        IS_DAILY,
        games.c.day == day,
        games.c.outcome.is_(None),
        games.c.plan != "",
    )
    return list(await connection.scalars(query, _where(OWN, Leaderboard(Ranking.DAY, day))))


async def _named(
    connection: Connection, where: dict[str, Any], player_ids: list[int]
) -> dict[int, tuple[str, Keys]]:
    rows = await connection.execute(_NAMED, where | {"players": player_ids})
    return {player: (name, Keys(*keys)) for player, name, *keys in rows}


def _where(guild_id: int, leaderboard: Leaderboard) -> dict[str, Any]:
    return {"guild": guild_id, "name": name_of(leaderboard)}
