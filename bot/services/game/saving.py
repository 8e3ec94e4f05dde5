"""Storing what an action did to a game, even if the database's answer is lost."""

from __future__ import annotations

from dataclasses import replace

from bot.domain.errors import StorageError
from bot.domain.game_record import GameRecord
from bot.services.app import App
from bot.services.game.access import Access
from bot.services.game.change import Change
from bot.storage import games
from bot.storage.faults import DISCONNECTED
from engine.errors import code_of


async def save(access: Access, change: Change) -> GameRecord:
    """The game as it is now stored. Raises `Conflict` if another request changed it first."""
    app, before, record = access.app, access.record, change.record
    now = app.clock()
    if record == before and not change.resigned:
        return before
    if record.game != before.game or change.resigned:
        record = replace(record, seconds=record.clock(now), acted_at=max(now, record.acted_at))
    ends = record.board.won or change.resigned
    try:
        return await (access.store_end(record, now) if ends else access.store_move(record))
    except StorageError as error:
        if code_of(error) in DISCONNECTED and (saved := await _read_back(app, record, ended=ends)):
            return saved
        raise


async def _read_back(app: App, sent: GameRecord, *, ended: bool) -> GameRecord | None:
    """The stored game, if `sent` was saved and only the database's answer was lost."""
    async with app.db.read() as connection:
        stored = await games.get_once_settled(connection, sent.id)
    if stored is None or stored.revision != sent.revision + 1:
        return None
    # The next revision could also be another request's, made while ours failed.
    is_ours = (stored.game, stored.helped, bool(stored.outcome)) == (sent.game, sent.helped, ended)
    return stored if is_ours else None
