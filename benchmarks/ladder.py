"""The ladder: how hard each level is, how quickly it is dealt, and where players settle on it.

    python -m benchmarks.ladder [--deals 200] [--draw 1 3] [--crowd]

It deals at each level, and has three players play every deal on the referee's rules. The coach has
its full search, and a seed for each deal, none of which had a part in picking it. Simulated careers
then go up the ladder, each game being drawn from that player's results at its level.
"""

import argparse
import asyncio
import random
import time
from collections.abc import Callable, Iterator
from itertools import islice
from statistics import mean, median, quantiles

from benchmarks.apps import fresh_app
from benchmarks.careless_player import play_carelessly
from benchmarks.plain_player import play_plainly
from bot.domain.ladder import Ladder
from bot.domain.records import Options, Tier, Visitor
from bot.runtime.searching import Searcher
from bot.services.app import App
from bot.services.game import dealing, picking
from engine import Rules
from engine.coach import play
from engine.levels import LEVELS
from engine.rules import DRAWS
from tests import referee
from tests.known import dealt

Results = dict[int, float]
"""By level, the share of its deals that one player won."""
_CAREERS, _SETTLING, _LONG_CAREER = 200, 20, 2000
_CROWD = 200
_INSTEAD_OF_LOSING = {
    "loses or deals over": (False, Tier.CLEAN),
    "wins by hints": (True, Tier.HELPED),
    "restarts until it wins": (True, Tier.RETRIED),
}


def wins(player: Callable[[referee.Table], list[str]], number: int, draw: int) -> bool:
    table = referee.Table(referee.deal(number), draw, 0)
    player(table)
    return bool(table.won)


def coach_wins(number: int, draw: int) -> bool:
    moves = play(dealt(number, draw), seed=number).moves
    return bool(referee.replay(referee.deal(number), draw, 0, list(map(str, moves))).won)


def measure_levels(app: App, draw: int, deals: int) -> dict[str, Results]:
    solver = Searcher(time.perf_counter)
    results: dict[str, Results] = {"Careless": {}, "Plain": {}, "Coach": {}}
    print(f"| Draw {draw}: level | {' | '.join(results)} | CPU to deal: median / most |")
    for level in LEVELS:
        app.rng, numbers, times = random.Random(100 * draw + level), [], []
        for _ in range(deals):
            started = time.process_time()
            numbers.append(picking.at_level(app, Rules(draw), level, solver).number)
            times.append(1000 * (time.process_time() - started))
        results["Careless"][level] = mean(wins(play_carelessly, n, draw) for n in numbers)
        results["Plain"][level] = mean(wins(play_plainly, n, draw) for n in numbers)
        results["Coach"][level] = mean(coach_wins(n, draw) for n in numbers)
        shares = " | ".join(f"{each[level]:.1%}" for each in results.values())
        print(f"| {level} | {shares} | {median(times):.0f} / {max(times):.0f} ms |", flush=True)
    return results


def career(results: Results, seed: int, otherwise: tuple[bool, Tier]) -> Iterator[tuple[int, bool]]:
    """After each game: the player's level, and whether they won it cleanly."""
    dice, ladder = random.Random(seed), Ladder(draw=1)
    while True:
        is_clean = dice.random() < results[ladder.level]
        won, tier = (True, Tier.CLEAN) if is_clean else otherwise
        ladder = ladder.after(won=won, tier=tier)
        yield ladder.level, is_clean


def report_careers(name: str, results: Results) -> None:
    honest = _INSTEAD_OF_LOSING["loses or deals over"]
    careers = [list(islice(career(results, n, honest), 2 * _SETTLING)) for n in range(_CAREERS)]
    settled = [games[_SETTLING - 1][0] for games in careers]
    lower, _, upper = quantiles(settled, n=4)
    share = mean(won for games in careers for _, won in games[_SETTLING:])
    print(
        f"{name}: level {mean(settled):.1f} after {_SETTLING} games (quartiles {lower:g} and "
        f"{upper:g}), and then wins {share:.0%}"
    )
    for habit, otherwise in _INSTEAD_OF_LOSING.items():
        long = [list(islice(career(results, n, otherwise), _LONG_CAREER)) for n in range(50)]
        early, late = (mean(games[at][0] for games in long) for at in (_LONG_CAREER // 10, -1))
        best = mean(max(games)[0] for games in long)
        print(
            f"  If it {habit}: level {early:.1f} after {_LONG_CAREER // 10} games, "
            f"{late:.1f} after {_LONG_CAREER}, and {best:.1f} at its best"
        )


async def crowd(app: App) -> None:
    """Beside the same crowd asking for plain shuffles, which need no picking."""

    async def wait_of(player: int, options: Options, level: int | None) -> float:
        started = time.perf_counter()
        found = await dealing.new_game(app, Visitor(player, "player"), options, level=level)
        assert isinstance(found, dealing.DealResult) and found.game.level == level
        return time.perf_counter() - started

    players = range(1, _CROWD + 1)
    for name, asks in (
        ("any deal", [(Options(winnable=False), None) for _ in players]),
        ("every level", [(Options(Rules(DRAWS[n // 10 % 2])), LEVELS[n % 10]) for n in players]),
    ):
        waits = await asyncio.gather(*(wait_of(n, *ask) for n, ask in enumerate(asks, 1)))
        times = f"median {median(waits):.1f} s, last {max(waits):.1f} s"
        print(f"{len(waits)} served with {name}: {times}")


async def main(options: argparse.Namespace) -> None:
    async with fresh_app() as app:
        if options.crowd:
            await crowd(app)
            return
        for draw in options.draw:
            for name, results in measure_levels(app, draw, options.deals).items():
                report_careers(name, results)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--deals", type=int, default=200, help="at each level and draw")
    parser.add_argument("--draw", type=int, nargs="+", choices=DRAWS, default=DRAWS)
    parser.add_argument("--crowd", action="store_true", help="200 players ask at once instead")
    asyncio.run(main(parser.parse_args()))
