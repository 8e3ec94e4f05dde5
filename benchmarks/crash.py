"""The real bot on SQLite is killed with `kill -9` under full load, again and again.

python -m benchmarks.crash [--kills N]

After each kill, every board that a player was shown is compared with the stored game. The
baseline is how many saves the kills caught unanswered, which shows that they fell mid-play.
"""

import argparse
import asyncio
import random
import sys

from benchmarks.crowd import flat_out, meanwhile, seat
from benchmarks.gauges import missed, report, running
from tests.process.people import place


async def measure(kills: int) -> None:
    dice, answered, lost, unanswered = random.Random(1), 0, 0, 0
    async with running(warm=False, solver=False) as bot:
        for _ in range(kills):
            players = await seat(bot, 32)
            for player in players:
                player.presses_left = 10**6  # So that each keeps its one game.
            async with meanwhile([flat_out(players, 10**6)]):
                await asyncio.sleep(dice.uniform(0.3, 2))
                await bot.kill()
            await bot.start()
            stored = {row["id"]: row["revision"] for row in bot.sql("SELECT * FROM games")}
            for game, shown in (place(player.board) for player in players):
                answered += shown
                lost += max(shown - stored.get(game, 0), 0)
                unanswered += max(stored.get(game, 0) - shown, 0)
        [[integrity]] = bot.sql("PRAGMA integrity_check")
    report(f"Moves answered before {kills} kills", f"{answered:,}")
    report("  lost", str(lost), "none", lost == 0)
    report("  saved, but not yet answered", str(unanswered))
    report("  SQLite's integrity check", integrity, "ok", integrity == "ok")


def main() -> int:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.crash")
    parser.add_argument("--kills", type=int, default=20)
    asyncio.run(measure(parser.parse_args().kills))
    return 1 if missed else 0


if __name__ == "__main__":
    sys.exit(main())
