"""A player's say over their data."""

from __future__ import annotations

import gzip
import json
from dataclasses import dataclass
from functools import partial
from typing import Any

from bot.domain.days import DAY
from bot.domain.records import Player
from bot.services import secrecy
from bot.services.app import App
from bot.services.social import live_cards, servers
from bot.services.together import lobbies
from bot.storage import challenges, channels, games, players, races, table_sessions, tombstones

_LARGEST_UPLOAD = 8_000_000
_RACES_KEPT = 7 * DAY.total_seconds()
_IDLE_CHANNELS_KEPT = 180 * DAY.total_seconds()


@dataclass(frozen=True, slots=True)
class Held:
    player: Player | None
    is_invited: bool
    """Whether an open challenge's card names them, which it can do to somebody who never played."""

    @property
    def anything(self) -> bool:
        return self.player is not None or self.is_invited


async def held(app: App, user_id: int) -> Held:
    """Asking what is stored stores nothing."""
    async with app.db.read() as connection:
        player = await players.get(connection, user_id)
        return Held(player, bool(await challenges.naming(connection, user_id)))


async def export(app: App, player_id: int) -> tuple[str, bytes]:
    """A file name, and everything stored, less the cards of deals that are still in play."""
    async with app.db.read() as connection:
        tables = await players.export(connection, player_id)
        invitations = await challenges.naming(connection, player_id)
    tables["invitations"] = [
        {"guild_id": each.guild_id, "closes_at": each.closes_at} for each in invitations
    ]
    return await app.heavy_work(player_id, partial(_pack, tables, app.clock()))


async def delete(app: App, player_id: int) -> None:
    """Deleting gives no second attempt at an open deal, and undoes no admin's removal."""
    async with app.db.transaction() as connection:
        await players.lock_if_stored(connection, player_id)  # So that no attempt begins meanwhile.
        await lobbies.withdraw(connection, player_id, app.clock())
        await live_cards.note_player_changed(connection, player_id)
        for number, closes_at in await games.open_secrets(connection, player_id, app.clock()):
            await tombstones.leave(connection, player_id, number, until=closes_at)
        for guild_id in await players.removed_from(connection, player_id):
            await tombstones.leave(connection, player_id, guild_id)
        await challenges.forget_invited(connection, player_id)
        await players.delete(connection, player_id)
    await app.db.tidy()


async def forget_expired(app: App) -> None:
    """Delete what was kept only until something closed, or had lain unused for long enough."""
    async with app.db.write() as connection:
        await tombstones.sweep(connection, app.clock())
        await challenges.forget_closed_invitations(connection, app.clock())
        await table_sessions.sweep(connection, app.clock())
        await races.delete_closed_by(connection, app.clock() - _RACES_KEPT)
        await channels.delete_unused_since(connection, app.clock() - _IDLE_CHANNELS_KEPT)
    await servers.forget_left(app)


def _pack(tables: dict[str, list[dict[str, Any]]], now: float) -> tuple[str, bytes]:
    tables["games"] = [secrecy.for_export(game, now) for game in tables["games"]]
    for challenge in tables["challenges"]:
        del challenge["number"], challenge["invited_id"]  # The second is somebody else's.
    for session in tables["table_sessions"]:
        del session["digest"]
    data = json.dumps(tables, indent=1, default=str, ensure_ascii=False).encode()
    if len(data) > _LARGEST_UPLOAD:
        return "klondike.json.gz", gzip.compress(data)
    return "klondike.json", data
