"""`klondike demo`: this same bot, in a browser page that simulates Discord on loopback."""

from __future__ import annotations

import asyncio
import logging
import signal
import webbrowser
from contextlib import suppress
from datetime import UTC, datetime
from pathlib import Path

from bot.chat.client import Client
from bot.domain.errors import SetupError
from bot.services.app import App
from bot.storage.database import Database

_PLAYERS = ("player-one", "player-two")
_PATIENCE = 600
"""Seconds that the page waits for a reply. The first daily waits for the solver to compile."""


async def serve(database: Path, port: int | None, *, browser: bool) -> None:
    try:
        import simcord
    except ImportError:
        raise SetupError('The demo needs an extra: pip install ".[demo]"') from None
    logging.getLogger("bot.chat.client").setLevel(logging.WARNING)  # Its invite link leads nowhere.
    app = App(Database(f"sqlite:///{database}"))
    # Started out here, or the simulator would count it as the bot's and wait for it.
    loading = asyncio.create_task(app.solver.load())
    client = Client(app, shard_count=1)
    try:
        await app.db.open()
        async with simcord.run(client, shard_count=1, settle_timeout=_PATIENCE) as env:
            guild = env.create_guild("Klondike demo")
            channel = guild.create_text_channel("solitaire")
            players = [guild.add_member(env.create_user(name)) for name in _PLAYERS]
            await players[0].slash(channel, "solitaire play")
            now = datetime.now(UTC)  # Or "closes in…" would count from the simulator's own date.
            preview = env.preview(
                channel, viewers=players, layout="channel", port=port, presentation_time=now
            )
            async with preview as page:
                print(
                    f"Play at {page.url}\nType / there for the commands. Ctrl+C stops it.",
                    flush=True,
                )
                if browser:
                    await asyncio.to_thread(webbrowser.open, page.url)
                closed = asyncio.ensure_future(page.wait_closed())
                for number in (signal.SIGINT, signal.SIGTERM):
                    with suppress(NotImplementedError):
                        asyncio.get_running_loop().add_signal_handler(number, closed.cancel)
                await asyncio.wait([closed])
    except OSError as error:
        raise SetupError(f"The demo cannot listen on port {port}: {error.strerror}.") from None
    finally:
        loading.cancel()
        await asyncio.gather(loading, return_exceptions=True)
        await app.close()
