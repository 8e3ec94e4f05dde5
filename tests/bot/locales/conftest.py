import pytest

from tests.bot.dailies import lay_out
from tests.bot.world import open_app


@pytest.fixture
async def app(sqlite_url, clock):
    app = await open_app(sqlite_url, clock)
    await lay_out(app, days=3)
    yield app
    await app.close()
