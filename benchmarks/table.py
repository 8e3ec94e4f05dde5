"""A player at the bot's real screens and database, with Discord left out."""

from __future__ import annotations

import tempfile
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from bot.chat import presses
from bot.chat.game import starting
from bot.chat.request import Request
from bot.chat.screen import Button, Menu, Screen
from bot.domain.game_record import GameRecord
from bot.domain.records import Options, Visitor
from bot.runtime.compiling import prepare_cache
from bot.services import visitors
from bot.services.app import App
from bot.storage.database import Database
from engine import Rules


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


class Table:
    def __init__(self, app: App, player_id: int) -> None:
        self._app, self._visitor = app, Visitor(player_id, "player")
        self.screen = Screen("")

    @property
    def buttons(self) -> dict[str, Button]:
        rows = (row for row in self.screen.rows if not isinstance(row, Menu))
        return {button.label: button for row in rows for button in row if button.enabled}

    async def deal(self, number: int | None, rules: Rules) -> None:
        self.screen = await starting.new(self._request(), Options(rules), number)

    async def press(self, label: str) -> None:
        self.screen = await presses.follow(self._request(), self.buttons[label].id)

    async def choose(self, label: str) -> None:
        (menu,) = (row for row in self.screen.rows if isinstance(row, Menu))
        self.screen = await presses.follow(self._request(), menu.id, dict(menu.options)[label])

    async def record(self) -> GameRecord:
        record = (await visitors.take(self._app, self._visitor)).record
        assert record
        return record

    def _request(self) -> Request:
        return Request(self._app, self._visitor)
