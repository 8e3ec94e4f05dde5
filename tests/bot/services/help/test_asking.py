import pytest

from bot.domain import actions
from bot.runtime.solving import Solver
from engine import Rules
from engine.solver import solve
from tests.bot.world import deal, do, make, set_position, visitor
from tests.known import RULE_SETS, position

ADA = visitor(1)


@pytest.mark.parametrize("rules", RULE_SETS, ids=str)
async def test_a_new_deal_is_winnable_under_its_own_rules(app, rules):
    record = await deal(app, ADA, rules=rules, difficulty="medium")
    assert (record.proved, record.difficulty) == (True, "medium")
    assert record.board.play_all(solve(record.board, seconds=30).moves).won


async def test_only_a_proved_deal_is_called_winnable(app):
    assert not (await deal(app, ADA, winnable=False)).proved
    assert not (await deal(app, ADA, 1)).proved


async def test_before_the_solver_is_ready_deals_are_still_winnable(app):
    app.solver = Solver()
    record = await deal(app, ADA, rules=Rules(1))
    assert record.proved
    assert solve(record.board, seconds=30).moves


async def test_auto_complete_asks_the_solver_where_plain_play_fails(app):
    # 9♠ lies under 10♠ for ever, unless a red Jack comes down to take it.
    board = position("1: KS | stock: QS | waste: JS 9S TS | home: KC KD KH 8S", draw=3, passes=1)
    await set_position(app, await deal(app, ADA, 1, rules=board.rules), board)
    record = await make(app, ADA, board.legal_moves()[:1])
    assert record.can_finish
    assert (await do(app, ADA, actions.Complete())).won
