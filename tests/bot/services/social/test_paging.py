from datetime import date

import pytest

from bot.domain.days import Streak
from bot.domain.standings import Leaderboard, Ranking
from bot.services.account import visitors
from bot.services.social import leaderboards
from bot.storage import standings
from tests.bot.world import visitor

BOARD = Leaderboard(Ranking.STREAK, date.min)


@pytest.mark.parametrize("players", [0, 10, 43])
async def test_the_pages_of_a_board_with_ties_list_everyone_once_in_order(app, players):
    keys = {player: player * 5 % 7 for player in range(1, players + 1)}
    lapsed = {99: Streak(9, expires_at=1)}
    for player, standing in (
        {p: Streak(7 - key, expires_at=2**40) for p, key in keys.items()} | lapsed
    ).items():
        await visitors.enrol(app, visitor(player))
        async with app.db.transaction() as connection:
            await standings.post(connection, player, {BOARD: standing}, reached_at=0)
    expected = list(enumerate(sorted(keys, key=keys.get), 1))

    first = await leaderboards.read(app, 100, BOARD, 99)
    pages = [
        await leaderboards.read(app, 100, BOARD, 99, number) for number in range(first.last + 1)
    ]
    assert (first.players, first.own) == (players, None)
    assert [(row.place, row.player_id) for page in pages for row in page.rows] == expected
    for place, player in expected:
        page = await leaderboards.read(app, 100, BOARD, player, number=1000)
        assert (page.players, page.own.place, page.rows) == (players, place, pages[-1].rows)
