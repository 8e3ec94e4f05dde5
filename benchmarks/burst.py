"""1,000 players win the daily at once on SQLite, while a bystander plays on.

python -m benchmarks.burst [--players N] [--short]

`--short` leaves out the first release.
"""

import argparse
import asyncio
import sys

from benchmarks.gauges import cpu_seconds, missed, ms, report, running
from tests.process.burst import all_at_once, one_press_from_winning
from tests.process.loopback import DEADLINE


async def measure(players: int, *, released: bool) -> None:
    async with running(released=released, may_fail=released) as bot:
        seated = await one_press_from_winning(bot, players)
        before = cpu_seconds(bot)
        burst = await all_at_once(bot, seated)
        cpu = cpu_seconds(bot) - before
        [[saved]] = bot.sql("SELECT coalesce(sum(won), 0) FROM totals")
    shown = sum("You won" in win.message.content for win in burst.wins)
    moved = [move for move in burst.moves if move.message is move.pressed]
    first_answer = max(win.answered_in for win in burst.wins)
    slowest_move = max(move.shown_in for move in burst.moves)

    def line(name: str, figure: str, target: str = "", met: bool = True) -> None:
        report(f"  {name}", figure, "" if released else target, released or met)

    print("The first release" if released else "This release")
    line("wins saved, and shown", f"{saved:,} and {shown:,}", "all", saved == shown == players)
    line("slowest first answer", ms(first_answer), "< 3 s", first_answer < DEADLINE)
    line("last answer shown after", ms(max(win.shown_in for win in burst.wins)))
    line("CPU for each win saved", ms(cpu / saved))
    served = len(moved) == len(burst.moves) and slowest_move < DEADLINE
    figure = f"{len(moved)} of {len(burst.moves)} made, slowest {ms(slowest_move)}"
    line("the bystander's moves", figure, "all, < 3 s", served)


def main() -> int:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.burst")
    parser.add_argument("--players", type=int, default=1000)
    parser.add_argument("--short", action="store_true")
    args = parser.parse_args()
    for released in (False,) if args.short else (False, True):
        asyncio.run(measure(args.players, released=released))
    return 1 if missed else 0


if __name__ == "__main__":
    sys.exit(main())
