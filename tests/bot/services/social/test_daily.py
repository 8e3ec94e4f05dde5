import asyncio
import os
import time
from datetime import date, timedelta

import pytest

from bot.domain import actions
from bot.domain.days import day_of
from bot.domain.errors import Refusal
from bot.domain.records import Kind, Outcome
from bot.domain.standings import Leaderboard, Ranking, Unfinished, Win
from bot.services.account import stats, visitors
from bot.services.social import daily, daily_deals, leaderboards
from engine import Rules
from engine.levels import level_of
from engine.moves import DRAW
from engine.solver.difficulty import win_rate
from tests import referee
from tests.bot.world import current, deal, do, make, open_app, visitor, win
from tests.known import dealt

ADA, BO = visitor(1), visitor(2)
MONDAY, TUESDAY = date(2026, 12, 7), date(2026, 12, 8)


async def enter(app, who, day=None):
    player = await visitors.enrol(app, who)
    return (await daily.enter(app, player, day or day_of(app.clock()))).game


async def day_board(app, day):
    page = await leaderboards.read(app, 100, Leaderboard(Ranking.DAY, day), 0)
    return [(row.player_id, type(row.standing)) for row in page.rows]


async def test_a_week_of_dailies_grows_harder_and_each_line_wins_for_the_referee(app):
    week = [await daily_deals.deal_for(app, MONDAY + timedelta(n)) for n in range(7)]
    assert [d.draw for d in week] == [1, 1, 1, 1, 1, 3, 3]
    assert [d.level for d in week] == [1, 2, 3, 3, 4, 1, 3]
    for made in week:
        assert level_of(made.draw, win_rate(dealt(made.number, made.draw))) == made.level
        line = list(map(str, made.line))
        assert referee.replay(referee.deal(made.number), made.draw, 0, line).won


async def test_two_processes_get_the_same_daily(app, database_url, clock):
    other = await open_app(database_url, clock, seed=2)
    first, second = await asyncio.gather(
        daily_deals.deal_for(app, MONDAY), daily_deals.deal_for(other, MONDAY)
    )
    await other.close()
    assert first == second


async def test_tomorrows_daily_is_ready_before_midnight_and_cannot_be_played_early(app):
    await daily.prepare(app)
    tomorrow = await daily_deals.stored(app, TUESDAY)
    with pytest.raises(Refusal, match="not been dealt"):
        await enter(app, ADA, TUESDAY)
    with pytest.raises(Refusal, match="kept for a daily"):
        await deal(app, ADA, tomorrow.number)


async def test_the_time_never_falls_through_undo_restart_leaving_and_returning(app, clock):
    times = []
    first = await enter(app, ADA)
    for step, wait in ((actions.Undo, 200), (actions.Restart, -150), (actions.Undo, 4000)):
        await make(app, ADA, [DRAW])
        clock.now += wait
        times.append((await do(app, ADA, step(confirmed=True))).seconds)
        await deal(app, ADA, 1)
        assert (await enter(app, ADA)).id == first.id
    assert [round(seconds) for seconds in times] == [200, 200, 4050]


async def test_the_daily_leaves_a_casual_game_waiting(app):
    casual = await deal(app, ADA, 1)
    await make(app, ADA, [DRAW])
    await enter(app, ADA)
    await win(app, ADA)
    assert [record.id for record in await visitors.open_games(app, ADA.id)] == [casual.id]


async def test_begun_before_midnight_and_won_after_counts_for_the_old_day(app, clock):
    clock.set("2026-12-07 23:59")
    await enter(app, ADA)
    clock.set("2026-12-08 00:01")
    assert (await win(app, ADA)).day == MONDAY
    with pytest.raises(Refusal, match="still finishing"):
        await enter(app, BO, MONDAY)
    assert (await enter(app, ADA)).day == TUESDAY
    assert await day_board(app, MONDAY) == [(ADA.id, Win)]
    assert await day_board(app, TUESDAY) == [(ADA.id, Unfinished)]


async def test_a_daily_left_past_its_close_is_one_loss_and_then_only_practice(app, clock):
    await enter(app, ADA)
    await make(app, ADA, [DRAW])
    clock.set("2026-12-08 01:00")
    assert (await current(app, ADA)).outcome is Outcome.LOST
    assert (await enter(app, ADA, MONDAY)).kind is Kind.PRACTICE
    await win(app, ADA)
    figures = await stats.read(app, ADA.id, ADA.id)
    assert [(t.played, t.won) for t in figures.totals] == [(1, 0)]
    assert await day_board(app, MONDAY) == [(ADA.id, Unfinished)]


async def test_walking_away_from_a_daily_breaks_the_winning_streak(app, clock):
    await deal(app, ADA, 1)
    await win(app, ADA)
    await enter(app, ADA)
    await make(app, ADA, [DRAW])
    await deal(app, ADA, 1)
    clock.set("2026-12-09 12:00")
    await win(app, ADA)
    (totals,) = (await stats.read(app, ADA.id, ADA.id)).totals
    assert (totals.played, totals.won, totals.best_streak) == (3, 2, 1)


async def test_wins_just_after_midnight_and_just_before_the_next_but_one_are_a_streak(app, clock):
    for moment in ("2026-12-07 00:01", "2026-12-08 23:59"):
        clock.set(moment)
        await enter(app, ADA)
        await win(app, ADA)
    streak = (await stats.streaks(app, ADA.id)).won
    for moment, length in (("2026-12-10 00:59", 2), ("2026-12-10 01:00", 0)):
        clock.set(moment)
        assert streak.at(clock()) == length


async def test_a_day_won_late_after_the_next_still_joins_the_streak(app, clock):
    clock.set("2026-12-07 23:50")
    await enter(app, ADA)
    clock.set("2026-12-08 00:10")
    for day in (TUESDAY, MONDAY):
        await enter(app, ADA, day)
        await win(app, ADA)
    page = await leaderboards.read(app, 100, Leaderboard(Ranking.STREAK, MONDAY, Rules()), ADA.id)
    assert page.own.standing.length == 2


async def test_entering_twice_at_once_is_one_attempt(app):
    await daily.prepare(app)
    first, second = await asyncio.gather(enter(app, ADA), enter(app, ADA))
    assert first.id == second.id


@pytest.mark.skipif(not hasattr(time, "tzset"), reason="the time zone cannot be changed here")
@pytest.mark.parametrize("zone", ["NZST-12NZDT,M9.5.0,M4.1.0/3", "PST8PDT,M3.2.0,M11.1.0"])
def test_the_hosts_time_zone_and_its_clock_changes_do_not_move_the_day(zone, clock):
    before = os.environ.get("TZ")
    os.environ["TZ"] = zone
    time.tzset()
    try:
        for moment in ("2026-11-01 08:59", "2026-11-01 23:59", "2026-09-26 14:01", "2026-09-27"):
            clock.set(moment)
            assert str(day_of(clock())) == moment[:10]
    finally:
        os.environ.update({"TZ": before}) if before else os.environ.pop("TZ")
        time.tzset()
