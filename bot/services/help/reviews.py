"""Looking back on a finished game: its review, its replay, and another try."""

from __future__ import annotations

import asyncio
from dataclasses import dataclass, replace
from functools import partial

from bot.domain.errors import Refusal
from bot.domain.game_record import GameRecord
from bot.domain.game_view import Film, GameView
from bot.domain.records import Kind, Visitor
from bot.runtime.searching import Searcher
from bot.runtime.solving import Lane
from bot.services import secrecy
from bot.services.account import visitors
from bot.services.app import App
from bot.services.game import dealing, moving, play
from bot.services.game.dealing import DealResult
from bot.services.limits import HEAVY
from bot.storage import games, players
from engine.game import Game
from engine.knowledge import Knowledge
from engine.messages import Code, later
from engine.moves import Line
from engine.play.advice import Comparison
from engine.review import tries
from engine.review.analysis import analyse
from engine.review.findings import Analysis, Moment
from engine.review.tries import Try

_ANALYSES_KEPT = 64
_SECONDS_A_TRY = 1
_SEARCH_SECONDS = 6
_QUICK_SEARCH_SECONDS = 0.5
_SHORTEN_SECONDS = 0.7


class ReplayRefusal(Code):
    NO_MOVES = later("That game has no moves to replay.")
    NO_WIN = later("There is no win to show: that deal cannot be won under those rules.")
    UNDECIDED = later("The solver could not decide that deal in time, so it has no win to show.")
    JUST_SHOWN = later("That replay has been shown already.")


@dataclass(frozen=True, slots=True)
class Replay:
    game: GameView
    film: Film
    has_other_win: bool = False
    """Whether the game was lost, and the solver has a win of its deal to show."""
    may_be_public: bool = False


@dataclass(frozen=True, slots=True)
class GameReview:
    game: GameView
    found: Analysis
    hints_may_have_looked: bool

    def moment_near(self, moves: int) -> Moment | None:
        """A button's own moment may be gone, as a later release may pick others."""
        return min(self.found.moments, key=lambda each: abs(each.index - moves), default=None)


async def review(app: App, visitor: Visitor, game_id: int | None) -> GameReview:
    """The latest few are kept, so that stepping through one costs nothing."""
    player, record = await play.finished_game(app, visitor, game_id)
    is_secret = record.is_secret(app.clock())
    key = record.id, is_secret
    found = app.analyses.pop(key, None)
    if found is None:
        app.limit.spend(visitor.id, HEAVY)
        job = partial(_analyse, record, is_secret)
        found = await app.solver.run(Lane.REVIEWS, visitor.id, job, ("review", key))
    app.analyses[key] = found
    if len(app.analyses) > _ANALYSES_KEPT:
        del app.analyses[next(iter(app.analyses))]
    return GameReview(GameView.of(record, app.clock()), found, record.helped and player.hints_look)


async def judge_try(
    app: App, asker_id: int, review: GameReview, moves: int, tried: Line
) -> Try | None:
    """How good `tried` is after the first `moves` moves. None unless the review offers it there."""
    game, moment = review.game, review.moment_near(moves)
    if not (moment and moment.is_mistake and moment.index == moves):
        return None
    if tried not in tries.options_at(moment, game.goal):
        return None

    def judge(solver: Searcher) -> Try:
        def compare(knowledge: Knowledge, moves: Line, slack: float) -> Comparison:
            return solver.compare(knowledge, moves, game.goal, slack, _SECONDS_A_TRY)

        return tries.judge_try(moment, tried, compare)

    return await app.solver.run(Lane.HINTS, asker_id, judge, ("try", game.id, moves, tried))


async def replay(app: App, visitor: Visitor, game_id: int | None, *, solved: bool) -> Replay:
    """The game as it was played, or the solver's win of its deal. It is for the player alone."""
    _, record = await play.finished_game(app, visitor, game_id)
    game, player_id = GameView.of(record, app.clock()), visitor.id
    if solved:
        app.limit.spend(player_id, HEAVY)  # Before the search, which is the heavy part.
        await secrecy.reveal(app, record)
        line = await app.solver.run(Lane.REVIEWS, player_id, partial(_solver_win, record))
        return Replay(game, await asyncio.to_thread(Film.of, record.start, line))
    own_game = await _own_film(app, record)
    async with app.db.read() as connection:
        public = await secrecy.may_show_everyone(connection, record, app.clock())
    has_other_win = not (record.won or game.is_secret) and await _is_winnable(app, record)
    return Replay(game, own_game, has_other_win, public)


async def show_replay(app: App, visitor: Visitor, game_id: int, revision: int) -> Replay:
    """The game's replay for everyone. That gives its cards away, so it is marked as shown.

    `revision` is that of the private replay whose button was pressed, which so works only once.
    """
    _, record = await play.finished_game(app, visitor, game_id)
    own_game = await _own_film(app, record)
    async with app.db.transaction() as connection:
        await players.lock(connection, record.player_id)  # As making a challenge does.
        latest = await games.get(connection, record.id)
        if latest is None or latest.revision != revision:
            raise Refusal(ReplayRefusal.JUST_SHOWN())
        if not await secrecy.may_show_everyone(connection, latest, app.clock()):
            raise Refusal(secrecy.Secret.NOT_PUBLIC())
        record = await games.save(connection, replace(latest, shown=True))
    return Replay(GameView.of(record, app.clock()), own_game)


async def try_from(app: App, visitor: Visitor, game_id: int, moves: int) -> DealResult:
    """An unranked game from the position after the first `moves` moves of a finished one."""
    _, record = await play.finished_game(app, visitor, game_id)
    await secrecy.reveal(app, record)

    def rebuild() -> Game:
        game, left = Game(record.start), max(moves, 0)
        for tap, known in zip(record.game.taps(), record.game.recalled_at_taps(), strict=True):
            game, left = replace(game, recalled=known).play(tap[:left]), left - len(tap)
            if left < 0:
                return game
        return replace(game, recalled=record.game.recalled)

    game = await app.heavy_work(visitor.id, rebuild)
    now = app.clock()
    practice = replace(
        await moving.at_position(app, record, game),
        id=app.new_number(),
        player_id=(await visitors.enrol(app, visitor)).id,
        kind=Kind.PRACTICE,
        started_at=now,
        acted_at=now,
        seconds=0,
        revision=0,
        helped=True,
        private=True,
        shown=False,
        challenge_id=None,
        race_id=None,
        outcome=None,
        finished_at=None,
        earned=(),
        ladder_points=None,
        level_change=None,
    )
    return await dealing.start_practice(app, practice)


def _analyse(record: GameRecord, is_secret: bool, solver: Searcher) -> Analysis:
    start, game = record.start, record.game
    return analyse(solver, start, game, record.goal, may_look=not is_secret, haste=solver.crowd)


async def _own_film(app: App, record: GameRecord) -> Film:
    if not record.game.log:
        raise Refusal(ReplayRefusal.NO_MOVES())
    return await app.heavy_work(record.player_id, lambda: Film.of(record.start, record.game.line()))


async def _is_winnable(app: App, record: GameRecord) -> bool:
    """False too if that cannot be told quickly."""

    def search(solver: Searcher) -> Line:
        return solver.solve(record.start, _QUICK_SEARCH_SECONDS).moves

    return record.proved or bool(await app.solver.run_if_free(Lane.HINTS, record.player_id, search))


def _solver_win(record: GameRecord, solver: Searcher) -> Line:
    solution = solver.solve(record.start, _SEARCH_SECONDS, _SHORTEN_SECONDS)
    if not solution.moves:
        raise Refusal(
            ReplayRefusal.NO_WIN()
            if solution.verdict == "unwinnable"
            else ReplayRefusal.UNDECIDED()
        )
    return solution.moves
