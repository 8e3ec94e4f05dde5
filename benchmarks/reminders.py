"""10,000 reminders fall due in one minute, while 50 players play on.

python -m benchmarks.reminders [--reminders N]

One in ten is a player's first, which takes a second call to open the DM. The baseline is the same
players' presses just before. At the bot's pace, the default takes about twelve minutes.
"""

import argparse
import asyncio
import sqlite3
import sys
import time
from bisect import bisect_left
from collections import Counter
from contextlib import closing
from statistics import median, quantiles

from benchmarks.crowd import paced, seat
from benchmarks.gauges import cpu_seconds, missed, ms, report, running
from bot.domain.records import Player
from bot.storage import players
from tests.process.people import until
from tests.process.running import Bot

_PLAYERS, _SECONDS_A_PRESS = 50, 2
_GLOBAL_LIMIT = 50
"""Calls a second, for all but the answers to interactions."""


def make_due(bot: Bot, count: int) -> None:
    people = [players.to_row(Player(number, "reminded")) for number in range(1, count + 1)]
    columns, hour = list(people[0]), time.gmtime().tm_hour
    with closing(sqlite3.connect(bot.file, 10)) as db, db:
        values = ", ".join(f":{name}" for name in columns)
        db.executemany(f"INSERT INTO players ({', '.join(columns)}) VALUES ({values})", people)
        db.executemany(
            "INSERT INTO reminders (player_id, hour, time_zone, channel_id, unheeded) "
            "VALUES (?, ?, 'UTC', ?, 0)",
            [(number, hour, number if number % 10 else None) for number in range(1, count + 1)],
        )


def spread(times: list[float]) -> str:
    return f"median {ms(median(times))}, p99 {ms(quantiles(times, n=100)[-1])}"


async def measure(count: int) -> None:
    async with running() as bot:
        discord, crowd = bot.discord, await seat(bot, _PLAYERS)
        started = cpu_seconds(bot)
        before = await paced(crowd, _SECONDS_A_PRESS, rounds=15)
        cpu_a_press = (cpu_seconds(bot) - started) / len(before)
        discord.requests = []  # Every one, where it would keep only the latest.
        await asyncio.to_thread(make_due, bot, count)
        await until(lambda: discord.posts)
        during, started, deadline = [], cpu_seconds(bot), time.monotonic() + 120 + count / 5
        while len(discord.posts) < count and time.monotonic() < deadline:
            during += await paced(crowd, _SECONDS_A_PRESS, rounds=3)
        cpu = cpu_seconds(bot) - started - cpu_a_press * len(during)
    calls = [at for at, _, path in discord.requests if "/channels" in path]
    busiest = max(bisect_left(calls, at + 1) - index for index, at in enumerate(calls))
    each = Counter(post.channel_id for post in discord.posts)
    figure = f"{len(discord.posts):,} to {len(each):,} players"
    report("reminders sent", figure, "one each", len(each) == len(discord.posts) == count)
    report("the last came after", f"{calls[-1] - calls[0]:,.0f} s")
    report("most calls in any second", str(busiest), "<= 50", busiest <= _GLOBAL_LIMIT)
    report("CPU for each reminder", f"{ms(cpu / count)}, against {ms(cpu_a_press)} for a press")
    report("a press, before", spread(before))
    is_as_quick = median(during) <= 1.25 * median(before)
    report("a press, meanwhile", spread(during), "median within 25%", is_as_quick)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(prog="python -m benchmarks.reminders")
    parser.add_argument("--reminders", type=int, default=10_000)
    asyncio.run(measure(parser.parse_args().reminders))
    sys.exit(1 if missed else 0)
