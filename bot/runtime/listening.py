"""Opening the port of one of the bot's web servers."""

from __future__ import annotations

import errno
import os
import socket

from aiohttp import web

from bot.domain.errors import SetupError


class PortInUse(SetupError):
    """Another program has the port, or another process of this one."""


def free_port() -> int:
    """A loopback port that nothing was listening on a moment ago."""
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return int(probe.getsockname()[1])


async def listen(runner: web.BaseRunner, host: str, port: int, settings: str) -> None:
    """Raises `SetupError`. `settings` is what the two settings' names start with, as `METRICS`."""
    try:
        await web.TCPSite(runner, host, port).start()
    except (socket.gaierror, UnicodeError):
        raise SetupError(f"{settings}_HOST is not an address of this machine.") from None
    except OSError as error:
        cause = os.strerror(error.errno) if error.errno else "not an address of this machine"
        fault = PortInUse if error.errno == errno.EADDRINUSE else SetupError
        raise fault(
            f"{settings}_PORT {port} cannot be opened on {settings}_HOST {host}: {cause}."
        ) from None
