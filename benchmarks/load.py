"""The real `klondike run` under load, from each gateway event to its uploaded picture.

python -m benchmarks.load [PART ...] [--postgres URL]

The loopback Discord and the players run in this process, on the same cores as the bot.
"""

import argparse
import asyncio
import gc
import sys
import tempfile
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from io import BytesIO
from pathlib import Path
from statistics import median, quantiles

from PIL import Image

from benchmarks.crowd import (
    Player,
    cpu_seconds,
    flat_out,
    meanwhile,
    memory_samples,
    paced,
    resident,
    seat,
)
from bot.storage.schema import games, players
from tests.process.loopback import Discord
from tests.process.people import GUILD, Person
from tests.process.running import Bot

MOST_MEGABYTES = 400
ALIKE = 1.2
"""The most that one figure may exceed another by, and count as the same."""

missed: list[str] = []


def report(name: str, figure: str, target: str = "", met: bool = True) -> None:
    verdict = f"{'target' if met else 'MISSED'} {target}" if target else ""
    print(f"{name:<38}{figure:<52}{verdict}".rstrip(), flush=True)
    if not met:
        missed.append(name)


def report_times(name: str, times: list[float]) -> None:
    p99 = quantiles(times, n=100, method="inclusive")[-1]
    figure = f"median {ms(median(times))}, p99 {ms(p99)}, max {ms(max(times))}"
    report(name, figure, "p99 < 250 ms, max < 3 s", p99 < 0.25 and max(times) < 3)


def report_peak(name: str, samples: list[float]) -> None:
    peak = max(samples)
    report(name, f"{peak:.0f} MB", f"< {MOST_MEGABYTES} MB", peak < MOST_MEGABYTES)


def ms(seconds: float) -> str:
    return f"{seconds * 1000:.1f} ms"


@asynccontextmanager
async def running(*, solver: bool = True, **settings: str) -> AsyncIterator[Bot]:
    with tempfile.TemporaryDirectory() as directory:
        async with Discord() as discord:
            discord.gateway.guilds[GUILD] = True
            async with Bot(discord, Path(directory), LOG_LEVEL="DEBUG", **settings) as bot:
                if solver:
                    await bot.logged("The chores are done.")
                yield bot
                assert not discord.refusals and "ERROR" not in bot.log, bot.log


def pillow_save(crowd: list[Player]) -> float:
    """CPU seconds to save one of the players' boards as an RGBA PNG, by Pillow's defaults."""
    times = []
    for player in crowd:
        picture = Image.open(BytesIO(player.board.files[0][1])).convert("RGBA")
        started = time.process_time()
        picture.save(BytesIO(), "PNG")
        times.append(time.process_time() - started)
    return median(times)


async def speed() -> None:
    async with running() as bot:
        crowd = await seat(bot, 32)
        await flat_out(crowd, 500)
        idle = median(await paced(crowd[:1], 0.03, 300))
        report("One player", f"median {ms(idle)}", "< 15 ms", idle < 0.015)
        rounds = [(await flat_out(crowd, 1000), pillow_save(crowd)) for _ in range(5)]
    rate, save = map(median, zip(*rounds, strict=True))
    report("Flat out", f"{rate:.0f} presses a second")
    report("Pillow's save of a board", ms(save))
    report("Presses in that time", f"{rate * save:.1f}", ">= 3, aim 6", rate * save >= 3)


async def crowd() -> None:
    async with running(RATE_LIMIT="") as bot:
        everyone = await seat(bot, 200)
        async with memory_samples(bot) as samples:
            report_times("200 players, 1 in 20 a hint", await paced(everyone, 2, 30, 1 / 20))
        report_peak("  peak memory", samples)


async def flood() -> None:
    async with running(RATE_LIMIT="") as bot:
        others = await seat(bot, 20)
        report_times("20 players, 40 presses a second", await paced(others, 0.5, 20))
        for label in ("Draw", "Hint", "Replay"):
            [flooder] = await seat(bot, 1)
            if label == "Replay":
                await flooder.finish(won=True)
            async with meanwhile([flooder.flood(label, 300)]):
                report_times(f"  beside 300 {label}s a second", await paced(others, 0.5, 20))


async def reviews() -> None:
    async with running() as bot:
        others, reviewers = await seat(bot, 20), await seat(bot, 4, seed=100)
        for number, reviewer in enumerate(reviewers):
            await reviewer.finish(won=number % 2 == 0)
        async with memory_samples(bot) as samples, meanwhile(r.look_back() for r in reviewers):
            report_times("20 players beside reviews, replays", await paced(others, 0.5, 30))
        report_peak("  peak memory", samples)


async def first_start() -> None:
    with tempfile.TemporaryDirectory() as empty:
        started = time.perf_counter()
        async with running(solver=False, NUMBA_CACHE_DIR=empty) as bot:
            report("First start: connected after", f"{time.perf_counter() - started:.1f} s")
            async with memory_samples(bot) as samples:
                new = await Person(bot.discord, 1).slash("solitaire new")
                report("  a winnable deal, answered after", ms(new.answered_in))
                some, times = await seat(bot, 20), []
                while "The solver is ready." not in bot.log:
                    times += await paced(some, 0.5, 4, 1 / 20)
            report("  solver ready after", f"{time.perf_counter() - started:.0f} s")
            report_times("  20 players meanwhile", times)
            report_peak("  peak memory, with the compiler", samples)


async def long_game() -> None:
    async with running() as bot:
        [early], [late] = await seat(bot, 1), await seat(bot, 1)  # One seed, so one deal.

        async def draw(player: Player) -> float:
            return await player.press(player.board.button("Draw", "Recycle"))

        for _ in range(4750):
            await draw(late)
        pairs = [(await draw(early), await draw(late)) for _ in range(200)]
    first, last = map(median, zip(*pairs, strict=True))
    figure = f"{ms(last)}, against {ms(first)} early on"
    report("A press near action 5,000", figure, "alike", last < first * ALIKE)


def store_games(bot: Bot, count: int) -> None:
    """Copy the one finished game `count` times, among new players with twenty each."""
    for table, where, rows, changes in (
        (players, "1", count // 20, {"id": "n"}),
        (games, "outcome = 'won'", count, {"id": "abs(random())", "player_id": "1 + (n - 1) / 20"}),
    ):
        columns = ", ".join(changes.get(column.name, f'"{column.name}"') for column in table.c)
        bot.sql(
            "WITH RECURSIVE numbers(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM numbers LIMIT ?) "
            f"INSERT INTO {table.name} ({', '.join(table.c.keys())}) SELECT {columns} "
            f"FROM numbers, (SELECT * FROM {table.name} WHERE {where} LIMIT 1)",
            rows,
        )
    bot.sql("PRAGMA wal_checkpoint(TRUNCATE)")


async def stored_games() -> None:
    async with running() as small, running() as large:
        crowds = []
        for bot, count in ((small, 20_000), (large, 200_000)):
            await (await seat(bot, 1))[0].finish(won=True)
            store_games(bot, count)
            crowds.append(await seat(bot, 32))
        size = large.file.stat().st_size / 200_000
        rounds = [[await flat_out(each, 500) for each in crowds] for _ in range(7)]
    few, many = map(median, zip(*rounds, strict=True))
    figure = f"{many:.0f} presses a second, against {few:.0f} with 20,000"
    report("200,000 stored games", figure, "alike", few < many * ALIKE)
    report("  on disk", f"{size:.0f} bytes a won game")


async def soak() -> None:
    async with running() as bot:
        everyone, sizes, rates = await seat(bot, 32), [], []
        for _ in range(10):
            rates.append(await flat_out(everyone, 10_000))
            sizes.append(resident(bot))
    figure = " ".join(f"{size:.0f}" for size in sizes) + " MB"
    report("Memory at each 10,000 presses", figure, "flat", sizes[-1] < sizes[1] * 1.05)
    report("  presses a second", " ".join(f"{rate:.0f}" for rate in rates))


async def postgres(url: str) -> None:
    async with running() as sqlite, running(DATABASE_URL=url) as server:
        for name, bot in (("SQLite", sqlite), ("PostgreSQL", server)):
            everyone = await seat(bot, 200)
            before = cpu_seconds(bot)
            times = await paced(everyone, 2, 30, 1 / 20)
            own, its = ((b - a) / len(times) for a, b in zip(before, cpu_seconds(bot), strict=True))
            report_times(f"200 players on {name}", times)
            report("  CPU a press", f"{ms(own)} in the bot, {ms(its)} in PostgreSQL")
            report("  flat out", f"{await flat_out(everyone[:32], 3000):.0f} presses a second")


PARTS = {
    part.__name__: part
    for part in (speed, crowd, flood, reviews, first_start, long_game, stored_games, soak)
}


def main() -> int:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.load")
    parser.add_argument("parts", nargs="*", metavar="PART", help=f"of {', '.join(PARTS)}")
    parser.add_argument("--postgres", metavar="URL", help="compare this empty database with SQLite")
    args = parser.parse_args()
    chosen = args.parts or ([] if args.postgres else list(PARTS))
    if unknown := set(chosen) - set(PARTS):
        parser.error(f"no part is called {min(unknown)}")
    gc.set_threshold(700, 10, 10**9)  # A full collection here would be counted against the bot.
    for name in chosen:
        asyncio.run(PARTS[name]())
        gc.collect()
    if args.postgres:
        asyncio.run(postgres(args.postgres))
    return 1 if missed else 0


if __name__ == "__main__":
    sys.exit(main())
