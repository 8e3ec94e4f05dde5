"""`klondike run`: the bot, from logging in to a clean stop."""

from __future__ import annotations

import asyncio
import gc
import logging
import signal
import sys
import time
from contextlib import suppress

from bot.chat.client import Client, point_at
from bot.chat.scheduled.chores import keep_doing
from bot.chat.transport.connection import LiveClient, operator_fault, pauses
from bot.chat.transport.faults import DISCORD_FAULTS, seconds_to_stay_away
from bot.cli.monitoring import serving
from bot.domain.errors import Busy, SetupError, StorageError
from bot.runtime.drawing import Drawing
from bot.runtime.settings import Settings
from bot.runtime.tasks import in_the_background, stoppable
from bot.services.app import App
from bot.services.limits import RateLimit
from bot.storage.database import Database
from bot.table.server import serving_table
from engine import KlondikeError

log = logging.getLogger(__name__)

_ALLOCATIONS_BETWEEN_COLLECTIONS = 20_000
_SECONDS_A_THREAD_KEEPS_THE_GIL = 0.001
_STEADY_AFTER = 600
"""Seconds of running after which earlier failures no longer lengthen the next pause."""


async def serve(settings: Settings) -> None:
    """Run until SIGTERM or Ctrl+C. A second signal does not wait for the replies in flight."""
    if settings.discord_token is None:
        raise SetupError("DISCORD_TOKEN is not set. Put it in .env, or try `klondike demo`.")
    point_at(settings.discord_api_url, settings.discord_gateway_url)
    running = asyncio.create_task(_run(settings, settings.discord_token.get_secret_value()))
    for number in (signal.SIGINT, signal.SIGTERM):
        with suppress(NotImplementedError):  # On Windows, Ctrl+C cancels this task instead.
            asyncio.get_running_loop().add_signal_handler(number, running.cancel)
    with suppress(asyncio.CancelledError):
        await running
    log.info("Stopped.")


async def _run(settings: Settings, token: str) -> None:
    app = App(Database(settings.database_url), RateLimit(settings.rate_limit))
    app.policy_url, app.table_url = settings.privacy_policy_url, settings.table_url
    drawing = Drawing()
    try:
        await stoppable(app.db.open())
        app.solver.start()
        await drawing.start()
        # The table stays open while Discord is out of reach.
        table = serving_table(app, drawing, settings.table_host, settings.table_port)
        async with table, in_the_background(_tune_once_loaded(app)):
            await _stay_connected(app, drawing, settings, token)
    except StorageError as error:
        raise SetupError(f"{error} ({app.db.place})") from None
    finally:
        await drawing.close()
        await app.close()


async def _stay_connected(app: App, drawing: Drawing, settings: Settings, token: str) -> None:
    waits, pause = pauses(), 0.0
    while True:
        # A client that has failed cannot be used again.
        client = LiveClient(app, settings, drawing)
        async with serving(settings, client), client:
            await asyncio.sleep(pause)
            started = time.monotonic()
            try:
                async with in_the_background(_do_chores(client)):
                    await stoppable(client.start(token))
            except KlondikeError:
                raise
            except Exception as error:
                if fault := operator_fault(error):
                    raise SetupError(fault) from None
                if time.monotonic() - started > _STEADY_AFTER:
                    waits = pauses()
                pause = max(next(waits), seconds_to_stay_away(error))
                log.warning(
                    "No connection to Discord (%s). Trying again in %d s.",
                    f"{type(error).__name__}: {error}".splitlines()[0][:200],
                    pause,
                    exc_info=not isinstance(error, DISCORD_FAULTS),
                )


async def _tune_once_loaded(app: App) -> None:
    """Keep the interpreter's own pauses short, as each one stalls every player."""
    with suppress(Busy):
        await app.solver.wait()
    gc.freeze()  # What is loaded for good need never be scanned.
    gc.set_threshold(_ALLOCATIONS_BETWEEN_COLLECTIONS)
    # After each of its many system calls, the loop may wait this long for a hint's thread.
    sys.setswitchinterval(_SECONDS_A_THREAD_KEEPS_THE_GIL)


async def _do_chores(client: Client) -> None:
    await client.wait_until_ready()
    await keep_doing(client.chores)
