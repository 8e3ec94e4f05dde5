import pytest

from tests.bot.world import Clock, open_app


@pytest.fixture
def clock():
    return Clock()


@pytest.fixture
async def app(database_url, clock):
    app = await open_app(database_url, clock)
    yield app
    await app.close()
