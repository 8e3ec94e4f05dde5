"""Reading a server's leaderboards, and putting games on them."""

from __future__ import annotations

import asyncio
import math
from dataclasses import dataclass
from datetime import date

from bot.domain.days import DAY, Streak
from bot.domain.game_record import GameRecord
from bot.domain.records import Kind, Totals
from bot.domain.standings import (
    Bankroll,
    BestScore,
    BestTime,
    Entry,
    Leaderboard,
    Level,
    Ranking,
    Standing,
    Unfinished,
    Win,
    Wins,
)
from bot.domain.version_1 import ScoredWin
from bot.services import version_1
from bot.services.app import App
from bot.storage import dailies, live_cards, standings
from bot.storage.database import Connection
from engine import Scoring
from engine.scoring import VEGAS_STAKE

PAGE = 10


@dataclass(frozen=True, slots=True)
class Page:
    number: int
    players: int
    rows: list[Entry]
    own: Entry | None
    par: int | None = None
    """On a day's leaderboard."""

    @property
    def last(self) -> int:
        return _last_page(self.players)


@dataclass(frozen=True, slots=True)
class Place:
    place: int
    players: int


@dataclass(frozen=True, slots=True)
class Recap:
    """How a closed day went in one server."""

    podium: list[Entry]
    par: int | None
    played: int
    won: int
    streak: int
    """For how many days running, up to that one, somebody there has won the daily."""


async def read(
    app: App, guild_id: int, leaderboard: Leaderboard, player_id: int, number: int = 0
) -> Page:
    """A `number` past either end gives the page at that end."""
    where, number = (guild_id, leaderboard, app.clock()), max(number, 0)

    async def counted() -> tuple[int, Entry | None]:
        async with app.db.read() as connection:
            return await standings.count_and_place(connection, *where, player_id)

    async def rows_and_par(page: int) -> tuple[list[Entry], int | None]:
        places = range(page * PAGE + 1, (page + 1) * PAGE + 1)
        async with app.db.read() as connection:
            rows = await standings.page(connection, *where, places)
            has_par = rows and leaderboard.ranking is Ranking.DAY
            daily = await dailies.get(connection, leaderboard.day) if has_par else None
        return rows, daily.par if daily else None

    # Each may walk the whole of a large server's index, so they run side by side.
    (players, own), (rows, par) = await asyncio.gather(counted(), rows_and_par(number))
    if number > _last_page(players):
        number = _last_page(players)
        rows, par = await rows_and_par(number)
    return Page(number, players, rows, own, par)


async def place_on_day(app: App, guild_id: int | None, day: date, player_id: int) -> Place | None:
    """None outside a server, or for a player who is not listed in it."""
    if not guild_id:
        return None
    where = (guild_id, Leaderboard(Ranking.DAY, day), app.clock())
    async with app.db.read() as connection:
        players, own = await standings.count_and_place(connection, *where, player_id)
    return Place(own.place, players) if own else None


async def leader(app: App, guild_id: int, leaderboard: Leaderboard) -> Entry | None:
    """Whoever is first, unless they got there without winning."""
    async with app.db.read() as connection:
        top = await standings.page(connection, guild_id, leaderboard, app.clock(), range(1, 2))
    return next((entry for entry in top if entry.may_have_medal), None)


async def recap(app: App, guild_id: int, day: date) -> Recap:
    page = await read(app, guild_id, Leaderboard(Ranking.DAY, day), player_id=0)
    async with app.db.read() as connection:
        won, streak = await standings.count_winners(connection, guild_id, day), 0
        while await standings.has_winner(connection, guild_id, day - DAY * streak):
            streak += 1
    return Recap(page.rows[: min(won, 3)], page.par, page.players, won, streak)


async def post_attempt(connection: Connection, record: GameRecord) -> None:
    """Put a daily that is still in play on its day's leaderboard, as it stands."""
    assert record.day
    new = {Leaderboard(Ranking.DAY, record.day): Unfinished(record.board.cards_home)}
    await standings.post(connection, record.player_id, new, record.acted_at)
    await live_cards.mark_daily_posts_behind(connection, record.player_id)


async def post_stake(connection: Connection, record: GameRecord) -> None:
    if record.kind.in_records:
        leaderboard = _by_rules(Ranking.BANKROLL, record)
        old = (await standings.own(connection, record.player_id, [leaderboard])).get(leaderboard)
        old = old if isinstance(old, Bankroll) else Bankroll()
        new = {leaderboard: Bankroll(old.dollars - VEGAS_STAKE, old.games, old.helped)}
        await standings.post(connection, record.player_id, new, record.acted_at)


async def post_level(connection: Connection, record: GameRecord, points: int) -> None:
    new = {_by_rules(Ranking.LEVEL, record): Level(points)}
    await standings.post(connection, record.player_id, new, record.finished_at or record.acted_at)


async def post_streak(connection: Connection, record: GameRecord, streak: Streak) -> None:
    new = {Leaderboard(Ranking.STREAK, date.min): streak}
    await standings.post(connection, record.player_id, new, record.acted_at)


async def post_result(connection: Connection, record: GameRecord, totals: Totals) -> None:
    """Put a finished game on every leaderboard that it counts for, with one read and one write.

    `totals` are the player's at the game's draw and scoring, this one included.
    """
    if not (leaderboards := _built_on(record)):
        return
    old = await standings.own(connection, record.player_id, leaderboards)
    new = {each: _with(record, each.ranking, old.get(each), totals) for each in leaderboards}
    new = {each: standing for each, standing in new.items() if standing is not old.get(each)}
    if record.kind is Kind.DAILY and record.won and record.day:
        win: Standing = _win(record)
        if await version_1.ranks_by_score(connection, record.day):
            win = ScoredWin(record.helped, record.total, record.game.moves, int(record.seconds))
        new[Leaderboard(Ranking.DAY, record.day)] = win
        await live_cards.mark_daily_posts_behind(connection, record.player_id)
    await standings.post(connection, record.player_id, new, record.acted_at)


def _built_on(record: GameRecord) -> list[Leaderboard]:
    """The leaderboards on which the game adds to the player's standing, or may better it."""
    if not record.kind.in_records:
        return []
    vegas = record.rules.scoring is Scoring.VEGAS
    rankings = [Ranking.BANKROLL] if vegas else []
    if record.won and not record.helped:
        rankings += [Ranking.TIME] if vegas else [Ranking.TIME, Ranking.SCORE]
    found = [_by_rules(ranking, record) for ranking in rankings]
    if record.kind is Kind.DAILY and record.won and record.day:
        periods = (Ranking.WEEK, Ranking.MONTH, Ranking.ALL)
        found += [Leaderboard(period, record.day) for period in periods]
    return found


def _with(record: GameRecord, ranking: Ranking, old: Standing | None, totals: Totals) -> Standing:
    """The standing once the game is counted: `old` itself if that makes no difference."""
    win = _win(record)
    match ranking, old:
        case Ranking.TIME, BestTime(seconds, moves) if (seconds, moves) <= (win.seconds, win.moves):
            return old
        case Ranking.TIME, _:
            return BestTime(win.seconds, win.moves)
        case Ranking.SCORE, BestScore(total, moves) if (-total, moves) <= (
            -record.total,
            win.moves,
        ):
            return old
        case Ranking.SCORE, _:
            return BestScore(record.total, win.moves)
        case Ranking.BANKROLL, _:
            old = old if isinstance(old, Bankroll) else Bankroll()
            winnings = record.total + VEGAS_STAKE
            # Earlier releases counted a game at its deal, so a stored count can be ahead.
            games = min(old.games + 1, totals.played)
            return Bankroll(old.dollars + winnings, games, old.helped + record.helped)
    return (old if isinstance(old, Wins) else Wins()).plus(win, record.par or 0)


def _win(record: GameRecord) -> Win:
    return Win(record.tier, record.game.moves, int(record.seconds))


def _by_rules(ranking: Ranking, record: GameRecord) -> Leaderboard:
    return Leaderboard(ranking, date.min, record.rules)


def _last_page(players: int) -> int:
    return max(math.ceil(players / PAGE) - 1, 0)
