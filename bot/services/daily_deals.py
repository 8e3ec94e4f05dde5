"""Making each day's deal, and its par."""

from __future__ import annotations

from datetime import date
from functools import partial

from bot.domain.records import Daily
from bot.services import picking
from bot.services.app import App
from bot.storage import dailies
from engine import Board, Deal, Rules
from engine.rules import Difficulty

WEEK = (
    (1, Difficulty.EASY),
    (1, Difficulty.EASY),
    (1, Difficulty.MEDIUM),
    (1, Difficulty.MEDIUM),
    (1, Difficulty.HARD),
    (3, Difficulty.MEDIUM),
    (3, Difficulty.HARD),
)
"""Draw and difficulty, from Monday."""
PAR_SECONDS = 1.0


async def deal_for(app: App, day: date) -> Daily:
    """The day's deal, made now if need be. Of two processes' deals, the first stored stands."""
    if found := await stored(app, day):
        return found
    await app.solver.wait()
    async with app.making_daily:
        if not await stored(app, day):
            made = await app.deals.run(None, partial(make, app, day))
            async with app.db.write() as connection:
                await dailies.offer(connection, made)
    found = await stored(app, day)
    assert found
    return found


async def stored(app: App, day: date) -> Daily | None:
    async with app.db.read() as connection:
        return await dailies.get(connection, day)


def make(app: App, day: date) -> Daily:
    draw, difficulty = WEEK[day.weekday()]
    while True:
        number = picking.pick_winnable(app, Rules(draw), difficulty).number
        board = Board.deal(Deal.numbered(number), Rules(draw))
        line = app.solver.solve(board, 5, PAR_SECONDS).moves
        if board.play_all(line).won:
            return Daily(day, number, draw, difficulty, line)
