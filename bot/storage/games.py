"""Games. A save succeeds only against the revision that was loaded."""

from __future__ import annotations

import logging
import zlib
from collections.abc import Mapping
from dataclasses import replace
from datetime import date
from typing import Any

import sqlalchemy as sa

from bot.domain.errors import Conflict, UnreadableGame
from bot.domain.game_record import GameRecord
from bot.domain.ladder import LevelChange
from bot.domain.records import Kind, Outcome
from bot.storage.database import Connection
from bot.storage.schema import IS_DAILY, games
from engine import Rules
from engine.formats.position_text import format_position, read_piles
from engine.game import Game
from engine.moves import format_line, parse_line
from engine.rules import Difficulty

log = logging.getLogger(__name__)

_UNFINISHED = (
    games.select()
    .where(games.c.player_id == sa.bindparam("player"), games.c.finished_at.is_(None))
    .order_by(games.c.acted_at.desc())
)
_SAVE = games.update().where(
    games.c.id == sa.bindparam("game"), games.c.revision == sa.bindparam("loaded")
)


async def add(connection: Connection, record: GameRecord) -> None:
    await connection.execute(games.insert(), to_row(record))


async def save(connection: Connection, record: GameRecord) -> GameRecord:
    """Store `record` as the next revision, or raise `Conflict`."""
    saved = replace(record, revision=record.revision + 1)
    row = _changing(saved) | {"game": record.id, "loaded": record.revision}
    if saved.outcome:  # Left out until now, so that a move touches no index.
        row |= _ending(saved)
    if (await connection.execute(_SAVE, row)).rowcount != 1:
        raise Conflict
    return saved


async def discard(connection: Connection, record: GameRecord) -> None:
    unchanged = (games.c.id == record.id) & (games.c.revision == record.revision)
    if (await connection.execute(games.delete().where(unchanged))).rowcount != 1:
        raise Conflict


async def keep_secret(connection: Connection, record: GameRecord, until: float) -> None:
    """Of every game on its deal, or only of its own player's if they chose the deal."""
    same_deal = games.c.number == record.number
    if record.kind is not Kind.CASUAL:
        same_deal &= games.c.player_id == record.player_id
    has_its_own_close = games.c.kind.in_([kind for kind in Kind if kind.closes])
    query = games.update().where(same_deal, ~has_its_own_close)
    await connection.execute(query.values(secret_until=until))


async def has_another_on_its_deal(connection: Connection, record: GameRecord) -> bool:
    others = sa.select(games.c.id).where(games.c.number == record.number, games.c.id != record.id)
    return await connection.scalar(others.limit(1)) is not None


async def note_revealed(connection: Connection, record: GameRecord) -> None:
    await connection.execute(games.update().where(games.c.id == record.id).values(revealed=True))


async def on_deal(connection: Connection, player_id: int, number: int) -> list[GameRecord]:
    return await readable(connection, _of(player_id).where(games.c.number == number))


async def get(connection: Connection, game_id: int) -> GameRecord | None:
    return await _one(connection, games.select().where(games.c.id == game_id))


async def revision_of(connection: Connection, game_id: int) -> int | None:
    query = sa.select(games.c.revision).where(games.c.id == game_id)
    revision: int | None = await connection.scalar(query)
    return revision


async def get_once_settled(connection: Connection, game_id: int) -> GameRecord | None:
    """As `get`, but it first waits for any save of the game that is still under way."""
    return await _one(connection, games.select().where(games.c.id == game_id).with_for_update())


async def daily_attempt(connection: Connection, player_id: int, day: date) -> GameRecord | None:
    return await _one(connection, _of(player_id).where(IS_DAILY, games.c.day == day))


async def last_finished(connection: Connection, player_id: int) -> GameRecord | None:
    finished = _of(player_id).where(games.c.finished_at.is_not(None))
    return await _one(connection, finished.order_by(games.c.finished_at.desc()).limit(1))


async def unfinished(connection: Connection, player_id: int) -> list[GameRecord]:
    """Most recently played first."""
    return await readable(connection, _UNFINISHED, {"player": player_id})


async def dailies_played(
    connection: Connection, player_id: int, offset: int, limit: int
) -> list[GameRecord]:
    query = _of(player_id).where(IS_DAILY).order_by(games.c.day.desc())
    return await readable(connection, query.offset(offset).limit(limit))


async def open_secrets(
    connection: Connection, player_id: int, now: float
) -> list[tuple[int, float]]:
    """The number and close of each open daily or challenge that the player has seen."""
    query = sa.select(games.c.number, games.c.secret_until).where(games.c.secret_until > now)
    rows = await connection.execute(query.where(games.c.player_id == player_id))
    return [(number, closes_at) for number, closes_at in rows]


async def recent_wins(connection: Connection, player_id: int, limit: int) -> list[bool]:
    """The latest results that count, oldest first."""
    query = sa.select(games.c.outcome).where(games.c.player_id == player_id, games.c.counted)
    outcomes = await connection.scalars(query.order_by(games.c.finished_at.desc()).limit(limit))
    return [outcome == Outcome.WON for outcome in outcomes][::-1]


async def latest_unhelped(connection: Connection, player_id: int, limit: int) -> list[GameRecord]:
    """Of the games that count, oldest first."""
    query = _of(player_id).where(games.c.counted, ~games.c.helped)
    latest = await readable(connection, query.order_by(games.c.finished_at.desc()).limit(limit))
    return latest[::-1]


def to_row(record: GameRecord) -> dict[str, Any]:
    fixed = {
        "id": record.id,
        "player_id": record.player_id,
        "kind": record.kind,
        "number": record.number,
        "draw": record.rules.draw,
        "passes": record.rules.passes,
        "scoring": record.rules.scoring,
        "proved": record.proved,
        "difficulty": record.difficulty,
        "level": record.level,
        "points_before": record.ladder_points,
        "private": record.private,
        "day": record.day,
        "par": record.par,
        "challenge_id": record.challenge_id,
        "race_id": record.race_id,
        "secret_until": record.secret_until,
        "started_at": record.started_at,
    }
    return fixed | _changing(record) | _ending(record)


def from_row(row: Mapping[Any, Any]) -> GameRecord:
    try:
        if row["checksum"] != _checksum(row["number"], row):
            raise ValueError("the checksum does not match")
        board = read_piles(row["position"], Rules(row["draw"], row["passes"], row["scoring"]))
        return GameRecord(
            id=row["id"],
            player_id=row["player_id"],
            kind=Kind(row["kind"]),
            number=row["number"],
            game=Game(board, row["log"], row["undone"], int(row["undos"]), int(row["recalled"])),
            started_at=float(row["started_at"]),
            acted_at=float(row["acted_at"]),
            seconds=float(row["seconds"]),
            revision=int(row["revision"]),
            plan=parse_line(row["plan"]),
            helped=row["helped"],
            proved=row["proved"],
            difficulty=row["difficulty"] and Difficulty(row["difficulty"]),
            level=row["level"],
            ladder_points=row["points_before"],
            level_change=_level_change(row),
            private=row["private"],
            day=row["day"],
            par=row["par"],
            challenge_id=row["challenge_id"],
            race_id=row["race_id"],
            secret_until=float(row["secret_until"]),
            outcome=row["outcome"] and Outcome(row["outcome"]),
            finished_at=row["finished_at"],
            earned=tuple(row["earned"].split()),
            shown=row["shown"],
            revealed=row["revealed"],
        )
    except (ValueError, TypeError) as error:
        log.warning("Game %s cannot be read, and is left as it is: %s", row["id"], error)
        raise UnreadableGame(row["id"]) from error


def _changing(record: GameRecord) -> dict[str, Any]:
    row: dict[str, Any] = {
        "revision": record.revision,
        "acted_at": record.acted_at,
        "seconds": record.seconds,
        "helped": record.helped,
        "undos": record.game.undos,
        "position": format_position(record.board),
        "plan": format_line(record.plan),
        "log": record.game.log,
        "undone": record.game.undone,
        "recalled": record.game.recalled,
    }
    return row | {"checksum": _checksum(record.number, row)}


def _level_change(row: Mapping[Any, Any]) -> LevelChange | None:
    if row["points_after"] is None:
        return None
    return LevelChange(row["points_before"], row["points_after"], row["first_fall"])


def _ending(record: GameRecord) -> dict[str, Any]:
    change = record.level_change
    return {
        "outcome": record.outcome,
        "finished_at": record.finished_at,
        "counted": record.counted,
        "earned": " ".join(record.earned),
        "shown": record.shown,
        "points_after": change.after if change else None,
        "first_fall": bool(change and change.is_first_fall),
    }


def _checksum(number: int, row: Mapping[Any, Any]) -> int:
    """The log is not replayed on loading, so this is what notices damage to it."""
    text = "\n".join((str(number), row["position"], row["plan"], row["log"], row["undone"]))
    return zlib.crc32(text.encode())


def _of(player_id: int) -> sa.Select[Any]:
    return games.select().where(games.c.player_id == player_id)


async def _one(connection: Connection, query: sa.Select[Any]) -> GameRecord | None:
    row = (await connection.execute(query)).mappings().first()
    return None if row is None else from_row(row)


async def readable(
    connection: Connection, query: sa.Select[Any], keys: Mapping[str, Any] | None = None
) -> list[GameRecord]:
    """One damaged game must not take a whole list with it."""
    found = []
    for row in (await connection.execute(query, keys)).mappings():
        try:
            found.append(from_row(row))
        except UnreadableGame:
            continue
    return found
