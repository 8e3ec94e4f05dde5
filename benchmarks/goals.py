"""The coach at the goals other than the win: dollars, moves, and the daily's par.

    python -m benchmarks.goals dollars [--deals 4000] [--first N] [--draw 3 1]
    python -m benchmarks.goals moves [--deals 1000] [--first N] [--draw 1]
    python -m benchmarks.goals par [--deals 100]

The referee, which shares no code with the engine, replays every game of the coach's.
"""

import argparse
import asyncio
import math
import os
import random
import subprocess
import sys
import time
from collections.abc import Callable, Iterable
from datetime import date, timedelta
from statistics import mean, median, stdev

from benchmarks.apps import fresh_app
from benchmarks.plain_player import play_plainly
from benchmarks.released import released_source
from bot.domain.records import Daily
from bot.runtime.searching import Searcher
from bot.services.app import App
from bot.services.social import daily_deals
from engine import Board, Deal, Rules, Scoring
from engine.coach import play, warm_up
from engine.play.goals import Goal
from engine.rules import DRAWS
from tests import referee
from tests.bot.chat.guest import Guest
from tests.sensible import Sensible

_VERSION_2_0 = "62ed116"
_ITS_GAMES = """
import sys
from engine import Board, Deal, Rules
from engine.coach import play
draw, passes, first, end = map(int, sys.argv[1:])
for number in range(first, end):
    print(*play(Board.deal(Deal.numbered(number), Rules(draw, passes))).moves)
"""
_CASINO_PASSES = {3: 3, 1: 1}
_MONDAY = date(2027, 1, 4)
_RANDOM_TRIES = 3
_MOST_TAPS = 400

Choose = Callable[[Guest], str | None]


def replayed(number: int, rules: Rules, moves: Iterable[object] = ()) -> referee.Table:
    return referee.replay(referee.deal(number), rules.draw, rules.passes, list(map(str, moves)))


def finished_plainly(number: int, rules: Rules, moves: Iterable[object] = ()) -> referee.Table:
    table = replayed(number, rules, moves)
    play_plainly(table)
    return table


def in_dollars(results: list[int]) -> str:
    return f"{mean(results):+.2f} ± {1.96 * stdev(results) / math.sqrt(len(results)):.2f}"


def dollars(draw: int, numbers: range) -> None:
    """Beside the coach of version 2.0, which plays for the win, with the plain player finishing."""
    rules, started = Rules(draw, _CASINO_PASSES[draw], Scoring.VEGAS), time.process_time()
    games = [play(Board.deal(Deal.numbered(n), rules), Goal.DOLLARS) for n in numbers]
    seconds = (time.process_time() - started) / len(games)
    tables = [replayed(n, rules, game.moves) for n, game in zip(numbers, games, strict=True)]
    ours = [table.dollars for table in tables]
    expected = mean(game.forecasts[0].dollars or 0 for game in games)
    print(f"{rules}, {len(ours):,} deals, in dollars a game")
    print(f"  This coach {in_dollars(ours)}, having expected {expected:+.2f}; {seconds:.2f} s")
    for table in tables:
        play_plainly(table)
    left = sum(table.dollars > result for table, result in zip(tables, ours, strict=True))
    print(f"  Games in which the plain player could bank more after it: {left}", flush=True)

    source = released_source(_VERSION_2_0)
    lines = subprocess.check_output(
        [sys.executable, "-c", _ITS_GAMES]
        + [str(each) for each in (draw, rules.passes, numbers.start, numbers.stop)],
        cwd=source,
        env=os.environ | {"PYTHONPATH": str(source)},
        text=True,
    ).splitlines()
    theirs = [
        finished_plainly(number, rules, line.split()).dollars
        for number, line in zip(numbers, lines, strict=True)
    ]
    gains = [now - then for now, then in zip(ours, theirs, strict=True)]
    print(f"  Version 2.0, finished plainly {in_dollars(theirs)}; the gain {in_dollars(gains)}")
    print(f"  The plain player {in_dollars([finished_plainly(n, rules).dollars for n in numbers])}")


def moves(draw: int, numbers: range) -> None:
    """Beside the plain player, and the same coach when it plays for the win."""
    rules, plain = Rules(draw), {}
    for number in numbers:
        table = replayed(number, rules)
        line = play_plainly(table)
        if table.won:
            plain[number] = len(line)
    print(f"{rules}, {len(numbers):,} deals. The plain player wins {len(plain)}")
    for goal in (Goal.MOVES, Goal.WIN):
        lines = {n: play(Board.deal(Deal.numbered(n), rules), goal).moves for n in numbers}
        wins = {n: len(line) for n, line in lines.items() if replayed(n, rules, line).won}
        both = [number for number in wins if number in plain]
        print(
            f"  For {goal}: wins {len(wins)}. On the {len(both)} that both win, a median of "
            f"{median(wins[n] for n in both):g} moves against {median(plain[n] for n in both):g}, "
            f"and a median difference of {median(wins[n] - plain[n] for n in both):+g}",
            flush=True,
        )


def sensibly() -> Choose:
    player = Sensible()
    return lambda guest: player.choose(guest.text, guest.alt, [*guest.buttons], [*guest.menu])


def at_random(dice: random.Random) -> Choose:
    def choose(guest: Guest) -> str | None:
        if "Auto-complete" in guest.buttons:
            return "Auto-complete"
        labels = [each for each in guest.buttons if "→" in each or each == "Next playable"]
        labels = labels or [each for each in guest.buttons if each.startswith(("Draw", "Recycle"))]
        return dice.choice(labels) if labels and "Stuck" not in guest.text else None

    return choose


async def over_par(app: App, daily: Daily, choose: Choose) -> int | None:
    """None if the game is not won."""
    guest = Guest(app, app.new_number() % 10**15)
    await guest.new(daily.number, rules=Rules(daily.draw))
    for _ in range(_MOST_TAPS):
        if (record := await guest.record()).won:
            return record.game.moves - daily.par
        if not (label := choose(guest)):
            break
        await (guest.press if label in guest.buttons else guest.choose)(label)
    return None


async def par(days: int) -> None:
    async with fresh_app() as app:
        app.rng, dice, started = random.Random(1), random.Random(1), time.process_time()
        solver = Searcher(time.perf_counter)
        made = [daily_deals.make(app, _MONDAY + timedelta(day), solver) for day in range(days)]
        print(f"{days} dailies, each made in {(time.process_time() - started) / days:.1f} s of CPU")
        for daily in made:
            if not replayed(daily.number, Rules(daily.draw), daily.line).won:
                raise SystemExit(f"The line of deal {daily.number} does not win.")
        print(f"  Median par {median(daily.par for daily in made):g}")
        for name, tries in (
            ("The sensible player", [(daily, sensibly()) for daily in made]),
            ("Random buttons", [(daily, at_random(dice)) for daily in made * _RANDOM_TRIES]),
        ):
            results = [await over_par(app, *each) for each in tries]
            wins = [over for over in results if over is not None]
            print(
                f"  {name}: won {len(wins)} of {len(tries)}, under par in "
                f"{sum(over < 0 for over in wins)}, and a median of {median(wins):+g} to par"
            )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("part", choices=["dollars", "moves", "par"])
    parser.add_argument("--deals", type=int)
    parser.add_argument("--first", type=int, default=1_000_001, help="the first deal's number")
    parser.add_argument("--draw", type=int, nargs="+", choices=DRAWS)
    options = parser.parse_args()
    warm_up()
    if options.part == "par":
        asyncio.run(par(options.deals or 100))
        return
    parts = {"dollars": (dollars, 4000, [3, 1]), "moves": (moves, 1000, [1])}
    part, deals, draws = parts[options.part]
    for draw in options.draw or draws:
        part(draw, range(options.first, options.first + (options.deals or deals)))


if __name__ == "__main__":
    main()
