import asyncio
import socket
from types import SimpleNamespace

import aiohttp
import psutil
import pytest
from prometheus_client.parser import text_string_to_metric_families

from bot.chat.client import Client
from bot.cli.monitoring import serving
from bot.domain.errors import SetupError
from bot.runtime.settings import Settings
from bot.services.app import App
from bot.storage.inspection import connected
from tests.bot.cli.databases import execute
from tests.process.loopback import Discord
from tests.process.people import PATIENCE, Person
from tests.process.running import Bot


@pytest.fixture
def port():
    with socket.create_server(("127.0.0.1", 0)) as free:
        return free.getsockname()[1]


@pytest.fixture
async def client(sqlite_url):
    async with connected(sqlite_url) as db:
        await db.open()
        yield Client(App(db))


async def get(port, path):
    async with aiohttp.request("GET", f"http://127.0.0.1:{port}{path}") as response:
        return response.status, await response.text()


async def eventually(port, path, text):
    async with asyncio.timeout(PATIENCE):
        while text not in (answer := await get(port, path))[1]:  # noqa: ASYNC110
            await asyncio.sleep(0.02)
    return answer


def listening():
    sockets = psutil.Process().net_connections("tcp")
    return {tuple(each.laddr) for each in sockets if each.status == psutil.CONN_LISTEN}


async def test_a_running_bot_reports_its_work_and_a_lost_gateway(tmp_path, port):
    async with Discord() as discord, Bot(discord, tmp_path, solver=False, METRICS_PORT=str(port)):
        assert await eventually(port, "/health", "ok") == (200, "ok\n")
        ada = Person(discord, 424242424242)
        await ada.slash("solitaire new", deal=1)
        await ada.slash("solitaire move", moves="KH-F")
        _, text = await eventually(port, "/metrics", '_count{outcome="refused"} 1.0')
        values = {
            (sample.name, *sample.labels.values()): sample.value
            for family in text_string_to_metric_families(text)
            for sample in family.samples
        }
        assert values["klondike_interaction_seconds_count", "ok"] == 1
        assert values["klondike_interaction_seconds_count", "failed"] == 0
        assert values["klondike_lane_depth", "hints"] == 0
        assert values["klondike_gateway_up", "0"] == 1
        assert ("klondike_gateway_latency_seconds", "0") in values
        assert not psutil.LINUX or values["process_resident_memory_bytes",] > 0
        assert str(ada.id) not in text

        discord.gateway.down = True
        await discord.gateway.sessions[0].drop()
        status, _ = await eventually(port, "/health", "The gateway is not connected")
        assert status == 503


async def test_health_names_each_cause(client, port, sqlite_url):
    async with serving(Settings(metrics_port=port), client):
        assert await get(port, "/health") == (503, "The gateway is not connected.\n")
        client.is_ready = lambda: True
        assert await get(port, "/health") == (200, "ok\n")
        await execute(sqlite_url, "DROP TABLE notes")
        status, text = await get(port, "/health")
    assert status == 503
    assert text.startswith("The database is")


async def test_health_names_the_shard_that_is_down(client, port, monkeypatch):
    shards = {n: SimpleNamespace(is_closed=lambda n=n: n == 3) for n in (2, 3)}
    monkeypatch.setattr(Client, "shards", shards)
    client.is_ready = lambda: True
    async with serving(Settings(metrics_port=port), client):
        assert await get(port, "/health") == (503, "The gateway is not connected (shard 3).\n")


async def test_the_solver_is_reported_once_it_is_ready(client, port):
    async with serving(Settings(metrics_port=port), client):
        assert "klondike_solver_ready 0.0" in (await get(port, "/metrics"))[1]
        client.app.solver.ready = True
        assert "klondike_solver_ready 1.0" in (await get(port, "/metrics"))[1]


async def test_a_port_is_open_only_when_asked_for_and_only_on_loopback(client, port):
    before = listening()
    async with serving(Settings(), client):
        assert listening() == before
    async with serving(Settings(metrics_port=port), client):
        assert listening() - before == {("127.0.0.1", port)}
    assert listening() == before


async def test_a_taken_port_is_the_operators_to_fix(client):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        settings = Settings(metrics_port=taken.getsockname()[1])
        with pytest.raises(SetupError, match=r"METRICS_PORT \d+ cannot be opened"):
            async with serving(settings, client):
                pass
