"""Storing what an action did to a game, with whatever that does to stats and leaderboards."""

from __future__ import annotations

from dataclasses import replace

from bot.domain.errors import StorageError
from bot.domain.game_record import GameRecord
from bot.domain.records import Kind
from bot.services.app import App
from bot.services.game import endings
from bot.services.game.change import Change
from bot.services.social import challenge_places, leaderboards
from bot.storage import games, players
from bot.storage.faults import DISCONNECTED
from engine.errors import code_of


async def save(app: App, before: GameRecord, change: Change) -> GameRecord:
    """The game as it is now stored. Raises `Conflict` if another request changed it first."""
    record, now = change.record, app.clock()
    if record == before and not change.resigned:
        return before
    if record.game != before.game or change.resigned:
        record = replace(record, seconds=record.clock(now), acted_at=max(now, record.acted_at))
    ends = record.board.won or change.resigned
    try:
        return await (_end(app, record, now) if ends else _move(app, before, record))
    except StorageError as error:
        if code_of(error) in DISCONNECTED and (saved := await _read_back(app, record, ended=ends)):
            return saved
        raise


async def _end(app: App, record: GameRecord, now: float) -> GameRecord:
    async with app.db.transaction("endings") as connection:
        await players.lock(connection, record.player_id)
        return await endings.finish(connection, record, now)


async def _move(app: App, before: GameRecord, record: GameRecord) -> GameRecord:
    if record.kind.ranked and record.board.cards_home != before.board.cards_home:
        async with app.db.transaction("moves") as connection:
            await players.lock(connection, record.player_id)
            if record.kind is Kind.DAILY:
                await leaderboards.post_attempt(connection, record)
            await challenge_places.post_attempt(connection, record)
            return await games.save(connection, record)
    async with app.db.write() as connection:
        return await games.save(connection, record)


async def _read_back(app: App, sent: GameRecord, *, ended: bool) -> GameRecord | None:
    """The stored game, if `sent` was saved and only the database's answer was lost."""
    async with app.db.read() as connection:
        stored = await games.get_once_settled(connection, sent.id)
    if stored is None or stored.revision != sent.revision + 1:
        return None
    # The next revision could also be another request's, made while ours failed.
    is_ours = (stored.game, stored.helped, bool(stored.outcome)) == (sent.game, sent.helped, ended)
    return stored if is_ours else None
