"""Showing how a daily went: sharing one's own, and comparing games once its day has closed."""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from enum import Enum, StrEnum, auto

from bot.domain.errors import Refusal
from bot.domain.game_record import GameRecord
from bot.domain.game_view import Film, GameView
from bot.domain.records import Daily, Kind, Player, Visitor
from bot.domain.standings import Leaderboard, Ranking
from bot.services import secrecy
from bot.services.account import visitors
from bot.services.app import App
from bot.services.game import play
from bot.services.social import leaderboards
from bot.services.social.daily import DailyRefusal
from bot.storage import dailies, games, players, shares
from engine import Board, Deal, Move, Rules
from engine.messages import Code, later
from engine.moves import DRAW, HOME

MOVES_A_STRETCH = 10
_MOST_STRETCHES = 29


class ShareRefusal(Code):
    NOT_A_DAILY = later("Only a daily can be shared.")
    NOTHING_TO_WATCH = later("That game is no longer there to watch.")


class Stretch(Enum):
    """What most of a few moves were. It names no card and no pile."""

    SENDING_HOME = auto()
    BUILDING = auto()
    DRAWING = auto()


class Whose(StrEnum):
    OWN = "own"
    WINNER = "winner"
    PAR = "par"


@dataclass(frozen=True, slots=True)
class Summary:
    game: GameView
    stretches: list[Stretch]


@dataclass(frozen=True, slots=True)
class Comparison:
    own: Summary | None
    winner: Summary | None
    """This server's, if it had one."""
    winner_name: str
    par: int
    par_stretches: list[Stretch]
    coached: bool
    """Whether par is the coach's game. Otherwise it is the solver's."""


async def share(app: App, visitor: Visitor, game_id: int) -> tuple[Player, Summary, bool]:
    """The game, and whether to post it: once in each server, and never for a hidden player."""
    player, record = await play.finished_game(app, visitor, game_id)
    if record.kind is not Kind.DAILY or record.day is None:
        raise Refusal(ShareRefusal.NOT_A_DAILY())
    summary = _summary(app, record)
    if player.hidden:
        return player, summary, False
    async with app.db.transaction() as connection:
        await players.lock(connection, player.id)
        is_first = await shares.add(connection, player.id, record.day, visitor.guild_id)
    return player, summary, is_first


async def summarise(app: App, visitor: Visitor, game_id: int) -> Summary:
    """Of a finished game, for its player to copy. It posts nothing."""
    _, record = await play.finished_game(app, visitor, game_id)
    return _summary(app, record)


async def compare(app: App, visitor: Visitor, day: date) -> Comparison:
    daily = await _closed_daily(app, day)
    own = await _own_game(app, visitor, day)
    name, winner = await _winner(app, visitor, day)
    return Comparison(
        _summary(app, own) if own else None,
        _summary(app, winner) if winner else None,
        name,
        daily.par,
        stretches(daily.line),
        daily.coached,
    )


async def watch(app: App, visitor: Visitor, day: date, whose: Whose) -> tuple[Comparison, Film]:
    daily = await _closed_daily(app, day)
    line = daily.line
    if whose is not Whose.PAR:
        own = whose is Whose.OWN
        record = (
            await _own_game(app, visitor, day) if own else (await _winner(app, visitor, day))[1]
        )
        line = record.game.line() if record else ()
    if not line:
        raise Refusal(ShareRefusal.NOTHING_TO_WATCH())
    start = Board.deal(Deal.numbered(daily.number), Rules(daily.draw))
    film = await app.heavy_work(visitor.id, lambda: Film.of(start, line))
    return await compare(app, visitor, day), film


def stretches(line: Sequence[Move]) -> list[Stretch]:
    """One for every ten moves, or for more in a game so long that there would be too many."""
    size = max(MOVES_A_STRETCH, math.ceil(len(line) / _MOST_STRETCHES))
    kinds = [_kind_of(move) for move in line]
    return [max(Stretch, key=kinds[at : at + size].count) for at in range(0, len(line), size)]


def _kind_of(move: Move) -> Stretch:
    if move == DRAW:
        return Stretch.DRAWING
    return Stretch.SENDING_HOME if move.to == HOME else Stretch.BUILDING


async def _closed_daily(app: App, day: date) -> Daily:
    secrecy.check_day_has_closed(day, app.clock())
    async with app.db.read() as connection:
        daily = await dailies.get(connection, day)
    if daily is None:
        raise Refusal(DailyRefusal.NO_DAILY(day=day))
    return daily


async def _own_game(app: App, visitor: Visitor, day: date) -> GameRecord | None:
    await visitors.settle(app, visitor.id)
    async with app.db.read() as connection:
        return await games.daily_attempt(connection, visitor.id, day)


async def _winner(app: App, visitor: Visitor, day: date) -> tuple[str, GameRecord | None]:
    best = None
    if visitor.guild_id:
        best = await leaderboards.leader(app, visitor.guild_id, Leaderboard(Ranking.DAY, day))
    if best is None:
        return "", None
    async with app.db.read() as connection:
        return best.name, await games.daily_attempt(connection, best.player_id, day)


def _summary(app: App, record: GameRecord) -> Summary:
    return Summary(GameView.of(record, app.clock()), stretches(record.game.line()))
