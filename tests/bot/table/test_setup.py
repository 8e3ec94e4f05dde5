"""The table's settings, and the real process that reads them."""

import aiohttp
import psutil
import pytest

from bot.domain.errors import SetupError
from bot.runtime.listening import free_port
from bot.runtime.settings import Settings
from tests.bot.table.site import Caller
from tests.process.loopback import Discord
from tests.process.people import Person
from tests.process.running import Bot


@pytest.fixture
def load(monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)

    def load(**settings):
        for name, value in settings.items():
            monkeypatch.setenv(name, value)
        return Settings.load()

    return load


@pytest.mark.parametrize(
    ("typed", "read"),
    [
        ("https://cards.example.org", "https://cards.example.org/"),
        ('"https://Cards.Example.org:443/games/" ', "https://cards.example.org/games/"),
        ("https://kärten.example:8443/a/b", "https://xn--krten-gra.example:8443/a/b/"),
        ("http://localhost:9130", "http://localhost:9130/"),
        ("http://192.168.1.5:9130/", "http://192.168.1.5:9130/"),
    ],
)
def test_the_address_is_read_as_a_browser_will_write_it(load, typed, read):
    settings = load(TABLE_URL=typed, TABLE_PORT="9130")
    assert (settings.table_url, settings.table_host) == (read, "127.0.0.1")


@pytest.mark.parametrize(
    ("settings", "why"),
    [
        ({"TABLE_URL": "cards.example.org"}, "TABLE_URL: must be an address that starts with"),
        ({"TABLE_URL": "http://cards.example.org"}, "TABLE_URL: must start with https://"),
        ({"TABLE_URL": "https://cards.example.org/#x"}, "TABLE_URL: must be a host"),
        ({"TABLE_URL": "https://me:s3cret@cards.example.org"}, "TABLE_URL: must be a host"),
        ({"TABLE_URL": "https://cards.example.org/{x}"}, "TABLE_URL: must be a host"),
        ({"TABLE_URL": "https://cards"}, "TABLE_URL: must have a whole host name"),
        ({"TABLE_URL": ""}, "TABLE_PORT needs TABLE_URL"),
        ({"TABLE_PORT": ""}, "TABLE_URL needs TABLE_PORT"),
        ({"METRICS_PORT": "9130"}, "must differ"),
    ],
)
def test_a_setting_that_cannot_work_is_named(load, settings, why):
    with pytest.raises(SetupError, match=why):
        load(**{"TABLE_URL": "https://cards.example.org", "TABLE_PORT": "9130"} | settings)


async def test_a_session_outlives_a_killed_bot_and_there_is_no_listener_unasked(tmp_path):
    port = free_port()
    origin = f"http://127.0.0.1:{port}"
    async with Discord() as discord, aiohttp.ClientSession() as http:
        caller, ann = Caller(http, f"{origin}/", origin), Person(discord, 1)
        table = {"TABLE_URL": origin, "TABLE_PORT": str(port), "LOG_LEVEL": "DEBUG"}
        async with Bot(discord, tmp_path, solver=False, **table) as bot:
            await ann.deal()
            link = (await ann.slash("solitaire table")).message.controls[0]["url"]
            await caller.redeem(link)
            await caller.do("resume")
            await caller.play("D")
            assert link.partition("#")[2] not in bot.log
            assert caller.session not in bot.log
        async with Bot(discord, tmp_path, solver=False, **table) as bot:
            assert len((await caller.play("D"))["game"]["position"]["waste"]) == 2
            assert await bot.stop() == 0
        async with Bot(discord, tmp_path, solver=False) as bot:
            sockets = psutil.Process(bot.process.pid).net_connections()
            assert not [each for each in sockets if each.status == psutil.CONN_LISTEN]
        assert not discord.refusals
