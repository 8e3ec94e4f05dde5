"""Reading leaderboards and stats among 100,000 players and a million results.

python -m benchmarks.boards [--database URL] [--days N]

The baseline is the same run at a tenth of the size. One server has 1,000 players at both
sizes; another has every player. Each player has won ten dailies in one month, today's among
them, and is on every leaderboard. Fewer `--days` make a quicker run.
"""

import argparse
import asyncio
import random
import sys
import time
from collections.abc import Awaitable, Callable
from dataclasses import replace
from datetime import date, timedelta
from functools import partial
from statistics import median
from typing import Any

from benchmarks.apps import fresh_app
from benchmarks.gauges import missed, ms, report
from bot.chat.account import stats
from bot.chat.request import Request
from bot.chat.scheduled.daily_post import announcement
from bot.chat.social import leaderboard
from bot.domain.days import start_of
from bot.domain.records import Kind, Outcome, Player, Visitor
from bot.domain.standings import Leaderboard, Ranking
from bot.services.app import App
from bot.services.game import dealing
from bot.services.social.leaderboards import PAGE
from bot.storage import games, players, schema
from bot.storage.sort_keys import Keys, name_of
from engine import Rules
from engine.moves import parse_line
from tests.known import WINS

TODAY = date(2026, 12, 25)
SMALL_SERVER, EVERYONE = 1, 2
_TARGET = 0.05


async def add_players(app: App, ids: range, days: list[date]) -> None:
    names = {name_of(Leaderboard(ranking, day)) for ranking in Ranking for day in days}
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
            for number, day in enumerate(days):
                when = {"id": 10 * player + number, "day": day, "finished_at": start_of(day)}
                rows[schema.games].append(result | own | when)
            figures = dict.fromkeys(schema.totals.c.keys(), 10)
            rows[schema.totals].append(figures | own | {"draw": 1, "scoring": "standard"})
            for name in names:
                # Player 1 asks, and comes last, so that all the others are counted ahead.
                keys = Keys(-1, 9000 if player == 1 else rng.randrange(1, 9000), 110, player)
                row = keys._asdict() | own | {"board": name}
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
        times.append(time.perf_counter() - started)
    return median(times)


async def measure(app: App, size: int) -> None:
    if not app.db.is_sqlite:  # What autovacuum would have done by itself, given time.
        async with app.db.write() as connection:
            await connection.exec_driver_sql("VACUUM ANALYZE")
    for members, guild in ((1000, SMALL_SERVER), (size, EVERYONE)):
        print(f"{size:,} players, in a server of {members:,}")
        request = Request(app, Visitor(1, "player", guild, "player"))
        times = {
            (ranking.value, page): await timed(
                partial(leaderboard.show, request, Leaderboard(ranking, TODAY), page)
            )
            for ranking in Ranking
            for page in (0, members // PAGE // 2, members // PAGE - 1)
        }
        slowest = max(times, key=times.__getitem__)
        report("  today's first page", ms(times["day", 0]))
        figure = f"{ms(times[slowest])} ({slowest[0]})"
        report("  slowest first, middle or last page", figure, "< 50 ms", times[slowest] < _TARGET)
        post = partial(announcement, app, guild, TODAY + timedelta(1))
        report("  the daily post", ms(await timed(post)))
    report("  stats, before drawing", ms(await timed(partial(stats.show, request))))


async def main(url: str | None, days: int) -> int:
    async with fresh_app(url, solver=False) as app:
        app.clock = lambda: start_of(TODAY) + 43200
        for ids in (range(1, 10_001), range(10_001, 100_001)):
            await add_players(app, ids, [TODAY - timedelta(back) for back in range(days)])
            await measure(app, ids.stop - 1)
    return 1 if missed else 0


if __name__ == "__main__":
    parser = argparse.ArgumentParser(prog="python -m benchmarks.boards")
    parser.add_argument("--database", metavar="URL", help="an empty one (default: temporary)")
    parser.add_argument("--days", type=int, choices=range(1, 11), default=10)
    args = parser.parse_args()
    sys.exit(asyncio.run(main(args.database, args.days)))
