"""The ration of gateway sessions, over more restarts than a real process has time for."""

import pytest

from bot.services.app import App
from bot.services.gateway_budget import INTERVAL, SessionBudget
from bot.storage.database import Database
from tests.bot.world import Clock

DAY = 86_400


@pytest.fixture
async def app(database_url):
    app = App(Database(database_url), clock=Clock())
    await app.db.open()
    yield app
    await app.close()


async def test_a_day_of_crashes_stays_under_discords_limit(app):
    async def crash_loop():
        started = 0
        while not await SessionBudget(app, 1, shards=64).claim():
            started += 1
        return started

    at_once = await crash_loop()
    app.clock.now += DAY / 24
    assert 900 < at_once + 24 * await crash_loop() < 1000


async def test_twenty_restarts_are_free_and_a_clock_put_back_costs_one_wait(app):
    waits = [await SessionBudget(app, 1, shards=1).claim() for _ in range(21)]
    assert not any(waits[:20])
    assert waits[20] == pytest.approx(INTERVAL, abs=1)

    app.clock.now -= 365 * DAY
    assert await SessionBudget(app, 1, shards=1).claim() <= INTERVAL
    app.clock.now += INTERVAL
    assert not await SessionBudget(app, 1, shards=1).claim()


async def test_a_failing_database_does_not_lift_the_ration(tmp_path):
    app = App(Database(f"sqlite:///{tmp_path}/missing/klondike.db"), clock=Clock())
    budget = SessionBudget(app, 1, shards=1)
    waits = [await budget.claim() for _ in range(21)]
    await app.close()
    assert [bool(wait) for wait in waits] == [False] * 20 + [True]
