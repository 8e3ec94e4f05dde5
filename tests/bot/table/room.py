"""A player who is in chat and at the table, and the fixtures that seat one in Chromium."""

import os

import pytest
import pytest_asyncio
from playwright.async_api import expect

from engine import Rules
from tests.bot.chat.guest import Guest
from tests.bot.table.browser import CHROMIUM, Tab, chromium
from tests.bot.table.site import Site
from tests.bot.world import Clock, deal, open_app

IN_CHROMIUM = [
    pytest.mark.skipif(not CHROMIUM and not os.environ.get("CI"), reason="needs chromium"),
    pytest.mark.asyncio(loop_scope="module"),
]
PHONE = {"viewport": {"width": 340, "height": 640}, "has_touch": True, "is_mobile": True}
expect.set_options(timeout=90_000)


class Room:
    """One player, who is in chat and may open the table."""

    def __init__(self, site, browser, number):
        self.site, self.browser, self.app = site, browser, site.app
        self.chat = Guest(site.app, number)
        self.who, self.tabs, self.context = self.chat.visitor, [], None

    async def deal(self, number=1, draw=1, **settings):
        await self.chat.prefer(**{"autoplay": False, "auto_turn": False} | settings)
        await deal(self.app, self.who, number, rules=Rules(draw))

    async def new_tab(self, *, is_first_visit=False, **device):
        if self.context is None:
            usual = {"viewport": {"width": 640, "height": 640}, "reduced_motion": "reduce"}
            self.context = await self.browser.new_context(**usual | device)
            self.context.set_default_timeout(90_000)
            if not is_first_visit:
                explained = "localStorage['klondike-seen-stock-explained:/'] = 'yes'"
                await self.context.add_init_script(f"if (location.port) {explained}")
        self.tabs.append(Tab(await self.context.new_page()))
        return self.tabs[-1]

    async def open(self, **device):
        return await (await self.new_tab(**device)).open(await self.site.link(self.who))

    async def line(self):
        return " ".join(map(str, (await self.chat.record()).game.line()))

    async def play_out(self, tab, line, make_move, *, until_complete):
        """Make each move of a winning line, or those up to where Auto-complete is offered."""
        for count, move in enumerate(line):
            record = await self.chat.record()
            assert record.game.moves == count, f"{line[count - 1]} was not made"
            if until_complete and record.can_finish:
                return
            await make_move(move, record.board)
            await tab.settled()


@pytest_asyncio.fixture(scope="module", loop_scope="module")
async def shared(tmp_path_factory):
    app = await open_app(f"sqlite:///{tmp_path_factory.mktemp('table') / 'klondike.db'}", Clock())
    async with Site(app) as site, chromium() as browser:
        yield site, browser, iter(range(1, 100))
    await app.close()


@pytest_asyncio.fixture(loop_scope="module")
async def room(shared, no_errors_logged):
    site, browser, numbers = shared
    room = Room(site, browser, next(numbers))
    yield room
    if room.context:
        await room.context.close()
    assert not [fault for tab in room.tabs for fault in tab.faults]
