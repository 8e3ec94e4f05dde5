"""The leaderboards: what each one ranks by, and reading a page of one.

| Board | `first` | `second` | `third` |
|---|---|---|---|
| A day | 0 won, 1 won with help, 2 unfinished | minus the score, or the cards home | moves |
| Week, month, all time | minus the wins without help | minus all wins | minus the scores' sum |
| Streaks | minus the streak | minus the best streak | |
| Time | seconds | moves | |
| Score | minus the score | moves | |
| Bankroll | minus the dollars | games | games with help |
"""

from __future__ import annotations

import math
from dataclasses import dataclass, field
from datetime import date
from enum import StrEnum

from bot.domain.days import Streak
from bot.domain.game_record import GameRecord
from bot.domain.records import Standing
from bot.services.app import App
from bot.storage import standings
from bot.storage.database import Connection
from bot.storage.standings import Row
from engine import Rules, Scoring

PAGE = 10
UNFINISHED = 2


class Ranking(StrEnum):
    DAY = "day"
    WEEK = "week"
    MONTH = "month"
    ALL = "all"
    STREAK = "streak"
    TIME = "time"
    SCORE = "score"
    BANKROLL = "bankroll"

    @property
    def by_rules(self) -> bool:
        return self in (Ranking.TIME, Ranking.SCORE, Ranking.BANKROLL)


@dataclass(frozen=True, slots=True)
class Leaderboard:
    ranking: Ranking
    day: date
    rules: Rules = field(default_factory=Rules)

    @property
    def key(self) -> str:
        """Its name in the database."""
        if self.ranking.by_rules:
            return f"{self.ranking} {self.rules.draw} {self.rules.passes}"
        period = {Ranking.DAY: " %Y-%m-%d", Ranking.WEEK: " %G-%V", Ranking.MONTH: " %Y-%m"}
        return self.ranking + self.day.strftime(period.get(self.ranking, ""))


@dataclass(frozen=True, slots=True)
class Page:
    number: int
    players: int
    rows: list[Row]
    own: Row | None

    @property
    def last(self) -> int:
        return _last_page(self.players)


async def read(
    app: App, guild_id: int, board: Leaderboard, player_id: int, number: int = 0
) -> Page:
    where = (guild_id, board.key, app.clock())
    async with app.db.read() as connection:
        players, own = await standings.count_and_place(connection, *where, player_id)
        number = min(max(number, 0), _last_page(players))
        places = range(1, players + 1)[number * PAGE :][:PAGE]
        rows = await standings.page(connection, *where, places, players)
    return Page(number, players, rows, own)


async def post_attempt(connection: Connection, record: GameRecord) -> None:
    """Put a daily attempt on its day's board as it stands, finished or not."""
    assert record.day
    board = Leaderboard(Ranking.DAY, record.day)
    await standings.post(connection, record.player_id, board.key, standing_of(record))


def standing_of(record: GameRecord) -> Standing:
    """Where a game stands among others on the same deal."""
    if not record.won:
        return Standing(UNFINISHED, -record.board.cards_home, 0, _ms(record.started_at))
    keys = (int(record.helped), -record.total, record.game.moves, _ms(record.acted_at))
    return Standing(*keys, seconds=int(record.seconds))


async def post_daily_win(connection: Connection, record: GameRecord, streak: Streak) -> None:
    assert record.day
    at, player = _ms(record.acted_at), record.player_id
    for ranking in (Ranking.WEEK, Ranking.MONTH, Ranking.ALL):
        key = Leaderboard(ranking, record.day).key
        old = await standings.get(connection, player, key) or Standing(0)
        new = Standing(
            old.first - (not record.helped), old.second - 1, old.third - record.total, at
        )
        await standings.post(connection, player, key, new)
    new = Standing(-streak.length, -streak.best, 0, at, expires_at=streak.expires_at)
    await standings.post(connection, player, Leaderboard(Ranking.STREAK, record.day).key, new)


async def post_records(connection: Connection, record: GameRecord) -> None:
    """Best time and best score, from a finished game on a deal that the bot chose."""
    if not record.won or record.helped:
        return
    at, player, moves = _ms(record.acted_at), record.player_id, record.game.moves
    bests = {Ranking.TIME: Standing(int(record.seconds), moves, 0, at)}
    if record.rules.scoring is Scoring.STANDARD:
        bests[Ranking.SCORE] = Standing(-record.total, moves, 0, at)
    for ranking, new in bests.items():
        key = Leaderboard(ranking, date.min, record.rules).key
        old = await standings.get(connection, player, key)
        if old is None or new < old:
            await standings.post(connection, player, key, new)


async def post_bankroll(connection: Connection, record: GameRecord, dollars: int) -> None:
    """Once for the stake, as the game is dealt, and once for its winnings."""
    if record.kind.in_records:
        key = Leaderboard(Ranking.BANKROLL, date.min, record.rules).key
        old = await standings.get(connection, record.player_id, key) or Standing(0)
        counts = (old.second + (record.outcome is None), old.third + record.helped)
        new = Standing(old.first - dollars, *counts, _ms(record.acted_at))
        await standings.post(connection, record.player_id, key, new)


def _last_page(players: int) -> int:
    return max(math.ceil(players / PAGE) - 1, 0)


def _ms(seconds: float) -> int:
    return round(seconds * 1000)
