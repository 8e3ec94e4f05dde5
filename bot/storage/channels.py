"""The channels that have a game of their own, and each person's part in such a game."""

from dataclasses import asdict
from typing import Any

import sqlalchemy as sa

from bot.domain.channels import Channel, Hand, Wish
from bot.storage.database import Connection, put
from bot.storage.schema import channels, hands, players

_GET = channels.select().where(channels.c.player_id == sa.bindparam("channel"))
_HANDS = hands.select().where(hands.c.game_id == sa.bindparam("game"))
_OF_A_MOVE = ("taps", "pressed_at", "moved_at")


async def get(connection: Connection, player_id: int) -> Channel:
    row = (await connection.execute(_GET, {"channel": player_id})).first()
    return Channel(*row) if row else Channel(player_id)


async def save(connection: Connection, channel: Channel) -> None:
    """The caller holds the lock of the channel's player."""
    row = asdict(channel)
    await put(connection, channels, row, update=row)


async def delete_unused_since(connection: Connection, moment: float) -> None:
    await _delete(connection, channels.c.used_at < moment)


async def delete_in_server(connection: Connection, guild_id: int) -> None:
    await _delete(connection, channels.c.guild_id == guild_id)


async def hands_in(connection: Connection, game_id: int) -> list[Hand]:
    return [
        Hand(
            row.player_id,
            row.game_id,
            tuple(map(int, row.taps.split())),
            row.pressed_at,
            row.moved_at,
            row.wish and Wish(row.wish),
            row.wished_at,
        )
        for row in await connection.execute(_HANDS, {"game": game_id})
    ]


async def note_press(connection: Connection, hand: Hand) -> None:
    await put(connection, hands, _row(hand), update=["pressed_at"])


async def note_move(connection: Connection, hand: Hand) -> None:
    await put(connection, hands, _row(hand), update=_OF_A_MOVE)


async def note_wish(connection: Connection, hand: Hand) -> None:
    await put(connection, hands, _row(hand), update=["wish", "wished_at"])


async def clear_taps(connection: Connection, game_id: int) -> None:
    await connection.execute(hands.update().where(hands.c.game_id == game_id).values(taps=""))


def _row(hand: Hand) -> dict[str, Any]:
    return asdict(hand) | {"taps": " ".join(map(str, hand.taps))}


async def _delete(connection: Connection, which: sa.ColumnElement[bool]) -> None:
    """The foreign keys take their games and levels with them."""
    chosen = sa.select(channels.c.player_id).where(which)
    await connection.execute(players.delete().where(players.c.id.in_(chosen)))
