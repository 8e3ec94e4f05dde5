"""A player at the bot's real handlers and screens, with Discord and drawing left out."""

import asyncio
from dataclasses import replace

from bot.chat import presses
from bot.chat.game import starting
from bot.chat.game.acting import perform
from bot.chat.request import Request
from bot.chat.screen import Menu, Screen, notice
from bot.chat.transport.pictures import look_of
from bot.chat.wording import error_text
from bot.domain.errors import Refusal
from bot.domain.records import Options
from bot.locales import reader_for
from bot.services.account import visitors
from engine.language import set_reader
from renderer.requests import describe
from tests.bot.world import current, set_position, visitor


class Guest:
    def __init__(self, app, number=1, guild=100, locale="en-US", **where):
        self.app, self.locale = app, locale
        self.visitor = replace(visitor(number, guild), **({"channel_id": 7} | where))
        self.screen = Screen("")
        """The last that they were shown."""
        self.alt = ""
        """The alt text of its picture."""
        self.refused = False
        """Whether it was a refusal."""
        self.interaction = None
        """What the admins' handlers ask about permissions, channels and roles."""

    @property
    def text(self):
        return _read(self.screen.text)

    @property
    def buttons(self):
        """The enabled ones, by label."""
        return buttons_of(self.screen)

    @property
    def menu(self):
        """The routes of the menu's options, by label."""
        menus = (row for row in self.screen.rows if isinstance(row, Menu))
        return {_read(label): route for menu in menus for label, route in menu.options}

    async def command(self, handler, *args, **options):
        return await self._answer(None, handler, *args, **options)

    async def do(self, action):
        """As the slash command for `action`."""
        return await self.command(perform, action)

    async def new(self, number=None, **options):
        return await self.command(starting.new, Options(**options), number)

    async def press(self, label, screen=None):
        return await self.follow(buttons_of(screen or self.screen)[label].route.id)

    async def choose(self, label):
        return await self.follow(self.menu[label].id)

    async def follow(self, component_id, *chosen):
        return await self._answer((1, 1), presses.follow, component_id, *chosen)

    async def prefer(self, **settings):
        await visitors.enrol(self.app, self.visitor)
        await visitors.change(self.app, self.visitor.id, lambda player: replace(player, **settings))

    async def sit_at(self, board):
        """Start a game, and put `board` in the place of its deal."""
        await self.new(1, rules=board.rules)
        if "Give it up and deal" in self.buttons:
            await self.press("Give it up and deal")
        await set_position(self.app, await self.record(), board)
        return await self.command(starting.current_or_new)

    async def record(self):
        return await current(self.app, self.visitor)

    async def _answer(self, pressed, handler, *args, **options):
        async def work():
            self.refused = False
            request = Request(
                self.app, self.visitor, pressed, interaction=self.interaction, locale=self.locale
            )
            set_reader(reader_for(self.locale))
            try:
                screen = await handler(request, *args, **options)
            except Refusal as refusal:
                self.refused = True
                return notice(error_text(refusal)), ""
            if screen.picture is None:
                return screen, ""
            return screen, describe(screen.picture, look_of(await request.viewer()))

        # In a task of its own, as the dispatcher runs it, so that its reader does not outlive it.
        self.screen, self.alt = answer = await asyncio.create_task(work())
        return answer[0]


def buttons_of(screen):
    rows = (row for row in screen.rows if not isinstance(row, Menu))
    return {_read(button.label): button for row in rows for button in row if button.enabled}


def _read(text):
    """Without the invisible marks that choose how a suit is drawn."""
    return text.replace("\ufe0e", "")
