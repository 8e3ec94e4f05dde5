"""The bot's deals with limited passes, beside any winnable deal, and its dailies by weekday.

python -m benchmarks.deals [--deals 100] [--weeks 52]

It exits with an error if the referee does not win a daily by its line.
"""

import argparse
import asyncio
import random
import time
from datetime import date, timedelta
from itertools import islice
from statistics import mean, median

from benchmarks.apps import fresh_app
from benchmarks.plain_player import plain_player_wins
from bot.domain.records import Options
from bot.runtime.searching import Searcher
from bot.services.app import App
from bot.services.game import picking
from bot.services.social import daily_deals
from engine import Rules
from engine.rules import Difficulty
from tests import referee
from tests.known import RULE_SETS, dealt

_SOLVER = Searcher(time.perf_counter)
_MONDAY = date(2027, 1, 4)


async def pick(app: App, options: Options, deals: int) -> tuple[list[int], str]:
    """The deals' numbers, and the CPU time of picking one."""
    numbers, times = [], []
    for _ in range(deals):
        started = time.process_time()
        numbers.append((await picking.choose(app, 1, options)).number)
        times.append(1000 * (time.process_time() - started))
    return numbers, f"{median(times):.0f} / {max(times):.0f} ms"


def share_won(numbers: list[int], rules: Rules) -> str:
    return f"{mean(plain_player_wins(number, rules) for number in numbers):.0%}"


async def casual(app: App, deals: int) -> None:
    print("| Rules | Deals | Won: default | Won: any winnable | CPU: default | CPU: hard |")
    for rules in (each for each in RULE_SETS if each.passes):
        default, cpu = await pick(app, Options(rules), deals)
        _, hard_cpu = await pick(app, Options(rules, difficulty=Difficulty.HARD), deals // 5)
        numbers = iter(app.new_number, None)
        winnable = (n for n in numbers if _SOLVER.solve(dealt(n, *_limits(rules)), 0.03).moves)
        shares = share_won(default, rules), share_won(list(islice(winnable, deals)), rules)
        print(f"| {rules} | {deals} | {' | '.join(shares)} | {cpu} | {hard_cpu} |", flush=True)


def dailies(app: App, weeks: int) -> None:
    print("\n| Day | Draw | Won by the plain player | Median par | CPU to make |")
    for weekday in range(7):
        day, started = _MONDAY + timedelta(weekday), time.process_time()
        made = [daily_deals.make(app, day, _SOLVER) for _ in range(weeks)]
        seconds, draw = (time.process_time() - started) / weeks, made[0].draw
        for daily in made:
            if not referee.replay(referee.deal(daily.number), draw, 0, [*map(str, daily.line)]).won:
                raise SystemExit(f"The line of deal {daily.number} does not win.")
        won = share_won([daily.number for daily in made], Rules(draw))
        par = median(daily.par for daily in made)
        print(f"| {day:%A} | {draw} | {won} | {par:g} | {seconds:.1f} s |", flush=True)


def _limits(rules: Rules) -> tuple[int, int]:
    return rules.draw, rules.passes


async def main(deals: int, weeks: int) -> None:
    async with fresh_app() as app:
        app.rng = random.Random(1)
        if deals:
            await casual(app, deals)
        if weeks:
            dailies(app, weeks)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--deals", type=int, default=100, help="for each rule set; 0 for none")
    parser.add_argument("--weeks", type=int, default=52, help="of dailies; 0 for none")
    arguments = parser.parse_args()
    asyncio.run(main(arguments.deals, arguments.weeks))
