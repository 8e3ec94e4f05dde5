import asyncio
from datetime import date, timedelta

import pytest

from benchmarks.plain_player import plain_player_wins
from bot.chat.social import daily
from bot.domain.records import Options
from bot.services.game import picking
from bot.services.social import daily_deals
from engine import Rules
from engine.moves import DRAW
from engine.solver import solve
from engine.solver.difficulty import grade
from tests.bot.chat.guest import Guest
from tests.known import RULE_SETS, dealt


@pytest.fixture
def database_url(sqlite_url):
    return sqlite_url


@pytest.mark.parametrize("rules", RULE_SETS, ids=str)
async def test_a_default_deal_is_winnable_and_truly_graded(app, rules):
    pick = await picking.choose(app, 1, Options(rules))
    board = dealt(pick.number, rules.draw, rules.passes)
    assert solve(board, seconds=600).moves
    assert (pick.proved, pick.difficulty) == (True, grade(board))


@pytest.mark.parametrize(("draw", "least"), [(1, 21), (3, 12)])
async def test_a_plain_player_wins_its_share_of_30_default_deals(app, draw, least):
    picks = [await picking.choose(app, 1, Options(Rules(draw))) for _ in range(30)]
    assert sum(plain_player_wins(pick.number, Rules(draw)) for pick in picks) >= least


async def test_a_double_press_gets_one_deal_and_no_refusal(app):
    first, second = await asyncio.gather(*(picking.choose(app, 1, Options()) for _ in "12"))
    assert first == second


@pytest.mark.parametrize("weekday", [0, 6])
async def test_a_dailys_par_is_reached_on_the_default_buttons(app, clock, weekday):
    day = date(2026, 12, 7) + timedelta(weekday)
    clock.set(f"{day} 12:00")
    ada = Guest(app)
    await ada.command(daily.command, None)
    made = await daily_deals.stored(app, day)
    while not (record := await ada.record()).won:
        assert record.game.line() == made.line[: record.game.moves]
        move, board = made.line[record.game.moves], f"board:{record.id}:{record.revision}"
        verb = "finish" if record.can_finish else "draw" if move == DRAW else f"tap:{move}"
        await ada.follow(f"{board}:{verb}")
    assert (made.coached, record.game.moves, record.helped) == (True, made.par, False)
