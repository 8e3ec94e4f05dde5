"""Players, their preferences, and the servers that they play in."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any, NamedTuple

import sqlalchemy as sa

from bot.domain.errors import Conflict
from bot.domain.records import Options, Player, Tip, Visitor
from bot.storage.database import Connection, put
from bot.storage.schema import games, members, metadata, players
from engine import Rules
from engine.rules import Difficulty

_PREFERENCES = (
    *("theme", "four_colour", "left_handed", "seen_stock", "text_board", "language"),
    *("pile_buttons", "autoplay", "auto_turn", "hints_look", "easy_deals", "one_tap", "hidden"),
)
"""The fields of a `Player` that are stored as they are, in columns of the same names."""
_PLAYER_KEYS = players.c.keys()
_GAME_KEYS = games.c.keys()
# The weaker lock, so that a race can end a player's game while they wait for the race's lock.
_LOCK = (
    players.select().where(players.c.id == sa.bindparam("player")).with_for_update(key_share=True)
)
_ARRIVAL = (
    sa.select(members.c.name, players, games)
    .select_from(players)
    .outerjoin(
        members,
        (members.c.player_id == players.c.id) & (members.c.guild_id == sa.bindparam("guild")),
    )
    .outerjoin(
        games,
        games.c.id
        == sa.func.coalesce(sa.bindparam("game", type_=sa.BigInteger), players.c.game_id),
    )
    .where(players.c.id == sa.bindparam("player"))
)
_SET_TIPS_DUE = players.update().where(players.c.id == sa.bindparam("player"))


class Arrival(NamedTuple):
    player: Player
    nick: str | None
    game_row: Mapping[str, Any] | None


async def arrival(connection: Connection, visitor: Visitor, game_id: int | None) -> Arrival | None:
    """All that a press needs, in one query: the player, and the game named or their current one."""
    keys = {"player": visitor.id, "guild": visitor.guild_id, "game": game_id}
    row = (await connection.execute(_ARRIVAL, keys)).first()
    if row is None:
        return None
    split = 1 + len(_PLAYER_KEYS)
    player = _from_row(dict(zip(_PLAYER_KEYS, row[1:split], strict=True)))
    game = dict(zip(_GAME_KEYS, row[split:], strict=True))
    return Arrival(player, row[0], game if game["id"] else None)


async def register(connection: Connection, visitor: Visitor) -> None:
    """Add the player and their membership of this server, or bring their names up to date."""
    await put(connection, players, to_row(Player(visitor.id, visitor.name)), update=["name"])
    if visitor.guild_id:
        row = {"player_id": visitor.id, "guild_id": visitor.guild_id, "name": visitor.nick}
        await put(connection, members, row | {"removed": False}, update=["name"])


async def add(connection: Connection, player: Player) -> None:
    """Unless they are stored already."""
    await put(connection, players, to_row(player))


async def get(connection: Connection, player_id: int) -> Player | None:
    rows = await connection.execute(players.select().where(players.c.id == player_id))
    row = rows.mappings().first()
    return None if row is None else _from_row(row)


async def lock(connection: Connection, player_id: int) -> Player:
    """Every transaction on a player's data starts here, so they run one at a time."""
    if player := await lock_if_stored(connection, player_id):
        return player
    raise Conflict


async def lock_if_stored(connection: Connection, player_id: int) -> Player | None:
    row = (await connection.execute(_LOCK, {"player": player_id})).mappings().first()
    return None if row is None else _from_row(row)


async def set_tips_due(connection: Connection, player_id: int, tips: Tip) -> None:
    await connection.execute(_SET_TIPS_DUE, {"player": player_id, "tips_due": int(tips)})


async def save(connection: Connection, player: Player) -> None:
    await connection.execute(players.update().where(players.c.id == player.id), to_row(player))


async def is_removed(connection: Connection, player_id: int, guild_id: int) -> bool | None:
    """None if the player has never used the bot in that server."""
    query = sa.select(members.c.removed).where(_member(player_id, guild_id))
    removed: bool | None = await connection.scalar(query)
    return removed


async def removed_from(connection: Connection, player_id: int) -> list[int]:
    query = sa.select(members.c.guild_id).where(members.c.player_id == player_id, members.c.removed)
    return list(await connection.scalars(query))


async def set_removed(connection: Connection, player_id: int, guild_id: int, removed: bool) -> None:
    query = members.update().where(_member(player_id, guild_id))
    await connection.execute(query.values(removed=removed))


async def export(connection: Connection, player_id: int) -> dict[str, list[dict[str, Any]]]:
    """Every row that belongs to the player, found from the schema so that none is missed."""
    found = {}
    for table in metadata.sorted_tables:
        owner = players.c.id if table is players else table.c.get("player_id")
        if owner is not None:
            rows = await connection.execute(table.select().where(owner == player_id))
            found[table.name] = [dict(row) for row in rows.mappings()]
    return found


async def delete(connection: Connection, player_id: int) -> None:
    """The foreign keys take all that is theirs with them."""
    await connection.execute(players.delete().where(players.c.id == player_id))


def to_row(player: Player) -> dict[str, Any]:
    options = player.options
    return {
        "id": player.id,
        "name": player.name,
        "game_id": player.game_id,
        "draw": options.rules.draw,
        "passes": options.rules.passes,
        "scoring": options.rules.scoring,
        "winnable": options.winnable,
        "difficulty": options.difficulty,
        "private": options.private,
        "tips_due": int(player.tips_due),
        **{name: getattr(player, name) for name in _PREFERENCES},
    }


def _from_row(row: Mapping[Any, Any]) -> Player:
    rules = Rules(row["draw"], row["passes"], row["scoring"])
    difficulty = row["difficulty"] and Difficulty(row["difficulty"])
    return Player(
        id=row["id"],
        name=row["name"],
        game_id=row["game_id"],
        options=Options(rules, row["winnable"], difficulty, row["private"]),
        tips_due=Tip(row["tips_due"]),
        **{name: row[name] for name in _PREFERENCES},
    )


def _member(player_id: int, guild_id: int) -> sa.ColumnElement[bool]:
    return (members.c.player_id == player_id) & (members.c.guild_id == guild_id)
