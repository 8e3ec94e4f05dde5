"""`klondike run`: the bot's life, from logging in to a clean stop."""

from __future__ import annotations

import asyncio
import logging
import signal
from contextlib import suppress

import discord

from bot.client import Client, point_at
from bot.config import Settings
from bot.errors import SetupError
from bot.services.app import App
from bot.services.limits import RateLimit
from bot.storage.database import Database
from renderer.board import warm_up

log = logging.getLogger(__name__)

_CHORES_EVERY = 60
_DRAIN_SECONDS = 8


async def serve(settings: Settings) -> None:
    if settings.discord_token is None:
        raise SetupError("DISCORD_TOKEN is not set. Put it in .env, or try `klondike demo`.")
    point_at(settings.discord_api_url, settings.discord_gateway_url)
    app = App(Database(settings.database_url), RateLimit(settings.rate_limit))
    app.policy_url = settings.privacy_policy_url
    stop = asyncio.Event()
    for number in (signal.SIGINT, signal.SIGTERM):
        with suppress(NotImplementedError):  # On Windows, Ctrl+C cancels this task instead.
            asyncio.get_running_loop().add_signal_handler(number, stop.set)
    tasks: list[asyncio.Task[object]] = []
    try:
        await app.db.open()
        await asyncio.to_thread(warm_up)
        async with Client(app, settings.shard_count, settings.shard_ids) as client:
            connection = asyncio.create_task(
                client.start(settings.discord_token.get_secret_value())
            )
            tasks += [connection, asyncio.create_task(stop.wait())]
            tasks += [asyncio.create_task(app.solver.load()), asyncio.create_task(_chores(client))]
            await asyncio.wait(tasks[:2], return_when=asyncio.FIRST_COMPLETED)
            if connection.done():
                connection.result()
            await client.desk.drain(_DRAIN_SECONDS)
    except discord.LoginFailure:
        raise SetupError("Discord rejected DISCORD_TOKEN. Reset it in the portal.") from None
    finally:
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)
        await app.close()
    log.info("Stopped.")


async def _chores(client: Client) -> None:
    await client.wait_until_ready()
    while True:
        await client.do_chores()
        await asyncio.sleep(_CHORES_EVERY)
