"""A bot without Discord, on a clock that tests move."""

import asyncio
import random
from dataclasses import replace
from datetime import UTC, datetime
from functools import partial
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory

from sqlalchemy import make_url

from bot.domain import actions
from bot.domain.records import Options, Visitor
from bot.runtime.searching import Searcher
from bot.runtime.solving import Solver
from bot.services.account import visitors
from bot.services.app import App
from bot.services.game import dealing, play
from bot.storage import games
from bot.storage.database import Database
from engine.game import Game
from engine.knowledge import shown_by
from engine.moves import COLUMNS, DRAW, parse_line
from engine.solver import solve
from tests.known import WINS, dealt

WIN = parse_line(WINS[0]["moves"])
"""Wins deal 1 at draw 1, with 690 points."""
BLUNDER = parse_line(
    "4D-5 D D 2C-6 D D 3C-5 2D-5 D D D D 7D-2 4S-4 3H-4 8S-3 KS-2 AS-5 "
    "AS-F D D D QD-2 D D 6C-3 5H-3 AD-3 QS-4 KC-1"
)
"""A game of deal 14 at draw 3, whose review asks for a better move."""


class Clock:
    """Stands at noon on Monday 7 December 2026, but for a tick that keeps events in order."""

    def __init__(self):
        self.set("2026-12-07 12:00")

    def set(self, moment):
        self.now = datetime.fromisoformat(moment).replace(tzinfo=UTC).timestamp()

    def __call__(self):
        self.now += 0.001
        return self.now


def quick_solver(effort=0):
    """Its clock ticks each time that it is read, so it answers the same on any machine."""
    return Solver(clock=count(step=0.003).__next__, effort=effort)


def quick_searcher():
    return Searcher(count(step=0.003).__next__, full_effort=0)


async def open_app(url, clock, seed=1, effort=0):
    """`effort` is the share of its usual search that the coach makes."""
    file = Path(make_url(url).database) if url.startswith("sqlite") else None
    if file and not file.exists():
        file.write_bytes(await _empty_database())
    app = App(Database(url), clock=clock, rng=random.Random(seed), solver=quick_solver(effort))
    await app.db.open()
    await app.solver.load()
    return app


_template = bytearray()


async def _empty_database():
    """Copying one is quicker than running the migrations for every test."""
    if not _template:
        with TemporaryDirectory() as folder:
            database = Database(f"sqlite:///{folder}/empty.db")
            await database.open()
            await database.close()
            _template.extend(await asyncio.to_thread(Path(folder, "empty.db").read_bytes))
    return _template


def visitor(number, guild=100, name=None):
    name = name or f"player{number}"
    return Visitor(number, name, guild, name)


async def current(app, who):
    """The player's current game as it is stored, unseen cards and all."""
    return (await visitors.find_with_game(app, who))[1]


async def deal(app, who, number=None, **options):
    dealt = await dealing.new_game(app, who, Options(**options), number)
    if isinstance(dealt, dealing.GameToGiveUp):
        await dealing.new_game(app, who, Options(**options), number, give_up=dealt.game.id)
    return await current(app, who)


async def do(app, who, action):
    """Act on the current game, and return it as it is then stored."""
    result = await play.act(app, who, action)
    assert not (result.refusal or result.question)
    return await current(app, who)


async def take_help(app, who):
    return await do(app, who, actions.Check(confirmed=True))


async def make(app, who, moves):
    """Make exactly `moves`, in as few taps as a player could, and return the game as stored.

    Autoplay is off meanwhile, as it would add moves of its own.
    """
    player, record = await visitors.find_with_game(app, who)
    if player.autoplay:
        await visitors.change(app, who.id, partial(replace, autoplay=False))
    for tap in _taps(record.board, record.game.seen, moves):
        result = await play.act(app, who, actions.Play(tap))
        assert not result.refusal, result.refusal
    if player.autoplay:
        await visitors.change(app, who.id, partial(replace, autoplay=True))
    return await current(app, who)


def _taps(board, seen, moves):
    """`moves`, cut before each that moves or builds on a card which its own tap would show."""
    tap, seen_before_tap = [], seen
    for move in moves:
        cards = [move.card, *board.up[move.to][-1:]] if move.to in COLUMNS else [move.card]
        if move != DRAW and not all(seen_before_tap >> card & 1 for card in cards):
            yield tuple(tap)
            tap, seen_before_tap = [], seen
        tap.append(move)
        board = board.play(move)
        seen |= shown_by(board)
    if tap:
        yield tuple(tap)


async def win(app, who):
    return await make(app, who, solve((await current(app, who)).board, seconds=30).moves)


async def set_position(app, record, board, log=""):
    async with app.db.write() as connection:
        return await games.save(connection, replace(record, game=Game(board, log), plan=()))


def spoiled():
    """A draw-3 deal, a position in it, the moves that lead there, and a move that then loses."""
    known = next(win for win in WINS if (win["deal"], win["draw"]) == ("1", "3"))
    line = parse_line(known["moves"])[:13]
    return 1, dealt(1, 3).play_all(line), line, parse_line("TS-3")[0]
