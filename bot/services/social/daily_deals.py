"""Making each day's deal, and its par."""

from __future__ import annotations

from datetime import date
from functools import partial

from bot.domain.days import day_of
from bot.domain.records import Daily
from bot.runtime.searching import Searcher
from bot.runtime.solving import Lane
from bot.services.app import App
from bot.services.game import picking
from bot.services.social import par
from bot.storage import dailies
from engine import Board, Deal, Rules
from engine.levels import band_of

WEEK = ((1, 1), (1, 2), (1, 3), (1, 3), (1, 4), (3, 1), (3, 3))
"""From Monday, the draw and the level."""


async def deal_for(app: App, day: date) -> Daily:
    """The day's deal, made now if need be. Of two processes' deals, the first stored stands."""
    if found := await stored(app, day):
        return found
    async with app.making_daily:
        if not await stored(app, day):
            made = await app.solver.run(Lane.DEALS, None, partial(make, app, day))
            async with app.db.write() as connection:
                await dailies.offer(connection, made)
    found = await stored(app, day)
    assert found
    return found


async def stored(app: App, day: date) -> Daily | None:
    async with app.db.read() as connection:
        return await dailies.get(connection, day)


async def latest_days(app: App, most: int) -> list[date]:
    """Today, and the days before it that had a deal."""
    today = day_of(app.clock())
    async with app.db.read() as connection:
        return [today, *await dailies.latest_days(connection, today, most - 1)]


def make(app: App, day: date, solver: Searcher) -> Daily:
    """A deal at the day's level that the coach also wins when it plays for moves. Blocks."""
    draw, level = WEEK[day.weekday()]
    while True:
        number = picking.at_level(app, Rules(draw), level, solver).number
        if line := par.coachs_best_win(solver, Board.deal(Deal.numbered(number), Rules(draw))):
            return Daily(day, number, draw, band_of(level), line, coached=True, level=level)
