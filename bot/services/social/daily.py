"""The daily deal: each player's one attempt."""

from __future__ import annotations

from datetime import date

from bot.domain.days import DAY, close_of, day_of, first_open_day
from bot.domain.errors import Refusal
from bot.domain.game_record import GameRecord
from bot.domain.game_view import GameView
from bot.domain.records import Daily, Kind, Player
from bot.services import secrecy
from bot.services.account import visitors
from bot.services.app import App
from bot.services.game import dealing
from bot.services.game.dealing import DealResult
from bot.services.social import daily_deals, leaderboards
from bot.storage import games, notes, players, standings
from engine import Rules
from engine.messages import Code, later

_FIRST_UNSETTLED = "first_unsettled_day"


class DailyRefusal(Code):
    NOT_YET = later("The daily for {day} has not been dealt yet. Days change at 00:00 UTC.")
    CLOSING = later("Others are still finishing that daily. You can practise it from 01:00 UTC.")
    NO_DAILY = later("This bot dealt no daily on {day}.")


async def prepare(app: App) -> None:
    """Have today's and tomorrow's deals ready, so that nobody waits at midnight."""
    today = day_of(app.clock())
    for day in (today, today + DAY):
        await daily_deals.deal_for(app, day)


async def settle_closed_days(app: App) -> None:
    """Make final the leaderboards of days that have closed.

    A game that was left showing Auto-complete is a win, which must be on the podium whether or
    not its player comes back. Other games can wait to be ended until they do.
    """
    first_open = first_open_day(app.clock())
    async with app.db.read() as connection:
        noted = await notes.get(connection, _FIRST_UNSETTLED)
    day = date.fromisoformat(noted) if noted else first_open - DAY
    while day < first_open:
        async with app.db.read() as connection:
            waiting = await standings.left_with_a_plan(connection, day)
        for player_id in waiting:
            await visitors.settle(app, player_id)
        day += DAY
    if noted != str(day):
        async with app.db.write() as connection:
            await notes.save(connection, _FIRST_UNSETTLED, str(day))


async def unfinished_yesterday(app: App, player_id: int) -> GameView | None:
    """Yesterday's attempt, if it is still open and today's is not begun.

    "The daily" could then mean either, and opening today's would start its clock.
    """
    now = app.clock()
    if first_open_day(now) == day_of(now):
        return None
    async with app.db.read() as connection:
        late = await games.daily_attempt(connection, player_id, first_open_day(now))
        has_begun_today = await games.daily_attempt(connection, player_id, day_of(now))
    return GameView.of(late, now) if late and not late.outcome and not has_begun_today else None


async def enter(app: App, player: Player, day: date) -> DealResult:
    """The player's attempt at `day`, begun now if it is today; a closed day is for practice."""
    return DealResult(player, GameView.of(await _enter(app, player, day), app.clock()))


async def _enter(app: App, player: Player, day: date) -> GameRecord:
    now = app.clock()
    if day > day_of(now):
        raise Refusal(DailyRefusal.NOT_YET(day=day))
    if now >= close_of(day):
        return await _practise(app, player, day)
    async with app.db.read() as connection:
        record = await games.daily_attempt(connection, player.id, day)
    if record:
        await visitors.make_current(app, player, record)
        return record
    if day < day_of(now):
        raise Refusal(DailyRefusal.CLOSING())
    daily = await daily_deals.deal_for(app, day)
    async with app.db.transaction() as connection:
        player = await players.lock(connection, player.id)
        if record := await games.daily_attempt(connection, player.id, day):
            return record
        await secrecy.check_first_attempt(connection, player.id, daily.number)
        record = _fresh(app, player, Kind.DAILY, daily)
        await dealing.store_as_current(connection, player, record)
        await leaderboards.post_attempt(connection, record)
    return record


async def _practise(app: App, player: Player, day: date) -> GameRecord:
    daily = await daily_deals.stored(app, day)
    if daily is None:
        raise Refusal(DailyRefusal.NO_DAILY(day=day))
    for record in await visitors.open_games(app, player.id):
        if record.kind is Kind.PRACTICE and record.day == day:
            await visitors.make_current(app, player, record)
            return record
    record = _fresh(app, player, Kind.PRACTICE, daily)
    await dealing.start_practice(app, record)
    return record


def _fresh(app: App, player: Player, kind: Kind, daily: Daily) -> GameRecord:
    return dealing.fresh(
        app,
        player.id,
        kind,
        daily.number,
        Rules(daily.draw),
        proved=True,
        difficulty=daily.difficulty,
        level=daily.level,
        private=True,
        day=daily.day,
        par=daily.par,
        secret_until=close_of(daily.day),
    )
