"""What it costs to refresh a challenge's card, with few attempts and with many, on SQLite.

python -m benchmarks.challenge

The two cards are read in turn, so that both meet the same machine. Times are the process's CPU.
"""

import asyncio
import sys
import time
from statistics import median

from benchmarks.apps import fresh_app
from benchmarks.gauges import missed, ms, report
from bot.domain import actions
from bot.domain.records import Options, Visitor
from bot.services.account import visitors
from bot.services.app import App
from bot.services.game import dealing, play
from bot.services.social import challenge_cards, challenges

ALIKE = 1.2
_READS = 300


async def challenge_with(app: App, attempts: int, guild_id: int) -> int:
    people = [Visitor(guild_id + n, f"player{n}", guild_id, "") for n in range(attempts + 1)]
    await dealing.new_game(app, people[0], Options(winnable=False))
    await play.act(app, people[0], actions.Resign())
    challenge_id = await challenges.create(app, people[0], None, None)
    for person in people[1:]:
        await challenges.enter(app, await visitors.enrol(app, person), challenge_id)
        await play.act(app, person, actions.Resign(confirmed=True))
    return challenge_id


async def measure() -> None:
    async with fresh_app(solver=False) as app:
        cards = {size: await challenge_with(app, size, size * 10**6) for size in (20, 2000)}
        times: dict[int, list[float]] = {size: [] for size in cards}
        for _ in range(_READS):
            for size, challenge_id in cards.items():
                started = time.process_time()
                card = await challenge_cards.read(app, challenge_id)
                times[size].append(time.process_time() - started)
                assert card and card.players == size + 1
    few, many = map(median, times.values())
    report("A card with 20 attempts", ms(few))
    report("A card with 2,000 attempts", ms(many), "alike", many < few * ALIKE)


if __name__ == "__main__":
    asyncio.run(measure())
    sys.exit(1 if missed else 0)
