import pytest
import simcord

from bot.chat.client import Client
from tests.bot.chat.club import Club
from tests.bot.world import open_app

# SimCord polls every 50 ms while it waits for the bot, which would be most of a test's time.
simcord.Env._settle_internal.__kwdefaults__["idle"] = 0.001


@pytest.fixture
def database_url(sqlite_url):
    """Screens are the same on either database, and the services are tested on both."""
    return sqlite_url


@pytest.fixture
async def env(sqlite_url, clock):
    app = await open_app(sqlite_url, clock)
    env = simcord.Env(Client(app, shard_count=1), shard_count=1, settle_timeout=60)
    await env.start()
    yield env
    await env.shutdown()
    await app.close()


@pytest.fixture
def club(env, no_errors_logged):
    return Club(env, env.bot.app)


@pytest.fixture
def ada(club):
    return club.join("ada")


@pytest.fixture
def bo(club):
    return club.join("bo")
