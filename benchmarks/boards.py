"""Reading boards and stats among 100,000 players and a million results.

python -m benchmarks.boards [--database URL]

The baseline is the same run at a tenth of the size. One server has 1,000 players at both
sizes; another has every player. Each player has won ten dailies in one month, today's among
them, and is on every board.
"""

import argparse
import asyncio
import random
import time
from collections.abc import Awaitable, Callable
from dataclasses import replace
from datetime import date, timedelta
from functools import partial
from statistics import median
from typing import Any

from benchmarks.apps import fresh_app
from bot.chat.account import stats
from bot.chat.request import Request
from bot.chat.social import leaderboard
from bot.domain.days import start_of
from bot.domain.records import Kind, Outcome, Player, Visitor
from bot.domain.standings import Leaderboard, Ranking
from bot.services import dealing
from bot.services.app import App
from bot.services.leaderboards import PAGE
from bot.storage import games, players, schema
from bot.storage.sort_keys import Keys, name_of
from engine import Rules
from engine.moves import parse_line
from tests.known import WINS

TODAY = date(2026, 12, 25)
SMALL_SERVER, EVERYONE = 1, 2
_DAYS = [TODAY - timedelta(back) for back in range(10)]
_BOARDS = {name_of(Leaderboard(ranking, day)) for ranking in Ranking for day in _DAYS}


async def add_players(app: App, ids: range) -> None:
    record = dealing.fresh(app, 0, Kind.DAILY, 1, Rules())
    game = record.game.play(parse_line(WINS[0]["moves"]))
    result = games.to_row(replace(record, game=game, outcome=Outcome.WON))
    rng = random.Random(ids.start)
    for start in range(ids.start, ids.stop, 1000):
        rows: dict[Any, list[dict[str, Any]]] = {t: [] for t in schema.metadata.sorted_tables}
        for player in range(start, start + 1000):
            own = {"player_id": player}
            rows[schema.players].append(players.to_row(Player(player, "player")))
            guilds = [EVERYONE, SMALL_SERVER] if player <= 1000 else [EVERYONE]
            member = own | {"name": "player", "removed": False}
            rows[schema.members] += [member | {"guild_id": guild} for guild in guilds]
            for number, day in enumerate(_DAYS):
                when = {"id": 10 * player + number, "day": day, "finished_at": start_of(day)}
                rows[schema.games].append(result | own | when)
            figures = dict.fromkeys(schema.totals.c.keys(), 10)
            rows[schema.totals].append(figures | own | {"draw": 1, "scoring": "standard"})
            for board in _BOARDS:
                # Player 1 asks, and comes last, so that all the others are counted ahead.
                keys = Keys(0, 9000 if player == 1 else rng.randrange(1, 9000), 110, player)
                row = keys._asdict() | own | {"board": board}
                rows[schema.standings] += [row | {"guild_id": guild} for guild in (0, *guilds)]
        async with app.db.transaction() as connection:
            for table, batch in rows.items():
                if batch:
                    await connection.execute(table.insert(), batch)


async def timed(read: Callable[[], Awaitable[object]]) -> float:
    times = []
    for _ in range(15):
        started = time.perf_counter()
        await read()
        times.append(1000 * (time.perf_counter() - started))
    return median(times)


async def report(app: App, size: int) -> None:
    if not app.db.is_sqlite:  # What autovacuum would have done by itself, given time.
        async with app.db.write() as connection:
            await connection.exec_driver_sql("VACUUM ANALYZE")
    print(f"{size:,} players, {size * len(_DAYS):,} results (median ms)")
    for members, guild in ((1000, SMALL_SERVER), (size, EVERYONE)):
        request = Request(app, Visitor(1, "player", guild, "player"))
        times = {
            (ranking.value, page): await timed(
                partial(leaderboard.show, request, Leaderboard(ranking, TODAY), page)
            )
            for ranking in Ranking
            for page in (0, members // PAGE // 2, members)
        }
        slowest = max(times, key=times.__getitem__)
        print(
            f"  a server of {members:,}: today's board {times['day', 0]:.1f}, slowest of all "
            f"boards' first, middle and last pages {times[slowest]:.1f} ({slowest[0]})"
        )
    print(f"  stats, picture included: {await timed(partial(stats.show, request)):.1f}")


async def main(url: str | None) -> None:
    async with fresh_app(url, solver=False) as app:
        app.clock = lambda: start_of(TODAY) + 43200
        for ids in (range(1, 10_001), range(10_001, 100_001)):
            await add_players(app, ids)
            await report(app, ids.stop - 1)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--database", metavar="URL", help="an empty one (default: temporary)")
    asyncio.run(main(parser.parse_args().database))
