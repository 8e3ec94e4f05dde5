"""The real `klondike run` under load, from each gateway event to its uploaded picture.

python -m benchmarks.load [PART ...] [--short] [--postgres URL]

The loopback Discord and the players run in this process, on the same cores as the bot. CPU and
memory are those of all the bot's processes. `--short` runs each part for a third as long or less.
"""

import argparse
import asyncio
import sys
import tempfile
import time
from collections.abc import Coroutine
from io import BytesIO
from statistics import median, quantiles

import psutil
from PIL import Image

from benchmarks.crowd import Player, flat_out, meanwhile, paced, seat, turned_away
from benchmarks.gauges import (
    cpu_seconds,
    megabytes,
    memory_samples,
    missed,
    ms,
    processes,
    report,
    running,
)
from bot.storage.schema import games, players
from tests.process.people import Person
from tests.process.running import Bot

MOST_MEGABYTES = 400
HINTS = 1 / 20
ALIKE = 1.2
"""The most that one figure may exceed another by, and count as the same."""


def report_times(name: str, times: list[float], *, is_baseline: bool = False) -> None:
    p99 = quantiles(times, n=100, method="inclusive")[-1]
    figure = f"median {ms(median(times))}, p99 {ms(p99)}, max {ms(max(times))}"
    if is_baseline:
        report(name, figure)
    else:
        report(name, figure, "p99 < 250 ms, max < 3 s", p99 < 0.25 and max(times) < 3)


def report_peak(name: str, samples: list[float]) -> None:
    peak = max(samples)
    report(name, f"{peak:.0f} MB", f"< {MOST_MEGABYTES} MB", peak < MOST_MEGABYTES)


def pillow_save(crowd: list[Player]) -> float:
    """CPU seconds to save one of the players' boards as an RGBA PNG, by Pillow's defaults."""
    times = []
    for player in crowd:
        picture = Image.open(BytesIO(player.board.files[0][1])).convert("RGBA")
        started = time.process_time()
        picture.save(BytesIO(), "PNG")
        times.append(time.process_time() - started)
    return median(times)


async def timed_round(bot: Bot, crowd: list[Player], presses: int) -> tuple[float, float, float]:
    """Presses a second, and the CPU of a press: in all, and in the process that has the loop."""

    def used() -> tuple[float, float]:
        return cpu_seconds(bot), sum(processes(bot)[0].cpu_times()[:2])

    before, rate = used(), await flat_out(crowd, presses)
    in_all, in_main = ((now - then) / presses for then, now in zip(before, used(), strict=True))
    return rate, in_all, in_main


async def speed(short: bool) -> None:
    """The two releases take turns, so that both meet the same machine."""
    async with running() as ours, running(released=True) as first:
        bots = {"This release": ours, "The first release": first}
        crowds = {name: await seat(bot, 32) for name, bot in bots.items()}
        rounds: dict[str, list[tuple[float, float, float]]] = {name: [] for name in bots}
        saves = []
        for crowd in crowds.values():
            await flat_out(crowd, 300)
        for _ in range(3 if short else 9):
            for name, bot in bots.items():
                rounds[name].append(await timed_round(bot, crowds[name], 1000))
            # The yardstick stays the first release's picture, which is the smaller.
            saves.append(pillow_save(crowds["The first release"]))
        save = median(saves)
        report("Pillow's default save of an RGBA board", ms(save))
        for name, bot in bots.items():
            rate, in_all, in_main = map(median, zip(*rounds[name], strict=True))
            target = (">= 5, aim 6", rate * save >= 5) if bot is ours else ("", True)
            figure = f"{rate:.0f} presses a second, {rate * save:.1f} for each save"
            report(f"{name}, flat out", figure, *target)
            report("  CPU a press", f"{ms(in_all)}, of which {ms(in_main)} in the main process")
            alone = await paced(crowds[name][:1], 0.03, 100 if short else 300)
            report("  one player alone", f"median {ms(median(alone))}")


async def crowd(short: bool) -> None:
    for released in (False, True):
        async with running(released=released, RATE_LIMIT="") as bot:
            everyone = await seat(bot, 200)
            await everyone[0].finish(won=True)
            await everyone[0].person.press(everyone[0].board, "Replay")  # So that all is loaded.
            before = cpu_seconds(bot)
            async with memory_samples(bot) as samples:
                times = await paced(everyone, 2, 10 if short else 30, HINTS)
            name = "  on the first release" if released else "200 players, 1 in 20 a hint"
            report_times(name, times, is_baseline=released)
            report("  CPU a press", ms((cpu_seconds(bot) - before) / len(times)))
            if released:
                report("  peak memory", f"{max(samples):.0f} MB")
            else:
                report_peak("  peak memory", samples)


async def flood(short: bool) -> None:
    rounds = 6 if short else 20
    async with running(RATE_LIMIT="") as bot:
        others = await seat(bot, 20)
        report_times("20 players, 40 presses a second", await paced(others, 0.5, rounds))
        for label in ("Draw", "Hint", "Replay"):
            [flooder] = await seat(bot, 1)
            if label == "Replay":
                await flooder.finish(won=True)
            async with meanwhile([flooder.flood(label, 300)]):
                report_times(f"  beside 300 {label}s a second", await paced(others, 0.5, rounds))


async def reviews(short: bool) -> None:
    async with running() as bot:
        others, reviewers = await seat(bot, 20), await seat(bot, 4, seed=100)
        for number, reviewer in enumerate(reviewers):
            await reviewer.finish(won=number % 2 == 0)
        async with memory_samples(bot) as samples, meanwhile(r.look_back() for r in reviewers):
            times = await paced(others, 0.5, 10 if short else 30)
        report_times("20 players beside reviews, replays", times)
        report_peak("  peak memory", samples)


async def first_start(_short: bool) -> None:
    with tempfile.TemporaryDirectory() as empty:
        started = time.perf_counter()
        async with running(warm=False, NUMBA_CACHE_DIR=empty) as bot:
            report("First start: connected after", f"{time.perf_counter() - started:.1f} s")
            async with memory_samples(bot) as samples:
                new = await Person(bot.discord, 1).slash("solitaire new")
                report("  a winnable deal, answered after", ms(new.answered_in))
                some, times = await seat(bot, 20), []
                while "The solver is ready." not in bot.log:
                    times += await paced(some, 0.5, 4)
            report("  solver ready after", f"{time.perf_counter() - started:.0f} s")
            report_times("  20 players meanwhile", times)
            report("  peak memory, with the compiler", f"{max(samples):.0f} MB")


async def long_game(short: bool) -> None:
    actions = 1500 if short else 4750
    async with running() as bot:
        [early], [late] = await seat(bot, 1), await seat(bot, 1)  # One seed, so one deal.

        async def draw(player: Player) -> float:
            return await player.press(player.board.button("Draw", "Recycle"))

        for _ in range(actions):
            await draw(late)
        pairs = [(await draw(early), await draw(late)) for _ in range(200)]
    first, last = map(median, zip(*pairs, strict=True))
    figure = f"{ms(last)}, against {ms(first)} early on"
    report(f"A press after {actions:,} actions", figure, "alike", last < first * ALIKE)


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


async def stored_games(short: bool) -> None:
    # The bots' own writes wait, and may fail, while the games are being copied.
    async with running(may_fail=True) as small, running(may_fail=True) as large:
        crowds = []
        for bot, count in ((small, 20_000), (large, 200_000)):
            await (await seat(bot, 1))[0].finish(won=True)
            store_games(bot, count)
            crowds.append(await seat(bot, 32))
        size = large.file.stat().st_size / 200_000
        rounds = [[await flat_out(each, 500) for each in crowds] for _ in range(3 if short else 9)]
    few, many = map(median, zip(*rounds, strict=True))
    figure = f"{many:.0f} presses a second, against {few:.0f} with 20,000"
    report("200,000 stored games", figure, "alike", few < many * ALIKE)
    report("  on disk", f"{size:.0f} bytes a won game")


async def soak(short: bool) -> None:
    """Few enough players at a time that no hint is turned away, as there is no pause here."""
    step = 2000 if short else 10_000
    async with running() as bot:
        everyone, sizes, rates = await seat(bot, 200), [], []
        await everyone[0].finish(won=True)
        await everyone[0].person.press(everyone[0].board, "Replay")
        for _ in range(10):
            eights = [everyone[start : start + 8] for start in range(0, 200, 8)]
            rates.append(median([await flat_out(each, step // 25, HINTS) for each in eights]))
            sizes.append(megabytes(bot))
    figure = " ".join(f"{size:.0f}" for size in sizes) + " MB"
    is_flat = sizes[-1] < sizes[1] * 1.05 and max(sizes) < MOST_MEGABYTES
    report(f"Memory at each {step:,} presses", figure, f"flat, < {MOST_MEGABYTES} MB", is_flat)
    report("  presses a second, 1 in 20 a hint", " ".join(f"{rate:.0f}" for rate in rates))


async def postgres(url: str, short: bool) -> None:
    def used(bot: Bot) -> tuple[float, float]:
        servers = [p for p in psutil.process_iter(["name"]) if p.info["name"] == "postgres"]
        return cpu_seconds(bot), sum(sum(server.cpu_times()[:4]) for server in servers)

    for name, settings in (("SQLite", {}), ("PostgreSQL", {"DATABASE_URL": url})):
        async with running(**settings) as bot:
            everyone = await seat(bot, 200)
            before = used(bot)
            times = await paced(everyone, 2, 10 if short else 30, HINTS)
            own, its = ((b - a) / len(times) for a, b in zip(before, used(bot), strict=True))
            report_times(f"200 players on {name}", times)
            report("  CPU a press", f"{ms(own)} in the bot, {ms(its)} in PostgreSQL")
            rate = await flat_out(everyone[:32], 1000 if short else 3000)
            report("  flat out", f"{rate:.0f} presses a second")


PARTS = {
    part.__name__: part
    for part in (speed, crowd, flood, reviews, first_start, long_game, stored_games, soak)
}


def run(part: Coroutine[None, None, None]) -> None:
    asyncio.run(part)
    for answer, count in turned_away.items():
        report("  presses that got no board", f"{count}: {answer[:44]}", "none", met=False)
    turned_away.clear()


def main() -> int:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.load")
    parser.add_argument("parts", nargs="*", metavar="PART", help=f"of {', '.join(PARTS)}")
    parser.add_argument("--short", action="store_true")
    parser.add_argument("--postgres", metavar="URL", help="compare this empty database with SQLite")
    args = parser.parse_args()
    chosen = args.parts or ([] if args.postgres else list(PARTS))
    if unknown := set(chosen) - set(PARTS):
        parser.error(f"no part is called {min(unknown)}")
    for name in chosen:
        run(PARTS[name](args.short))
    if args.postgres:
        run(postgres(args.postgres, args.short))
    return 1 if missed else 0


if __name__ == "__main__":
    sys.exit(main())
