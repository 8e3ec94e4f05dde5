"""A player's actions on their game. Each is saved before it returns."""

from __future__ import annotations

import asyncio
from collections.abc import Callable, Sequence
from dataclasses import replace

from bot.domain.errors import Busy, Refusal
from bot.domain.records import GameRecord, Kind, Player
from bot.services import leaderboards, results
from bot.services.app import App
from bot.storage import games, players
from engine import Board, Move, plans
from engine.assists import play_with_autoplay, simple_finish
from engine.game import Game
from engine.plans import Plan

_SECONDS_TO_FINISH = 0.2


async def move(
    app: App, player: Player, record: GameRecord, choose: Callable[[Board], Sequence[Move]]
) -> GameRecord:
    """Make the moves that `choose` finds on the board, as one tap."""

    def apply() -> tuple[Game, Plan]:
        moves = choose(record.board)
        game = (
            play_with_autoplay(record.game, moves) if player.autoplay else record.game.play(moves)
        )
        return game, plans.after_tap(record.plan, game.last_tap, game.board)

    return await _act(app, record, apply)


async def step(app: App, record: GameRecord, way: Callable[[Game], Game]) -> GameRecord:
    """Undo, redo or restart."""
    return await _act(app, record, lambda: (way(record.game), ()))


async def complete(app: App, record: GameRecord) -> GameRecord:
    if hidden := sum(map(len, record.board.down)):
        cards = "1 card is" if hidden == 1 else f"{hidden} cards are"
        raise Refusal(f"Auto-complete needs every column face up, and {cards} still face down.")
    solved = await _solved_finish(app, record.player_id, record.board, shorten=0.1)
    finishes = [line for line in (record.plan, solved) if record.fits(line)]
    if not finishes:
        raise Refusal("I cannot find a way to finish from here, so auto-complete is not on offer.")

    def apply() -> tuple[Game, Plan]:
        # The player gets whichever finish scores more, which is mostly the one that recycles less.
        ends = [record.game.play(finish) for finish in finishes]
        return max(ends, key=lambda end: (end.board.points, -end.moves)), ()

    return await _act(app, record, apply)


async def resign(app: App, record: GameRecord) -> GameRecord:
    check_open(record)
    return await _end(app, _timed(app, record))


def check_open(record: GameRecord) -> None:
    if record.outcome:
        raise Refusal("That game is over. /solitaire play starts another.")


async def store(app: App, before: GameRecord, record: GameRecord) -> GameRecord:
    """Save a change to a game in play, with whatever it does to the boards."""
    if record.board.won:
        return await _end(app, record)
    if record.kind is Kind.DAILY and record.board.cards_home != before.board.cards_home:
        async with app.db.transaction() as connection:
            await players.lock(connection, record.player_id)
            await leaderboards.post_attempt(connection, record)
            return await games.save(connection, record)
    async with app.db.write() as connection:
        return await games.save(connection, record)


async def _act(app: App, record: GameRecord, apply: Callable[[], tuple[Game, Plan]]) -> GameRecord:
    check_open(record)
    timed = _timed(app, record)

    def work() -> tuple[Game, Plan]:
        game, plan = apply()
        return game, plan or simple_finish(game.board)

    game, plan = await asyncio.to_thread(work)
    if not plan and not any(game.board.down) and not game.board.won:
        plan = await _solved_finish(app, record.player_id, game.board)
    return await store(app, record, replace(timed, game=game, plan=plan))


async def _solved_finish(app: App, player_id: int, board: Board, shorten: float = 0.02) -> Plan:
    if not app.solver.ready:
        return ()

    def solve() -> Plan:
        line = app.solver.solve(board, _SECONDS_TO_FINISH, shorten).moves
        return plans.with_late_draws(board, line)

    try:
        return await app.hints.run(player_id, solve)
    except Busy:
        return ()


async def _end(app: App, record: GameRecord) -> GameRecord:
    async with app.db.transaction() as connection:
        await players.lock(connection, record.player_id)
        return await results.finish(connection, record, app.clock())


def _timed(app: App, record: GameRecord) -> GameRecord:
    now = app.clock()
    return replace(record, seconds=record.clock(now), acted_at=max(now, record.acted_at))
