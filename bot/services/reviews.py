"""Looking back on a finished game: its review, its replay, and another try."""

from __future__ import annotations

import time
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import accumulate

from bot.domain.errors import Refusal
from bot.domain.records import GameRecord, Kind
from bot.services import dealing, visitors
from bot.services.app import App
from bot.storage import challenges, games
from engine import Board, Move, scoring
from engine.assists import simple_finish
from engine.game import Game
from engine.moves import HOME, WASTE
from engine.review import Finding, TurningPoint, find_turning_point, was_fair_guess
from engine.view import View
from renderer.animation import render_finish, render_replay
from renderer.looks import Look

_SEARCH_SECONDS = 6
_GUESS_SECONDS = 1.5
_SHORTEN_SECONDS = 0.7
HEAVY = 10
"""What a review or replay costs against a player's rate limit, in actions."""


@dataclass(frozen=True, slots=True)
class LossReview:
    point: TurningPoint
    better: Move | None = None
    """A move that keeps the win from the point's position."""
    fair_guess: bool = False


@dataclass(frozen=True, slots=True)
class WinReview:
    par: int | None
    par_recycles: int | None
    points: dict[str, int]
    """Standard points by source. They add up to the score."""


async def last_finished(app: App, player_id: int) -> GameRecord:
    await visitors.settle(app, player_id)
    async with app.db.read() as connection:
        record = await games.last_finished(connection, player_id)
    if record is None:
        raise Refusal("You have no finished game yet. Win or resign one, then try again.")
    return record


async def is_secret(app: App, record: GameRecord) -> bool:
    """Whether someone may be yet to play this deal, in a daily or a challenge."""
    now = app.clock()
    async with app.db.read() as connection:
        challenged = await challenges.open_on(connection, record.number, now)
    return now < record.secret_until or bool(challenged)


async def review(app: App, record: GameRecord) -> LossReview | WinReview:
    app.limit.spend(record.player_id, HEAVY)
    await app.solver.wait()
    look_back = _review_win if record.won else _review_loss
    return await app.reviews.run(record.player_id, lambda: look_back(app, record))


async def replay(app: App, record: GameRecord, look: Look, *, solved: bool) -> bytes:
    """A GIF of the game as it was played, or of the solver's win of its deal."""
    app.limit.spend(record.player_id, HEAVY)
    if solved:
        await app.solver.wait()

    def film() -> bytes:
        line = _solver_win(app, record) if solved else record.game.line()
        if not line:
            raise Refusal("That game has no moves to replay.")
        return render_replay(_views(record.start, line), line, look)

    return await app.reviews.run(record.player_id, film)


async def finish_animation(app: App, before: Board, record: GameRecord, look: Look) -> bytes:
    line = record.game.last_tap
    return await app.reviews.run(
        record.player_id, lambda: render_finish(_views(before, line), line, look)
    )


async def try_from(app: App, record: GameRecord, moves: int) -> GameRecord:
    """An unranked game from the position after the first `moves` moves of `record`."""

    def rebuild() -> Game:
        game = Game(record.start)
        for tap in record.game.taps():
            game = game.play(tap[: max(moves - game.moves, 0)])
        return game

    game, now = await app.reviews.run(record.player_id, rebuild), app.clock()
    practice = replace(
        record,
        id=app.new_number(),
        kind=Kind.PRACTICE,
        game=game,
        plan=simple_finish(game.board),
        started_at=now,
        acted_at=now,
        seconds=0,
        revision=0,
        helped=True,
        private=True,
        challenge_id=None,
        outcome=None,
        finished_at=None,
        earned=(),
    )
    return await dealing.start_practice(app, practice)


def _review_loss(app: App, record: GameRecord) -> LossReview:
    solve, clock = app.solver.solve, time.monotonic
    point = find_turning_point(record.start, record.game.line(), solve, _SEARCH_SECONDS, clock)
    if point.board is None:
        return LossReview(point)
    # A short line begins with a purposeful move; the first line found often does not.
    line = solve(point.board, 1, 0.2).moves or point.winning_line
    if point.finding is not Finding.LOST or point.losing_move is None:
        return LossReview(point, line[0])
    fair = was_fair_guess(point.board, point.losing_move, solve, _GUESS_SECONDS, clock)
    return LossReview(point, line[0], fair)


def _review_win(app: App, record: GameRecord) -> WinReview:
    line = app.solver.solve(record.start, 2, _SHORTEN_SECONDS).moves
    recycles = record.start.play_all(line).pass_number - 1 if line else None
    return WinReview(record.par or len(line) or None, recycles, _points_by_source(record))


def _points_by_source(record: GameRecord) -> dict[str, int]:
    points: Counter[str] = Counter()
    board = record.start
    for move in record.game.line():
        after = board.play(move)
        gain = after.points - board.points
        if after.down != board.down:
            points["Cards turned up"] += scoring.TURN_UP
            gain -= scoring.TURN_UP
        source = board.pile_of(move.card) if move.card else None
        if move.to == HOME:
            points["Cards sent home"] += gain
        else:
            names = {None: "Recycles", WASTE: "Waste to column", HOME: "Cards brought down"}
            points[names.get(source, "")] += gain
        board = after
    return {name: total for name, total in points.most_common() if total}


def _solver_win(app: App, record: GameRecord) -> tuple[Move, ...]:
    solution = app.solver.solve(record.start, _SEARCH_SECONDS, _SHORTEN_SECONDS)
    if solution.verdict == "unwinnable":
        raise Refusal("There is no win to show: that deal cannot be won under those rules.")
    if not solution.moves:
        raise Refusal("The solver could not decide that deal in time, so it has no win to show.")
    return solution.moves


def _views(start: Board, line: Sequence[Move]) -> list[View]:
    return [board.view() for board in accumulate(line, Board.play, initial=start)]
