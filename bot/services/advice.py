"""Help with a game in play: hints, whether it can still be won, and the way back."""

from __future__ import annotations

import asyncio
import time
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import accumulate

from bot.domain.errors import Busy, Refusal
from bot.domain.records import GameRecord
from bot.services import play
from bot.services.app import App
from engine import Move
from engine.hints import ranked_hints
from engine.plans import Plan, with_late_draws
from engine.review import Finding, TurningPoint, find_turning_point

_HINT_SECONDS = 1.0
"""From the request to the end of the search, with any wait for a thread."""
_SHORTEN_SECONDS = 0.06
_REWIND_SECONDS = 5


@dataclass(frozen=True, slots=True)
class Advice:
    record: GameRecord
    """Its plan, if it has one, wins."""
    lost: bool
    """Proved. With no plan and not lost, nothing is known."""
    moves: list[Move]
    """Best first."""


async def advise(app: App, record: GameRecord) -> Advice:
    """Find a winning line if time allows, and mark the game as helped."""
    play.check_open(record)
    plan, lost = record.plan, False
    if not plan and app.solver.ready:
        with suppress(Busy):  # The ranked hints below need no solver.
            plan, lost = await _search(app, record)
    if plan != record.plan or not record.helped:
        record = await play.store(app, record, replace(record, plan=plan, helped=True))
    ranked = await asyncio.to_thread(ranked_hints, record.board, record.game.brought_down())
    return Advice(record, lost, list(dict.fromkeys([*plan[:1], *ranked])))


async def rewind(app: App, record: GameRecord) -> tuple[GameRecord, TurningPoint]:
    """Go back to before the tap that lost the game, if the solver can tell which did."""
    play.check_open(record)
    if not record.game.log:
        raise Refusal("There is nothing to rewind: this is the deal.")
    await app.solver.wait()

    def search() -> tuple[TurningPoint, int]:
        solve, taps = app.solver.solve, record.game.taps()
        line = record.game.line()
        point = find_turning_point(record.start, line, solve, _REWIND_SECONDS, time.monotonic)
        return point, sum(end > (point.index or 0) for end in accumulate(map(len, taps)))

    point, taps = await app.reviews.run(record.player_id, search)
    helped = replace(record, helped=True)
    if point.finding is not Finding.STILL_WINNABLE and point.proved_lost and point.board:
        return await play.step(app, helped, lambda game: game.back(taps)), point
    return await play.store(app, record, helped), point


async def _search(app: App, record: GameRecord) -> tuple[Plan, bool]:
    deadline = time.monotonic() + _HINT_SECONDS
    # With others waiting, a longer line is better than a longer queue.
    shorten = _SHORTEN_SECONDS / (1 + 2 * len(app.hints))

    def search() -> tuple[Plan, bool]:
        solution = app.solver.solve(record.board, max(deadline - time.monotonic(), 0.01), shorten)
        return with_late_draws(record.board, solution.moves), solution.verdict == "unwinnable"

    return await app.hints.run(record.player_id, search)
