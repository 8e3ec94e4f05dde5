"""Looking back on a finished game: its review, its replay, and another try."""

from __future__ import annotations

import time
from collections import Counter
from dataclasses import dataclass, replace

from bot.domain.errors import Refusal
from bot.domain.game_record import GameRecord
from bot.domain.game_view import Film, GameView
from bot.domain.records import Kind, Visitor
from bot.services import dealing, moving, play
from bot.services.app import App
from bot.services.dealing import Seated
from bot.services.limits import HEAVY
from engine import Move, scoring
from engine.game import Game
from engine.knowledge import Knowledge
from engine.moves import HOME, WASTE
from engine.review import Finding, find_turning_point, was_fair_guess

_SEARCH_SECONDS = 6
_GUESS_SECONDS = 1.5
_SHORTEN_SECONDS = 0.7


@dataclass(frozen=True, slots=True)
class LossReview:
    finding: Finding
    index: int | None = None
    """How many moves lead to the last position proved winnable, if one was."""
    position: Knowledge | None = None
    better: Move | None = None
    """A move that keeps the win from that position."""
    losing_move: Move | None = None
    fair_guess: bool = False


@dataclass(frozen=True, slots=True)
class WinReview:
    par: int | None
    par_recycles: int | None
    points: dict[str, int]
    """Standard points by source. They add up to the score."""


async def review(
    app: App, visitor: Visitor, game_id: int | None
) -> tuple[GameView, LossReview | WinReview]:
    _, record = await play.finished_game(app, visitor, game_id)
    app.limit.spend(record.player_id, HEAVY)
    await app.solver.wait()
    look_back = _review_win if record.won else _review_loss
    found: LossReview | WinReview = await app.reviews.run(
        visitor.id, lambda: look_back(app, record)
    )
    return GameView.of(record, app.clock()), found


async def replay(
    app: App, visitor: Visitor, game_id: int | None, *, solved: bool
) -> tuple[GameView, Film]:
    """The game as it was played, or the solver's win of its deal."""
    _, record = await play.finished_game(app, visitor, game_id)
    app.limit.spend(record.player_id, HEAVY)
    if solved:
        await app.solver.wait()

    def film() -> Film:
        line = _solver_win(app, record) if solved else record.game.line()
        if not line:
            raise Refusal("That game has no moves to replay.")
        return Film.of(record.start, line)

    return GameView.of(record, app.clock()), await app.reviews.run(record.player_id, film)


async def try_from(app: App, visitor: Visitor, game_id: int, moves: int) -> Seated:
    """An unranked game from the position after the first `moves` moves of a finished one."""
    _, record = await play.finished_game(app, visitor, game_id)

    def rebuild() -> Game:
        game = Game(record.start)
        for tap in record.game.taps():
            game = game.play(tap[: max(moves - game.moves, 0)])
        return game

    game, now = await app.reviews.run(record.player_id, rebuild), app.clock()
    practice = replace(
        await moving.at_position(app, record, game),
        id=app.new_number(),
        kind=Kind.PRACTICE,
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
        return LossReview(point.finding)
    # A short line begins with a purposeful move; the first line found often does not.
    line = solve(point.board, 1, 0.2).moves or point.winning_line
    found = LossReview(point.finding, point.index, Knowledge.of(point.board), line[0])
    if point.finding is not Finding.LOST or point.losing_move is None:
        return found
    fair = was_fair_guess(point.board, point.losing_move, solve, _GUESS_SECONDS, clock)
    return replace(found, losing_move=point.losing_move, fair_guess=fair)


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
