"""Staying connected to Discord, without using up the sessions that it allows in a day."""

from __future__ import annotations

import asyncio
import logging
from collections.abc import Iterator
from typing import Any

import aiohttp
import discord
import yarl

from bot.chat.client import Client
from bot.runtime.drawing import Drawing
from bot.runtime.settings import Settings
from bot.services.app import App
from bot.services.gateway_budget import SessionBudget

log = logging.getLogger(__name__)

_DRAIN_SECONDS = 8
"""How long a stop waits for replies. Docker allows 10 s between SIGTERM and SIGKILL."""
_SPARE_SESSIONS = 10
"""How many of the day's sessions the bot leaves unused."""
_MOST_CONNECTIONS = 200
"""discord.py sets no limit, so a burst of replies could use up the process's open files."""
_SECONDS_A_CALL = 40
"""For a call with the bot's token, waits for a rate limit included. aiohttp allows five minutes."""


def pauses() -> Iterator[int]:
    """Seconds to wait after each failure in a row."""
    yield from (1, 2, 4, 8, 15, 30, 60, 120)
    while True:
        yield 300


class _LaunchFailed(Exception):
    """Ends discord.py's own retry of a shard, so that `launch_shard` can choose the pause."""


class LiveClient(Client):
    """The client as `klondike run` uses it, on a real gateway."""

    def __init__(self, app: App, settings: Settings, drawing: Drawing) -> None:
        connector = aiohttp.TCPConnector(limit=_MOST_CONNECTIONS)
        super().__init__(app, settings.shard_count, settings.shard_ids, drawing, connector)
        _limit_calls(self.http)
        self._gateway_url = settings.discord_gateway_url
        self._launched: set[int] = set()
        self._budget: SessionBudget | None = None

    async def close(self) -> None:
        try:
            await self.dispatcher.drain(_DRAIN_SECONDS)
        finally:
            await super().close()

    async def launch_shards(self) -> None:
        """First ask Discord how many sessions are left: it counts other machines' too."""
        needed = _SPARE_SESSIONS + (len(self.shard_ids or ()) or self.shard_count or 1)
        while (limits := await self.fetch_session_start_limits()).remaining < needed:
            seconds = max(limits.reset_after / 1000, 1)
            log.warning(
                "Discord allows only %d more connections today, and resets the token after that. "
                "Waiting %.0f s for a new allowance.",
                limits.remaining,
                seconds,
            )
            await asyncio.sleep(seconds)
        await super().launch_shards()

    async def launch_shard(
        self, gateway: yarl.URL, shard_id: int, *, initial: bool = False
    ) -> None:
        # After a failure discord.py calls this again, every 5 s until the stack overflows.
        if shard_id in self._launched:
            raise _LaunchFailed
        self._launched.add(shard_id)
        gateway = yarl.URL(self._gateway_url or gateway)
        for pause in pauses():
            await self._sessions.wait()
            try:
                await super().launch_shard(gateway, shard_id, initial=initial)
                return
            except _LaunchFailed:
                await asyncio.sleep(pause)

    async def before_identify_hook(self, shard_id: int | None, *, initial: bool = False) -> None:
        await super().before_identify_hook(shard_id, initial=initial)
        # If this waits so long that discord.py gives up, it tries again on a new socket.
        await self._sessions.take()
        self.note_cached_guilds(shard_id)

    @property
    def _sessions(self) -> SessionBudget:
        if self._budget is None:  # Made late, as it needs what logging in tells us.
            self._budget = SessionBudget(self.app, self._application_id, self.shard_count or 1)
        return self._budget


def _limit_calls(http: discord.http.HTTPClient) -> None:
    """Give each call a time limit, and make it safe to cancel.

    A call that meets a global 429 shuts a gate on all the others while it waits. If it is
    cancelled meanwhile, discord.py never opens the gate again.
    """
    request = http.request

    async def limited(*args: Any, **kwargs: Any) -> Any:
        async with asyncio.timeout(_SECONDS_A_CALL):
            try:
                return await request(*args, **kwargs)
            except asyncio.CancelledError:
                http._global_over.set()  # If the limit still holds, the next call is told so.
                raise

    http.request = limited  # type: ignore[method-assign]


def operator_fault(error: Exception) -> str | None:
    """What the operator must put right, if trying again cannot help."""
    code = error.code if isinstance(error, discord.ConnectionClosed) else None
    unauthorised = isinstance(error, discord.HTTPException) and error.status == 401
    if isinstance(error, discord.LoginFailure) or unauthorised or code == 4004:
        return "Discord rejected DISCORD_TOKEN. Reset it in the portal."
    if code in (4010, 4011):
        return "Discord refused these shards. Raise SHARD_COUNT, or leave it unset."
    if code in (4012, 4013):
        return f"Discord no longer takes this release (close code {code}). Upgrade the bot."
    return None
