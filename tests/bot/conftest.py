import pytest

from bot.services import daily_deals
from tests.bot.world import Clock, open_app


@pytest.fixture
def clock():
    return Clock()


@pytest.fixture
async def app(database_url, clock):
    app = await open_app(database_url, clock)
    yield app
    await app.close()


@pytest.fixture(autouse=True)
def quick_par(monkeypatch):
    monkeypatch.setattr(daily_deals, "PAR_SECONDS", 0.02)
