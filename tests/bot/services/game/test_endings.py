import json
from dataclasses import replace
from datetime import date

import pytest

from bot.domain import actions
from bot.domain.errors import Refusal
from bot.domain.standings import Bankroll, Leaderboard, Ranking
from bot.services.account import privacy, stats, visitors
from bot.services.social import daily, daily_deals, leaderboards, servers
from bot.storage import players, schema
from engine import Rules
from engine.moves import DRAW
from tests.bot.world import WIN, deal, do, make, take_help, visitor, win

ADA, BO = visitor(1), visitor(2)
TODAY = date(2026, 12, 7)
VEGAS = Rules(scoring="vegas")


async def totals(app, who=ADA):
    (found,) = (await stats.read(app, who.id, who.id)).totals
    return found


async def listed(app, guild=100, ranking=Ranking.TIME):
    page = await leaderboards.read(app, guild, Leaderboard(ranking, TODAY), 0)
    return [row.player_id for row in page.rows]


async def set_a_record(app, who):
    await deal(app, who)
    return await win(app, who)


async def test_a_pause_adds_at_most_two_minutes_to_a_casual_game(app, clock):
    await deal(app, ADA, 1)
    for pause in (30, 8 * 3600, -50):
        clock.now += pause
        record = await make(app, ADA, [DRAW])
    assert round(record.seconds) == 150


async def test_restarting_and_dealing_over_cannot_protect_a_streak_or_a_bankroll(app):
    await deal(app, ADA, 1, rules=VEGAS)
    await make(app, ADA, WIN)
    await deal(app, ADA, 1, rules=VEGAS)
    await make(app, ADA, [DRAW])
    await do(app, ADA, actions.Restart())
    await deal(app, ADA, 2, rules=VEGAS)
    await deal(app, ADA, 3, rules=VEGAS)  # Deal 2 was only looked at: no loss, but no refund.
    found = await totals(app)
    assert (found.played, found.streak, found.best_streak) == (2, 0, 1)
    assert found.bankroll == 208 - 3 * 52
    assert (await stats.read(app, ADA.id, ADA.id)).recent == [True, False]


async def test_bests_need_a_deal_that_the_bot_chose_and_no_help(app, clock):
    await deal(app, ADA, 1)
    await win(app, ADA)
    await deal(app, ADA)
    await take_help(app, ADA)
    await win(app, ADA)
    assert ((await totals(app)).won, (await totals(app)).best_time) == (2, None)
    assert await listed(app) == []
    wins = []
    for seconds in (100, 50, 80):
        await deal(app, ADA)
        clock.now += seconds
        wins.append(await win(app, ADA))
    found = await totals(app)
    assert (found.best_time, found.best_score) == (50, max(record.total for record in wins))
    assert found.fewest_moves == min(record.game.moves for record in wins)
    assert await listed(app) == [ADA.id]


async def test_the_bankroll_board_counts_only_the_bots_deals_within_one_rule_set(app):
    await deal(app, ADA, 1, rules=VEGAS)
    await win(app, ADA)
    for rules in (VEGAS, VEGAS, Rules(3, 3, "vegas")):
        await deal(app, ADA, rules=rules)
        await win(app, ADA)
    page = await leaderboards.read(app, 100, Leaderboard(Ranking.BANKROLL, TODAY), ADA.id)
    assert page.own.standing == Bankroll(416, 2, 0)
    await deal(app, ADA, rules=VEGAS)
    await take_help(app, ADA)
    await win(app, ADA)
    await deal(app, ADA, rules=VEGAS)  # And walks away.
    page = await leaderboards.read(app, 100, Leaderboard(Ranking.BANKROLL, TODAY), ADA.id)
    assert page.own.standing == Bankroll(3 * 208 - 52, 3, 1)


async def test_stats_and_the_bankroll_board_count_the_same_games(app):
    async def both():
        page = await leaderboards.read(app, 100, Leaderboard(Ranking.BANKROLL, TODAY), ADA.id)
        found = await totals(app)
        assert page.own.standing == Bankroll(found.bankroll, found.played)
        return found.bankroll, found.played

    for stakes in (1, 2):
        await deal(app, ADA, rules=VEGAS)
        assert await both() == (-52 * stakes, 0)
    await win(app, ADA)
    assert await both() == (208 - 52, 1)


async def test_each_achievement_is_earned_once_and_not_by_help(app):
    await deal(app, ADA, 1)
    await take_help(app, ADA)
    assert (await make(app, ADA, WIN)).earned == ("first_win",)
    await deal(app, ADA, 1, rules=VEGAS)
    assert (await make(app, ADA, WIN)).earned == ("no_undo", "one_pass", "vegas_profit")
    await deal(app, ADA, 1, rules=Rules(3))
    assert (await win(app, ADA)).earned == ("draw_three",)
    await daily.enter(app, await visitors.enrol(app, ADA), TODAY)
    assert (await make(app, ADA, (await daily_deals.stored(app, TODAY)).line)).earned == (
        "quick",
        "par",
    )
    for earned in (("hard",), (), ("five_running",)):
        await deal(app, ADA, difficulty="hard")
        record = await win(app, ADA)
        assert record.earned == earned


async def test_a_player_brings_their_results_to_a_server_once_they_use_the_bot_there(app):
    await set_a_record(app, visitor(1, guild=None))
    assert await listed(app) == []
    await visitors.enrol(app, ADA)
    assert (await listed(app), await listed(app, 200)) == ([ADA.id], [])


async def test_a_long_board_pages_and_always_finds_the_callers_place(app, clock):
    for number in range(1, 24):
        await daily.enter(app, await visitors.enrol(app, visitor(number)), TODAY)
    board = Leaderboard(Ranking.DAY, TODAY)
    first = await leaderboards.read(app, 100, board, 22)
    assert ([row.place for row in first.rows], first.own.place) == (list(range(1, 11)), 22)
    past_the_end = await leaderboards.read(app, 100, board, 4, number=9)
    assert [row.player_id for row in past_the_end.rows] == [21, 22, 23]
    assert (past_the_end.own.place, past_the_end.players) == (4, 23)


async def test_hiding_and_removal_take_a_player_off_boards_until_undone(app):
    await visitors.enrol(app, visitor(1, guild=200))
    await set_a_record(app, ADA)
    await servers.remove(app, 100, ADA.id)
    await set_a_record(app, ADA)
    assert (await listed(app), await listed(app, 200)) == ([], [ADA.id])
    await visitors.change(app, ADA.id, lambda player: replace(player, hidden=True))
    await servers.restore(app, 100, ADA.id)
    assert (await listed(app), await listed(app, 200)) == ([], [])
    with pytest.raises(Refusal, match="hidden"):
        await stats.read(app, ADA.id, BO.id)
    await visitors.change(app, ADA.id, lambda player: replace(player, hidden=False))
    assert (await listed(app), await listed(app, 200)) == ([ADA.id], [ADA.id])


async def test_deleting_leaves_no_row_of_the_player_and_spares_everyone_else(app):
    for who in (ADA, BO):
        await set_a_record(app, who)
    await privacy.delete(app, ADA.id)
    async with app.db.read() as connection:
        gone, kept = [await players.export(connection, who.id) for who in (ADA, BO)]
    assert not any(gone.values())
    assert all(kept[table] for table in ("players", "games", "members", "standings", "totals"))
    assert await listed(app) == [BO.id]


async def test_deleting_gives_no_second_daily_and_undoes_no_removal(app, clock):
    await daily.enter(app, await visitors.enrol(app, ADA), TODAY)
    await servers.remove(app, 100, ADA.id)
    await privacy.delete(app, ADA.id)
    with pytest.raises(Refusal, match="had your one attempt"):
        await daily.enter(app, await visitors.enrol(app, ADA), TODAY)
    await set_a_record(app, ADA)
    assert await listed(app) == []
    clock.set("2026-12-08 01:00")
    await privacy.forget_expired(app)
    async with app.db.read() as connection:
        assert (await connection.execute(schema.marks.select())).all() == []


async def test_an_export_withholds_the_cards_of_an_open_daily_and_a_game_in_play(app, clock):
    await daily.enter(app, await visitors.enrol(app, ADA), TODAY)
    attempt = await win(app, ADA)
    casual = await deal(app, ADA)
    text = (await privacy.export(app, ADA.id))[1].decode()
    assert len(json.loads(text)["games"]) == 2
    for secret in (str(attempt.number), str(casual.number), "stock:", "-F"):
        assert secret not in text
    clock.set("2026-12-08 01:00")
    assert str(attempt.number) in (await privacy.export(app, ADA.id))[1].decode()


async def test_a_server_left_while_the_bot_was_down_loses_its_data_and_no_other_does(app, clock):
    for guild in (100, 200, 300, 400):
        await visitors.enrol(app, visitor(1, guild))
    await set_a_record(app, ADA)
    await servers.reconcile(app, 7, [100, 200, 300], lambda guild: True)
    await servers.reconcile(app, 8, [], lambda guild: True)  # Another application's token.
    await servers.reconcile(app, 7, [100], lambda guild: guild != 300)
    clock.set("2026-12-14 11:59")
    await servers.reconcile(app, 7, [100], lambda guild: guild != 300)
    await privacy.forget_expired(app)
    assert await listed(app, 200) == [ADA.id]
    clock.set("2026-12-14 12:01")
    await privacy.forget_expired(app)
    assert [bool(await listed(app, g)) for g in (100, 200, 300, 400)] == [True, False, True, True]
    assert (await totals(app)).won == 1
