"""A player's actions on their game. Each is saved before it returns."""

from __future__ import annotations

import asyncio
from collections.abc import Callable, Sequence
from dataclasses import replace

from bot.errors import Busy, Refusal
from bot.model import Kind, Match, Player
from bot.services import boards, results
from bot.services.app import App
from bot.storage import games, players
from engine import Board, Move, plans
from engine.assists import play_with_autoplay, simple_finish
from engine.game import Game
from engine.plans import Plan

_SECONDS_TO_FINISH = 0.2


async def move(
    app: App, player: Player, match: Match, choose: Callable[[Board], Sequence[Move]]
) -> Match:
    """Make the moves that `choose` finds on the board, as one tap."""

    def apply() -> tuple[Game, Plan]:
        moves = choose(match.board)
        game = play_with_autoplay(match.game, moves) if player.autoplay else match.game.play(moves)
        return game, plans.after_tap(match.plan, game.last_tap, game.board)

    return await _act(app, match, apply)


async def step(app: App, match: Match, way: Callable[[Game], Game]) -> Match:
    """Undo, redo or restart."""
    return await _act(app, match, lambda: (way(match.game), ()))


async def complete(app: App, match: Match) -> Match:
    if hidden := sum(map(len, match.board.down)):
        cards = "1 card is" if hidden == 1 else f"{hidden} cards are"
        raise Refusal(f"Auto-complete needs every column face up, and {cards} still face down.")
    solved = await _solved_finish(app, match.player_id, match.board, shorten=0.1)
    finishes = [line for line in (match.plan, solved) if match.fits(line)]
    if not finishes:
        raise Refusal("I cannot find a way to finish from here, so auto-complete is not on offer.")

    def apply() -> tuple[Game, Plan]:
        # The player gets whichever finish scores more, which is mostly the one that recycles less.
        ends = [match.game.play(finish) for finish in finishes]
        return max(ends, key=lambda end: (end.board.points, -end.moves)), ()

    return await _act(app, match, apply)


async def resign(app: App, match: Match) -> Match:
    check_open(match)
    return await _end(app, _timed(app, match))


def check_open(match: Match) -> None:
    if match.outcome:
        raise Refusal("That game is over. /solitaire play starts another.")


async def store(app: App, before: Match, match: Match) -> Match:
    """Save a change to a game in play, with whatever it does to the boards."""
    if match.board.won:
        return await _end(app, match)
    if match.kind is Kind.DAILY and match.board.cards_home != before.board.cards_home:
        async with app.db.transaction() as connection:
            await players.lock(connection, match.player_id)
            await boards.post_attempt(connection, match)
            return await games.save(connection, match)
    async with app.db.write() as connection:
        return await games.save(connection, match)


async def _act(app: App, match: Match, apply: Callable[[], tuple[Game, Plan]]) -> Match:
    check_open(match)
    timed = _timed(app, match)

    def work() -> tuple[Game, Plan]:
        game, plan = apply()
        return game, plan or simple_finish(game.board)

    game, plan = await asyncio.to_thread(work)
    if not plan and not any(game.board.down) and not game.board.won:
        plan = await _solved_finish(app, match.player_id, game.board)
    return await store(app, match, replace(timed, game=game, plan=plan))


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


async def _end(app: App, match: Match) -> Match:
    async with app.db.transaction() as connection:
        await players.lock(connection, match.player_id)
        return await results.finish(connection, match, app.clock())


def _timed(app: App, match: Match) -> Match:
    now = app.clock()
    return replace(match, seconds=match.clock(now), acted_at=max(now, match.acted_at))
