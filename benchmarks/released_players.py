"""Run with the first release's code on `PYTHONPATH`: it writes a database for `upgrade.py`.

python released_players.py FILE

Twenty players in three servers play for ten days, through that release's own services: dailies,
Standard and Vegas games and challenges, won, resigned and left open, half of them with undos.
"""

import asyncio
import random
import sys
import time
from dataclasses import replace

from bot.model import Daily, Options, Visitor
from bot.services.days import day_of

from bot.services import challenges, daily, dealing, play, seats
from bot.services.app import App
from bot.storage import dailies
from bot.storage.database import Database
from engine import Rules
from engine.game import Game
from engine.moves import parse_line
from engine.rules import Difficulty
from tests.known import WINS

PLAYERS, DAYS, GAMES_A_DAY = 20, 10, 5
rng = random.Random(1)


class Clock:
    def __init__(self) -> None:
        self.now = (time.time() // 86_400 - DAYS + 1) * 86_400

    def __call__(self) -> float:
        self.now += 0.01
        return self.now


async def play_out(app: App, player, game, known, *, may_stay_open: bool):
    line, player = parse_line(known["moves"]), replace(player, autoplay=False)
    stop = rng.randrange(5, 60)
    app.clock.now += rng.uniform(5, 100)
    game = await play.move(app, player, game, lambda _: line[:stop])
    if rng.random() < 0.5:
        game = await play.move(app, player, game, lambda _: line[stop : stop + 3])
        game = await play.step(app, game, Game.undo)
    game = replace(game, helped=rng.random() < 0.2)
    if rng.random() < 0.6:
        return await play.move(app, player, game, lambda _: line[stop:])
    return game if may_stay_open else await play.resign(app, game)


async def casual(app: App, player, known, *, may_stay_open: bool):
    rules = Rules(int(known["draw"]), 0, rng.choice(["standard", "vegas"]))
    dealing.Pick = lambda _number, pick=PICK: pick(int(known["deal"]))  # A deal with a known win.
    game, *_ = await dealing.new_game(app, player, Options(rules, winnable=False))
    return await play_out(app, player, game, known, may_stay_open=may_stay_open)


async def write(file: str) -> None:
    app = App(Database(f"sqlite:///{file}"), clock=Clock(), rng=random.Random(2))
    await app.db.open()
    people = [Visitor(n, f"player{n}", 100 + n % 3, f"nick{n}") for n in range(1, PLAYERS + 1)]
    for_dailies, others = WINS[::2], WINS[1::2]
    for number, known in enumerate(for_dailies[:DAYS], 1):
        day, line = day_of(app.clock()), parse_line(known["moves"])
        async with app.db.write() as connection:
            deal = Daily(day, int(known["deal"]), int(known["draw"]), Difficulty.EASY, line)
            await dailies.offer(connection, deal)
        for person in people:
            player = await seats.player_of(app, person)
            game = await daily.enter(app, player, day)
            await play_out(app, player, game, known, may_stay_open=True)
            for left in reversed(range(GAMES_A_DAY - 1)):
                is_last = number == DAYS and not left
                await casual(app, player, rng.choice(others[1:]), may_stay_open=is_last)
        if number == 1:
            player = await seats.player_of(app, people[0])
            first = await casual(app, player, others[0], may_stay_open=False)
            challenge = await challenges.create(app, first, 100)
            for person in people[1:6]:
                player = await seats.player_of(app, person)
                game = await challenges.enter(app, player, challenge.id, None)
                await play_out(app, player, game, others[0], may_stay_open=False)
        app.clock.now = (app.clock.now // 86_400 + 1) * 86_400
    await app.close()


PICK = dealing.Pick
asyncio.run(write(sys.argv[1]))
