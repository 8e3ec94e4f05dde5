import pytest

from tests.bot.world import Clock, open_app


@pytest.fixture
def clock():
    return Clock()


@pytest.fixture
def effort():
    """The coach makes no search, for speed. A module overrides this with 1 to have the real one."""
    return 0


@pytest.fixture
async def app(database_url, clock, effort):
    app = await open_app(database_url, clock, effort=effort)
    yield app
    await app.close()
