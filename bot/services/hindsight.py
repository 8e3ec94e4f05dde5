"""Looking back on a finished game: its review, its replay, and another try."""

from __future__ import annotations

import time
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import accumulate

from bot.errors import Refusal
from bot.model import Kind, Match
from bot.services import dealing, seats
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


async def last_finished(app: App, player_id: int) -> Match:
    await seats.settle(app, player_id)
    async with app.db.read() as connection:
        match = await games.last_finished(connection, player_id)
    if match is None:
        raise Refusal("You have no finished game yet. Win or resign one, then try again.")
    return match


async def is_secret(app: App, match: Match) -> bool:
    """Whether someone may be yet to play this deal, in a daily or a challenge."""
    now = app.clock()
    async with app.db.read() as connection:
        challenged = await challenges.open_on(connection, match.number, now)
    return now < match.secret_until or bool(challenged)


async def review(app: App, match: Match) -> LossReview | WinReview:
    app.limit.spend(match.player_id, HEAVY)
    await app.solver.wait()
    look_back = _review_win if match.won else _review_loss
    return await app.reviews.run(match.player_id, lambda: look_back(app, match))


async def replay(app: App, match: Match, look: Look, *, solved: bool) -> bytes:
    """A GIF of the game as it was played, or of the solver's win of its deal."""
    app.limit.spend(match.player_id, HEAVY)
    if solved:
        await app.solver.wait()

    def film() -> bytes:
        line = _solver_win(app, match) if solved else match.game.line()
        if not line:
            raise Refusal("That game has no moves to replay.")
        return render_replay(_views(match.start, line), line, look)

    return await app.reviews.run(match.player_id, film)


async def finish_animation(app: App, before: Board, match: Match, look: Look) -> bytes:
    line = match.game.last_tap
    return await app.reviews.run(
        match.player_id, lambda: render_finish(_views(before, line), line, look)
    )


async def try_from(app: App, match: Match, moves: int) -> Match:
    """An unranked game from the position after the first `moves` moves of `match`."""

    def rebuild() -> Game:
        game = Game(match.start)
        for tap in match.game.taps():
            game = game.play(tap[: max(moves - game.moves, 0)])
        return game

    game, now = await app.reviews.run(match.player_id, rebuild), app.clock()
    practice = replace(
        match,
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


def _review_loss(app: App, match: Match) -> LossReview:
    solve, clock = app.solver.solve, time.monotonic
    point = find_turning_point(match.start, match.game.line(), solve, _SEARCH_SECONDS, clock)
    if point.board is None:
        return LossReview(point)
    # A short line begins with a purposeful move; the first line found often does not.
    line = solve(point.board, 1, 0.2).moves or point.winning_line
    if point.finding is not Finding.LOST or point.losing_move is None:
        return LossReview(point, line[0])
    fair = was_fair_guess(point.board, point.losing_move, solve, _GUESS_SECONDS, clock)
    return LossReview(point, line[0], fair)


def _review_win(app: App, match: Match) -> WinReview:
    line = app.solver.solve(match.start, 2, _SHORTEN_SECONDS).moves
    recycles = match.start.play_all(line).pass_number - 1 if line else None
    return WinReview(match.par or len(line) or None, recycles, _points_by_source(match))


def _points_by_source(match: Match) -> dict[str, int]:
    points: Counter[str] = Counter()
    board = match.start
    for move in match.game.line():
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


def _solver_win(app: App, match: Match) -> tuple[Move, ...]:
    solution = app.solver.solve(match.start, _SEARCH_SECONDS, _SHORTEN_SECONDS)
    if solution.verdict == "unwinnable":
        raise Refusal("There is no win to show: that deal cannot be won under those rules.")
    if not solution.moves:
        raise Refusal("The solver could not decide that deal in time, so it has no win to show.")
    return solution.moves


def _views(start: Board, line: Sequence[Move]) -> list[View]:
    return [board.view() for board in accumulate(line, Board.play, initial=start)]
