"""Every command and every kind of control, through the real dispatcher, with Discord left out."""

import asyncio
import re
from dataclasses import astuple, is_dataclass
from datetime import UTC, datetime
from types import SimpleNamespace

import discord

from bot.chat import presses
from bot.chat.commands import Solitaire
from bot.chat.screen import Button, Menu
from bot.chat.social.admin import Admin
from bot.chat.transport import dispatcher
from engine import Rules
from renderer.requests import prepare
from tests.bot.chat.scheduled.mailroom import Mailroom
from tests.bot.world import deal, visitor

GUILD, CHANNEL = 100, 7


def texts_of(screen):
    """Each text of a screen, with the most characters that Discord allows it."""
    yield screen.text, 2000
    for row in screen.rows:
        if isinstance(row, Menu):
            yield row.placeholder, 150
            yield from ((label, 100) for label, _ in row.options)
        else:
            yield from ((button.label, 80) for button in row)
    if screen.upload:
        yield screen.upload.alt, 1024
    if screen.form:
        yield from ((screen.form.title, 45), (screen.form.label, 45), (screen.form.example, 100))
    if screen.retire:
        yield from texts_of(screen.retire)


class Tourist:
    """Player 1, an admin of server 100, whose Discord app is in `locale`."""

    def __init__(self, app, clock, monkeypatch, locale="en-US"):
        self.app, self.visitor, self.locale = app, visitor(1, GUILD), locale
        self.mailroom = Mailroom(clock)
        self.screens, self.in_pictures, self.suggested = [], [], []
        self.kinds_pressed, self.commands_used = set(), set()
        self.dispatcher = dispatcher.Dispatcher(app, SimpleNamespace(draw=self._draw))
        groups = Solitaire(self.dispatcher), Admin(self.dispatcher)
        self.commands = {each.qualified_name: each for group in groups for each in group.commands}
        monkeypatch.setattr(dispatcher, "Reply", lambda _: _Reply(self.screens))

    @property
    def texts(self):
        return [pair for screen in self.screens for pair in texts_of(screen)]

    async def slash(self, name, **options):
        command = self.commands[name if name.startswith("solitaire") else f"solitaire {name}"]
        self.commands_used.add(command.qualified_name)
        return await self._shown(command.callback(command.parent, self._interaction(), **options))

    async def press(self, route, *chosen):
        interaction = self._interaction(
            SimpleNamespace(id=1, channel=discord.Object(CHANNEL), flags=discord.MessageFlags())
        )
        return await self._shown(
            self.dispatcher.answer(interaction, presses.follow, route, *chosen)
        )

    async def suggest(self, source):
        choices = await self.dispatcher.suggest(self._interaction(), source, "")
        self.suggested += [choice.name for choice in choices]
        return choices

    async def new_deal(self, number=1, **rules):
        await deal(self.app, self.visitor, number, rules=Rules(**rules))

    async def explore(self, screen):
        """Press each kind of control once, and go on from whatever that shows."""
        for route in _routes(screen):
            kind = re.sub(r"(:(tap|move|piles?|theme)):.*|\d+", r"\1", route.id)
            if kind not in self.kinds_pressed and not re.search("^erase:|[:-]language:", kind):
                self.kinds_pressed.add(kind)
                await self.explore(await self.press(route.id))

    async def _shown(self, answering):
        first = len(self.screens)
        await asyncio.create_task(answering)
        return self.screens[first]

    async def _draw(self, picture, look, player_id):
        self.in_pictures += _strings(prepare(picture, look).args[-1])
        return b""

    def _interaction(self, message=None):
        everything, name = discord.Permissions.all(), self.visitor.name
        return SimpleNamespace(
            id=discord.utils.time_snowflake(datetime.now(UTC)),
            application_id=9,
            token="token",
            client=self.mailroom,
            user=SimpleNamespace(id=1, name=name, global_name=None, display_name=name),
            locale=discord.Locale(self.locale),
            guild=None,
            guild_id=GUILD,
            guild_locale=discord.Locale(self.locale),
            channel=SimpleNamespace(id=CHANNEL),
            channel_id=CHANNEL,
            message=message,
            permissions=everything,
            app_permissions=everything,
            is_guild_integration=lambda: True,
        )


class _Reply:
    is_answered, is_too_late, message_id, edited_id = True, False, 1, None

    def __init__(self, screens):
        self._screens = screens

    async def send(self, screen):
        self._screens.append(screen)

    amend = send_aside = send

    def _nothing(self, *_):
        pass

    decided = defer_in = stop_timer = _nothing


def _routes(screen):
    for row in screen.rows:
        if isinstance(row, Menu):
            yield from (route for _, route in row.options)
        else:
            yield from (each.route for each in row if isinstance(each, Button) and each.enabled)


def _strings(value):
    """The words among the last of a drawing job's arguments."""
    if type(value) is str:
        return [value]
    if is_dataclass(value):
        value = astuple(value)
    if isinstance(value, dict):
        value = list(value.values())
    return [s for each in value for s in _strings(each)] if isinstance(value, tuple | list) else []
