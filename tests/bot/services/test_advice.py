import asyncio
import threading

import pytest

from bot.domain import actions
from bot.domain.errors import Busy
from bot.runtime.solving import Solver
from bot.runtime.workers import Workers
from bot.services import play
from engine import Rules
from engine.hints import ranked_hints
from engine.solver import solve
from tests.bot.world import current, deal, do, make, set_position, visitor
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


async def test_before_the_solver_is_ready_deals_are_still_winnable_and_hints_claim_nothing(app):
    app.solver = Solver()
    record = await deal(app, ADA, rules=Rules(1))
    assert record.proved
    assert solve(record.board, seconds=30).moves
    found = await play.act(app, ADA, actions.Hint())
    assert found.pointer == actions.Pointer(tuple(ranked_hints(record.board)[:1]))
    assert (await current(app, ADA)).helped


async def test_past_the_pools_bound_a_hint_falls_back_on_the_ranked_one(app):
    record = await deal(app, ADA, 1)
    app.hints = Workers("hints", threads=1, depth=1)
    release = threading.Event()
    holding = asyncio.create_task(app.hints.run(2, release.wait))
    await asyncio.sleep(0)
    try:
        with pytest.raises(Busy, match="your last request"):
            await app.hints.run(2, int)
        found = await play.act(app, ADA, actions.Hint())
    finally:
        release.set()
    await holding
    assert found.pointer.moves == tuple(ranked_hints(record.board)[:1])
    assert (await do(app, ADA, actions.Hint())).plan


async def test_auto_complete_asks_the_solver_where_plain_play_fails(app):
    # 9♠ lies under 10♠ for ever, unless a red Jack comes down to take it.
    board = position("1: KS | stock: QS | waste: JS 9S TS | home: KC KD KH 8S", draw=3, passes=1)
    await set_position(app, await deal(app, ADA, 1, rules=board.rules), board)
    record = await make(app, ADA, board.legal_moves()[:1])
    assert record.can_finish
    assert (await do(app, ADA, actions.Complete())).won
