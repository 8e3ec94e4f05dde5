import discord as discord_py
import pytest
import pytest_asyncio

from bot.chat.client import point_at
from bot.chat.transport.connection import LiveClient
from bot.runtime.drawing import Drawing
from bot.runtime.settings import Settings
from bot.runtime.tasks import in_the_background
from tests.bot.world import Clock, open_app
from tests.process.loopback import Discord
from tests.process.payloads import TOKEN
from tests.process.people import GUILD, OTHER_GUILD, Person, until
from tests.process.running import Bot


@pytest.fixture
async def discord():
    async with Discord() as discord:
        discord.gateway.guilds[GUILD] = True
        yield discord
    assert not discord.refusals


@pytest.fixture
async def bot(discord, tmp_path):
    """Not yet started."""
    bot = Bot(discord, tmp_path, solver=False)
    yield bot
    await bot.kill()


@pytest.fixture
async def bot_with_solver(discord, tmp_path):
    bot = Bot(discord, tmp_path)
    yield bot
    await bot.kill()


@pytest.fixture
async def client(discord, sqlite_url, monkeypatch):
    """The bot in this process, so that its clock can be moved. No chore runs by itself."""
    for owner, name in (
        (discord_py.http.Route, "BASE"),
        (discord_py.gateway.DiscordWebSocket, "DEFAULT_GATEWAY"),
    ):
        monkeypatch.setattr(owner, name, getattr(owner, name))  # Put back afterwards.
    discord.gateway.guilds[OTHER_GUILD] = True
    point_at(discord.api_url, discord.gateway.url)
    app = await open_app(sqlite_url, Clock())
    settings = Settings(_env_file=None, discord_gateway_url=discord.gateway.url)
    async with LiveClient(app, settings, Drawing()) as client:
        await client.login(TOKEN)
        async with in_the_background(client.connect()):
            await until(lambda: discord.gateway.sessions)
            yield client
    await app.close()


@pytest_asyncio.fixture(scope="module", loop_scope="module")
async def shared_bot(request, tmp_path_factory):
    """One process for a module, with that module's `SETTINGS`."""
    async with Discord() as discord:
        discord.gateway.guilds[GUILD] = True
        settings = getattr(request.module, "SETTINGS", {})
        async with Bot(discord, tmp_path_factory.mktemp("bot"), **settings) as bot:
            yield bot


@pytest.fixture
def running(shared_bot):
    """The shared process. It must outlive the test, and keep to Discord's rules."""
    discord, logged = shared_bot.discord, len(shared_bot.log)
    discord.refusals.clear()
    discord.faults.clear()
    yield shared_bot
    assert shared_bot.process.returncode is None
    assert "Traceback" not in shared_bot.log[logged:]
    assert not discord.refusals


@pytest.fixture
def ann(running):
    return Person(running.discord, running.discord.new_id())


@pytest.fixture
def bob(running):
    return Person(running.discord, running.discord.new_id())
