import asyncio

import pytest
from aiohttp import web

from bot.runtime import listening

REQUEST = b"GET / HTTP/1.1\r\nHost: here\r\n\r\n"


@pytest.fixture
async def connect(request, monkeypatch):
    """Opens a connection to a server that keeps three, and waits `request.param` s for each."""
    monkeypatch.setattr(listening, "_SECONDS_FOR_A_REQUEST", request.param)
    port, writers = listening.free_port(), []

    async def connect():
        reader, writer = await asyncio.open_connection("127.0.0.1", port)
        writers.append(writer)
        return reader, writer

    async with listening.listening(web.Application(), "127.0.0.1", port, "A", most_connections=3):
        yield connect
    for writer in writers:
        writer.close()


async def is_answered(reader, writer):
    writer.write(REQUEST)
    return b"HTTP/1.1 404" in await reader.readuntil(b"404: Not Found")


@pytest.mark.parametrize("connect", [0.05], indirect=True)
@pytest.mark.parametrize("sent", [b"", REQUEST[:-2], REQUEST])
async def test_a_connection_that_goes_silent_is_closed(connect, sent):
    reader, writer = await connect()
    writer.write(sent)
    await asyncio.wait_for(reader.read(), 60)
    assert reader.at_eof()


@pytest.mark.parametrize("connect", [600], indirect=True)
async def test_past_the_limit_the_longest_silent_makes_room(connect):
    busy, silent = await connect(), []
    for _ in range(10):
        silent.append(await connect())
        assert await is_answered(*busy)
    for reader, _ in silent[:-2]:
        assert await asyncio.wait_for(reader.read(), 60) == b""
    assert await is_answered(*silent[-1])
    assert await is_answered(*await connect())
