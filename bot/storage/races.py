"""Races, who is in them, and their games.

A transaction takes a player's lock, then a race's, and only then touches the race's games.
"""

import json
from dataclasses import asdict, fields, replace
from typing import Any

import sqlalchemy as sa

from bot.domain.game_record import GameRecord
from bot.domain.race_card import Runner
from bot.domain.races import Progress, Race, Racer
from bot.domain.records import Outcome
from bot.storage.database import Connection, put
from bot.storage.games import readable
from bot.storage.schema import games, members, players, racers, races
from engine import Rules
from engine.formats.position_text import read_piles

_race = races.c
_ALL = sa.select(*(_race[field.name] for field in fields(Race)))
_GET = _ALL.where(_race.id == sa.bindparam("race"))
_RACERS = (
    racers.select()
    .where(racers.c.race_id == sa.bindparam("race"))
    .order_by(racers.c.joined_at, racers.c.player_id)
)
_RUNNERS = (
    _RACERS.with_only_columns(
        racers.c.player_id,
        *players.c["name", "hidden"],
        members.c.name.label("nick"),
        members.c.removed,
        *games.c[
            "position",
            "outcome",
            "seconds",
            "started_at",
            "acted_at",
            "finished_at",
            "secret_until",
        ],
    )
    .join_from(racers, players)
    .outerjoin(
        members,
        (members.c.player_id == players.c.id) & (members.c.guild_id == sa.bindparam("guild")),
    )
    .outerjoin(games, (games.c.race_id == racers.c.race_id) & (games.c.player_id == players.c.id))
)
_GAMES = games.select().where(games.c.race_id == sa.bindparam("race"))


async def add_unless_one_is_gathering(connection: Connection, race: Race, channel_id: int) -> None:
    has_gathered = (_race.starts_at <= race.opened_at) | (_race.closes_at <= race.opened_at)
    earlier = races.update().where(_race.gathering_in == channel_id, has_gathered)
    await connection.execute(earlier.values(gathering_in=None))
    await put(connection, races, _row(race) | {"gathering_in": channel_id})


async def latest_in(connection: Connection, channel_id: int) -> Race | None:
    return await _first(connection, _ALL.where(_race.gathering_in == channel_id))


async def get(connection: Connection, race_id: int) -> Race | None:
    return await _first(connection, _GET, race=race_id)


async def lock(connection: Connection, race_id: int) -> Race | None:
    return await _first(connection, _GET.with_for_update(), race=race_id)


async def save(connection: Connection, race: Race) -> None:
    await connection.execute(races.update().where(_race.id == race.id), _row(race))


async def open_ids_of(connection: Connection, player_id: int, now: float) -> list[int]:
    """Of the races that the player has joined and that have yet to close, the latest first."""
    query = sa.select(_race.id).join(racers).where(racers.c.player_id == player_id)
    query = query.where(_race.closes_at > now).order_by(racers.c.joined_at.desc())
    return list(await connection.scalars(query))


async def racers_in(connection: Connection, race_id: int) -> list[Racer]:
    """The host comes first."""
    return [Racer(*row) for row in await connection.execute(_RACERS, {"race": race_id})]


async def runners_in(connection: Connection, race: Race) -> list[Runner]:
    """The host comes first. It is one query, as every race's card asks every few seconds."""
    rows = await connection.execute(_RUNNERS, {"race": race.id, "guild": race.guild_id})
    return [_runner(row, race) for row in rows]


async def add_racer(connection: Connection, racer: Racer) -> None:
    await put(connection, racers, asdict(racer))


async def remove_racer(connection: Connection, race_id: int, player_id: int) -> None:
    theirs = (racers.c.race_id == race_id, racers.c.player_id == player_id)
    await connection.execute(racers.delete().where(*theirs))


async def games_in(connection: Connection, race_id: int) -> list[GameRecord]:
    return await readable(connection, _GAMES, {"race": race_id})


async def game_of(connection: Connection, race_id: int, player_id: int) -> GameRecord | None:
    theirs = _GAMES.where(games.c.player_id == player_id)
    return next(iter(await readable(connection, theirs, {"race": race_id})), None)


async def close_games_at(connection: Connection, race_id: int, moment: float) -> None:
    """This also locks them until the transaction ends."""
    query = games.update().where(games.c.race_id == race_id)
    await connection.execute(query.values(secret_until=moment))


async def delete_closed_by(connection: Connection, moment: float) -> None:
    await connection.execute(races.delete().where(_race.closes_at <= moment))


def _runner(row: sa.Row[*tuple[Any, ...]], race: Race) -> Runner:
    name = row.nick if race.guild_id else row.name
    name = None if row.hidden or row.removed else name
    if row.position is None:
        return Runner(row.player_id, name, Progress(), 0)
    progress = Progress.of(read_piles(row.position, Rules(race.draw)))
    is_home = row.outcome == Outcome.WON
    has_resigned = row.outcome is not None and row.finished_at != row.secret_until
    seconds = row.seconds if is_home else row.acted_at - row.started_at
    return Runner(row.player_id, name, progress, seconds, is_home or has_resigned)


def _row(race: Race) -> dict[str, Any]:
    return asdict(race) | {"coach": json.dumps(race.coach), "departed": json.dumps(race.departed)}


async def _first(connection: Connection, query: sa.Select[Any], **keys: int) -> Race | None:
    row = (await connection.execute(query, keys)).mappings().first()
    if row is None:
        return None
    coach = tuple(Progress(*step) for step in json.loads(row["coach"]))
    departed = tuple((Progress(*far), seconds) for far, seconds in json.loads(row["departed"]))
    return replace(Race(**row), coach=coach, departed=departed)
