"""Many races at once, and a crowd at one board, on the real `klondike run`.

python -m benchmarks.together [--only races|board] [--gap SECONDS] [--short]

The loopback Discord answers with a 429 any edit past its limits. It and the players run in this
process, on the same cores as the bot.
"""

import argparse
import asyncio
import random
import re
import sqlite3
import sys
import time
from collections import Counter
from contextlib import closing
from statistics import median

from benchmarks.crowd import Player, paced, seat, turned_away
from benchmarks.gauges import memory_samples, missed, ms, report, running
from benchmarks.load import HINTS, pillow_save, report_peak, report_times
from bot.domain.races import Progress
from bot.storage import games
from tests.process.crowded_board import play_out
from tests.process.payloads import Message
from tests.process.people import Person, card_and_aside, place, until
from tests.process.running import Bot

RACES, RACERS, OTHERS, CROWD = 50, 10, 200, 30
SECONDS_BETWEEN_RACES = 2
_ROW = re.compile(r"player(\d+)\n-# .*?(\d+) of 52 home · (\d+) face down")


class Stopwatch:
    """From the answer to a press that changed a racer's figures, until their card shows it."""

    def __init__(self) -> None:
        self.lags: list[float] = []
        self.waiting: dict[int, list[tuple[float, tuple[int, int]]]] = {}
        self._on_card: dict[int, tuple[int, int]] = {}

    def pressed(self, player_id: int, progress: tuple[int, int]) -> None:
        waiting = self.waiting.setdefault(player_id, [])
        if progress != (waiting[-1][1] if waiting else self._on_card.get(player_id, (0, 21))):
            waiting.append((time.perf_counter(), progress))

    def edited(self, message: Message) -> None:
        for player_id, home, face_down in (map(int, row) for row in _ROW.findall(message.content)):
            self._on_card[player_id] = shown = home, face_down
            waiting = self.waiting.get(player_id, [])
            while any(progress == shown for _, progress in waiting):
                self.lags.append(time.perf_counter() - waiting.pop(0)[0])


async def start_race(bot: Bot, room: int) -> tuple[list[Player], float]:
    """Its racers, and the seconds from the first of their boards to the last."""
    people = [Person(bot.discord, bot.discord.new_id(), room=room) for _ in range(RACERS)]
    card, *boards = await card_and_aside(await people[0].slash("solitaire race"))
    for person in people[1:]:
        boards.append((await card_and_aside(await person.press(card, "Join")))[1])
    await people[0].press(card, "Start now")

    async def dealt(person: Person, board: Message) -> tuple[Player, float]:
        await asyncio.sleep(4.5)
        await until(lambda: board.files)
        racer = Player(person, random.Random(person.id))
        racer.board, racer.presses_left = board, 10**6
        return racer, time.perf_counter()

    racers, times = zip(*await asyncio.gather(*map(dealt, people, boards)), strict=True)
    return list(racers), max(times) - min(times)


async def races(gap: float, short: bool) -> None:
    """The races start one after another, and then all run together. Everything is timed."""
    starting, steady = RACES * SECONDS_BETWEEN_RACES + 10, 40 if short else 120
    async with running(RATE_LIMIT="") as bot:
        everyone, watch = await seat(bot, OTHERS + RACES * RACERS), Stopwatch()
        others = everyone[:OTHERS]
        as_many = await asyncio.gather(
            paced(others, gap, 4, HINTS), paced(everyone[OTHERS:], gap, 4)
        )
        report_times("200 players beside 500 others", as_many[0], is_baseline=True)
        report("  Pillow's default save of a board", ms(pillow_save(others[:30])))
        bot.discord.on_edit, spreads, racers_times = watch.edited, [], []
        until_then = time.perf_counter() + starting + steady

        async def play(racer: Player, stored: sqlite3.Connection) -> None:
            """By the clock, as in `paced`. Counted from each answer, presses would bunch up."""
            due = time.perf_counter() + racer.rng.uniform(0, gap)
            while due < until_then:
                await asyncio.sleep(due - time.perf_counter())
                racers_times.append(await racer.step())
                row = stored.execute("SELECT * FROM games WHERE id = ?", place(racer.board)[:1])
                watch.pressed(racer.person.id, Progress.of(games.from_row(row.fetchone()).board))
                due += gap

        async def race(number: int, stored: sqlite3.Connection) -> None:
            await asyncio.sleep(number * SECONDS_BETWEEN_RACES)
            racers, spread = await start_race(bot, room=1000 + number)
            spreads.append(spread)
            await asyncio.gather(*(play(racer, stored) for racer in racers))

        async def play_beside() -> list[list[float]]:
            return [
                await paced(others, gap, round(each / gap), HINTS) for each in (starting, steady)
            ]

        with closing(sqlite3.connect(bot.file, isolation_level=None)) as stored:
            stored.row_factory = sqlite3.Row
            async with memory_samples(bot) as samples:
                racing = (race(number, stored) for number in range(RACES))
                (at_first, later), *_ = await asyncio.gather(play_beside(), *racing)
        await asyncio.sleep(5)
    report_times("  while a race starts every 2 s", at_first)
    report_times("  beside 50 races of 10", later)
    report_times("  the racers", racers_times, is_baseline=True)
    unshown, worst = sum(map(len, watch.waiting.values())), max(watch.lags)
    figure = f"median {median(watch.lags):.1f} s, max {worst:.1f} s, {unshown} never shown"
    report("  a card is behind by", figure, "<= 5 s", worst <= 5 and not unshown)
    report(
        "  a race's boards arrive within", f"median {ms(median(spreads))}, max {ms(max(spreads))}"
    )
    limited = Counter(message.id for message in bot.discord.rate_limited)
    repeats = limited.total() - len(limited)
    report("  429s", f"{limited.total()}, of which {repeats} repeats", "no repeat", not repeats)
    report("  presses that got no board", str(turned_away.total()), "none", not turned_away)
    report_peak("  peak memory", samples)


async def one_board(short: bool) -> None:
    async with running() as bot:
        for size in (1, CROWD):
            crowd = [Person(bot.discord, bot.discord.new_id(), room=size) for _ in range(size)]
            times = []
            for _ in range(1 if short else 3):
                board = (await crowd[0].slash("solitaire together")).message
                times += [
                    each.shown_in for turn in await play_out(bot, crowd, board) for each in turn
                ]
            figure = f"median {ms(median(times))}, max {ms(max(times))} of {len(times):,} presses"
            target = ("max < 3 s", max(times) < 3) if size > 1 else ()
            report(f"{size} at one board, whole games", figure, *target)


def main() -> int:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.together")
    parser.add_argument("--short", action="store_true")
    parser.add_argument("--gap", type=float, default=8, help="seconds between one person's presses")
    parser.add_argument("--only", choices=["races", "board"])
    args = parser.parse_args()
    if args.only != "board":
        asyncio.run(races(args.gap, args.short))
    if args.only != "races":
        asyncio.run(one_board(args.short))
    return 1 if missed else 0


if __name__ == "__main__":
    sys.exit(main())
