"""The wait for a winnable deal beside an unproved one, and a year of dailies for the referee.

python -m benchmarks.deals [--days 365]
"""

import argparse
import asyncio
import time
from datetime import date, timedelta
from statistics import median

from benchmarks.apps import fresh_app
from bot.domain.records import Options, Visitor
from bot.services import daily_deals, dealing, visitors
from bot.services.app import App
from engine import Rules
from engine.rules import Difficulty
from tests import referee

_DEALS = 40


async def time_deals(app: App, name: str, options: Options) -> None:
    player, waits = await visitors.enrol(app, Visitor(1, "player")), []
    for _ in range(_DEALS):
        started = time.perf_counter()
        await dealing.new_game(app, player, options)
        waits.append(1000 * (time.perf_counter() - started))
    print(f"{options.rules}, {name}: median {median(waits):.0f} ms, max {max(waits):.0f} ms")


async def main(days: int) -> None:
    async with fresh_app() as app:
        await time_deals(app, "any deal", Options(winnable=False))
        for rules in (Rules(1), Rules(3), Rules(1, 1), Rules(3, 3), Rules(3, 1)):
            await time_deals(app, "winnable", Options(rules))
            await time_deals(app, "hard", Options(rules, difficulty=Difficulty.HARD))
        won, pars, started = 0, [], time.perf_counter()
        for offset in range(days):
            made = await daily_deals.deal_for(app, date(2027, 1, 1) + timedelta(offset))
            line = [str(move) for move in made.line]
            won += referee.replay(referee.deal(made.number), made.draw, 0, line).won
            pars.append(made.par)
        each = (time.perf_counter() - started) / days
        print(f"Dailies: {won} of {days} won by the referee, median par {median(pars)}")
        print(f"A daily takes {each:.2f} s to make")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--days", type=int, default=365)
    asyncio.run(main(parser.parse_args().days))
