"""A bot without Discord, on a clock that tests move."""

import random
from dataclasses import replace
from datetime import UTC, datetime
from functools import cache

from bot.domain.records import Options, Visitor
from bot.services import dealing, play, visitors
from bot.services.app import App
from bot.storage import games
from bot.storage.database import Database
from engine.game import Game
from engine.moves import parse_line
from engine.solver import solve
from tests.known import WINS, dealt

WIN = parse_line(WINS[0]["moves"])
"""Wins deal 1 at draw 1, with 690 points."""


class Clock:
    """Stands at noon on Monday 7 December 2026, but for a tick that keeps events in order."""

    def __init__(self):
        self.set("2026-12-07 12:00")

    def set(self, moment):
        self.now = datetime.fromisoformat(moment).replace(tzinfo=UTC).timestamp()

    def __call__(self):
        self.now += 0.001
        return self.now


async def open_app(url, clock, seed=1):
    app = App(Database(url), clock=clock, rng=random.Random(seed))
    await app.db.open()
    await app.solver.load()
    return app


def visitor(number, guild=100, name=None):
    name = name or f"player{number}"
    return Visitor(number, name, guild, name)


async def deal(app, who, number=None, **options):
    player, old = await visitors.take(app, who)
    give_up = old.id if old and not old.outcome and old.kind in ("casual", "numbered") else None
    return (await dealing.new_game(app, player, Options(**options), number, give_up))[0]


async def make(app, who, moves):
    player, record = await visitors.take(app, who)
    return await play.move(app, replace(player, autoplay=False), record, lambda board: moves)


async def win(app, who):
    board = (await visitors.take(app, who)).record.board
    return await make(app, who, solve(board, seconds=30).moves)


async def set_position(app, record, board):
    async with app.db.write() as connection:
        return await games.save(connection, replace(record, game=Game(board), plan=()))


@cache
def spoiled():
    """A draw-3 deal, a position in it, the moves that lead there, and a move that then loses."""
    for known in (win for win in WINS if win["draw"] == "3"):
        board, line = dealt(known["deal"], 3), parse_line(known["moves"])
        for index, step in enumerate(line):
            for move in board.legal_moves() if index else ():
                if solve(board.play(move), seconds=30).verdict == "unwinnable":
                    return int(known["deal"]), board, line[:index], move
            board = board.play(step)
    raise AssertionError("no known win can be spoiled")
