"""Play the fortnight up to the upgrade on the first release, and print every row that it stored.

It runs on that release's code, so it is needed again only if `plan.py` changes:

    PYTHONPATH=CHECKOUT_OF_2f52642 python tests/bot/fortnight/record_release.py \
        > tests/data/release-1-week.json
"""

import asyncio
import json
import tempfile
from dataclasses import replace

import plan
from bot.model import Daily

from bot.services import advice, daily, play, seats, servers
from bot.storage import dailies, schema
from engine.game import Game
from engine.moves import DRAW, parse_line
from engine.rules import Difficulty
from tests.bot.world import Clock, make, open_app, visitor


async def main(directory):
    clock = Clock()
    app = await open_app(f"sqlite:///{directory}/klondike.db", clock)
    async with app.db.write() as connection:
        for day in plan.DAYS[:4]:
            number, draw, line = plan.deal_of(day)
            made = Daily(day, number, draw, Difficulty.EASY, parse_line(" ".join(line)))
            await dailies.offer(connection, made)
    for guild, members in plan.MEMBERS.items():
        await servers.set_channel(app, 1, guild, guild + 1)
        for player in members:
            await seats.player_of(app, visitor(player, guild))
    await seats.change(app, plan.HIDDEN, lambda player: replace(player, hidden=True))
    for clock.now, step, attempt in plan.STEPS:
        if clock.now >= plan.UPGRADE:
            break
        who = visitor(attempt.player, attempt.guild)
        if step == "finish":
            await make(app, who, parse_line(" ".join(attempt.line)))
            continue
        async for _ in servers.claim_posts(app):
            pass
        match = await daily.enter(app, await seats.player_of(app, who), attempt.day)
        if attempt.tier == plan.RETRIED:
            await play.step(app, await make(app, who, [DRAW]), Game.undo)
        elif attempt.tier == plan.HELPED:
            await advice.advise(app, match)
    tables = {}
    async with app.db.read() as connection:
        for table in schema.metadata.sorted_tables:
            rows = (await connection.execute(table.select())).all()
            tables[table.name] = [table.c.keys(), *map(list, rows)]
    await app.close()
    print(json.dumps(tables, default=str, separators=(",", ":")).replace("],[", "],\n["))


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        asyncio.run(main(folder))
