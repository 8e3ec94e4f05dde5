import pytest

from tests.bot.table.room import room, shared  # noqa: F401
from tests.bot.table.site import Site
from tests.bot.world import open_app, visitor


@pytest.fixture
async def app(sqlite_url, clock):
    """On SQLite alone. The tests of sessions, whose SQL is the table's own, run on both."""
    app = await open_app(sqlite_url, clock)
    yield app
    await app.close()


@pytest.fixture
async def site(app, no_errors_logged):
    async with Site(app) as site:
        yield site


@pytest.fixture
def ada():
    return visitor(1, name="ada")


@pytest.fixture
def bo():
    return visitor(2, name="bo")
