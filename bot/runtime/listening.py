"""The port of one of the bot's web servers, and the limits on its connections."""

from __future__ import annotations

import asyncio
import errno
import os
import socket
from collections.abc import AsyncIterator, Callable
from contextlib import AsyncExitStack, asynccontextmanager
from typing import Any, cast

from aiohttp import web

from bot.domain.errors import SetupError

_SECONDS_FOR_A_REQUEST = 15
"""A connection is closed if no request's headers have come so long after it, or its last answer."""


class PortInUse(SetupError):
    """Another program has the port, or another process of this one."""


def free_port(preferred: int = 0) -> int:
    """A loopback port that nothing was listening on a moment ago."""
    try:
        probe = socket.create_server(("127.0.0.1", preferred))
    except OSError:
        probe = socket.create_server(("127.0.0.1", 0))
    with probe:
        return int(probe.getsockname()[1])


@asynccontextmanager
async def listening(
    application: web.Application,
    host: str,
    port: int,
    settings: str,
    *,
    most_connections: int,
    **options: Any,
) -> AsyncIterator[None]:
    """Serve `application`, with aiohttp's `options`. Raises `SetupError` if the port cannot be had.

    `settings` is what the two settings' names start with, as `METRICS`.
    """
    runner = web.AppRunner(
        application, access_log=None, keepalive_timeout=_SECONDS_FOR_A_REQUEST, **options
    )
    await runner.setup()
    connections: dict[asyncio.Transport, None] = {}

    def accept() -> asyncio.Protocol:
        assert runner.server
        return _Counted(runner.server(), connections, most_connections)

    async with AsyncExitStack() as stack:
        stack.push_async_callback(runner.cleanup)
        stack.callback((await _open_port(accept, host, port, settings)).close)
        yield


async def _open_port(
    accept: Callable[[], asyncio.Protocol], host: str, port: int, settings: str
) -> asyncio.Server:
    try:
        return await asyncio.get_running_loop().create_server(accept, host, port, backlog=128)
    except (socket.gaierror, UnicodeError):
        raise SetupError(f"{settings}_HOST is not an address of this machine.") from None
    except OSError as error:
        cause = os.strerror(error.errno) if error.errno else "not an address of this machine"
        fault = PortInUse if error.errno == errno.EADDRINUSE else SetupError
        raise fault(
            f"{settings}_PORT {port} cannot be opened on {settings}_HOST {host}: {cause}."
        ) from None


class _Counted(asyncio.Protocol):
    """Passes a connection on to aiohttp, which sets no limit on how many there are.

    Past the limit, the one that has been silent longest is closed. Refusing the newest would let
    idle connections shut everyone out.
    """

    def __init__(
        self, handler: asyncio.Protocol, connections: dict[asyncio.Transport, None], most: int
    ) -> None:
        """`connections` is shared by all of a port's, and has the longest silent first."""
        self._handler, self._connections, self._most = handler, connections, most

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        if len(self._connections) >= self._most:
            longest_silent = next(iter(self._connections))
            del self._connections[longest_silent]
            longest_silent.abort()
        self._transport = cast(asyncio.Transport, transport)
        self._connections[self._transport] = None
        self._handler.connection_made(transport)

    def data_received(self, data: bytes) -> None:
        self._connections.pop(self._transport, None)
        self._connections[self._transport] = None
        self._handler.data_received(data)

    def connection_lost(self, error: Exception | None) -> None:
        self._connections.pop(self._transport, None)
        self._handler.connection_lost(error)

    def pause_writing(self) -> None:
        self._handler.pause_writing()

    def resume_writing(self) -> None:
        self._handler.resume_writing()
