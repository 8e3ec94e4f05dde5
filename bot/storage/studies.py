"""What the coach found in finished games, kept so that stats work each out only once."""

import json
from collections.abc import Collection, Mapping

from bot.storage.database import Connection, put
from bot.storage.schema import studies
from engine.review.findings import Slip, Study
from engine.review.lessons import Idea


async def of_games(
    connection: Connection, player_id: int, game_ids: Collection[int]
) -> dict[int, Study]:
    query = studies.select().where(
        studies.c.player_id == player_id, studies.c.game_id.in_(game_ids)
    )
    return {
        row.game_id: Study(
            row.accuracy, tuple(Slip(Idea(idea), index) for idea, index in json.loads(row.slips))
        )
        for row in await connection.execute(query)
    }


async def add(connection: Connection, player_id: int, by_game: Mapping[int, Study]) -> None:
    rows = [
        {
            "player_id": player_id,
            "game_id": game_id,
            "accuracy": study.accuracy,
            "slips": json.dumps([(slip.idea, slip.index) for slip in study.slips]),
        }
        for game_id, study in by_game.items()
    ]
    await put(connection, studies, rows)
