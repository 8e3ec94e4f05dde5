"""The bot's services on a database of their own, with Discord left out."""

from __future__ import annotations

import tempfile
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from bot.runtime.compiling import prepare_cache
from bot.services.app import App
from bot.storage.database import Database


@asynccontextmanager
async def fresh_app(url: str | None = None, *, solver: bool = True) -> AsyncIterator[App]:
    prepare_cache()
    with tempfile.TemporaryDirectory() as directory:
        app = App(Database(url or f"sqlite:///{directory}/klondike.db"))
        try:
            await app.db.open()
            if solver:
                await app.solver.load()
            yield app
        finally:
            await app.close()
