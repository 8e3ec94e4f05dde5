"""Someone using the bot through the loopback Discord."""

import asyncio
import os
from dataclasses import dataclass

from tests.known import WINS
from tests.process.loopback import Discord
from tests.process.payloads import (
    ADMINS_ROLE,
    APPLICATION,
    MANAGE_ROLES,
    MANAGE_SERVER,
    MAY_POST,
    USE_EXTERNAL_APPS,
    channel_payload,
    member_payload,
    user_payload,
)

PATIENCE = int(os.environ.get("KLONDIKE_TEST_PATIENCE", 300))
"""Seconds. It only has to end a test that has failed, so it allows for a loaded machine
that is compiling the solver."""
WIN = WINS[0]["moves"]
"""Wins deal 1."""
GUILD, OTHER_GUILD = 100 << 22, 200 << 22
DM, GROUP = 1, 3
MENU, ROLE_PICKER, CHANNEL_PICKER = 3, 6, 8


class Channel(str):
    """A channel's id, as the value of a command's option."""


class User(str):
    """A user's id, likewise."""


_OPTION_TYPES = {str: 3, int: 4, bool: 5, User: 6, Channel: 7}


@dataclass
class Person:
    discord: Discord
    id: int
    guild_id: int | None = GUILD
    channel_type: int = 0
    user_install: bool = False
    locale: str = "en-GB"
    delay: float = 0
    """Seconds that what they send takes to reach the bot, as after a resumed session."""
    permissions: int = MANAGE_SERVER | MANAGE_ROLES | USE_EXTERNAL_APPS
    room: int | None = None
    """Their channel, if it is not the server's first or their own DM."""

    @property
    def channel_id(self):
        return self.room or (self.guild_id or self.id) + 1

    @property
    def channel(self):
        return Channel(self.channel_id)

    async def slash(self, command, **options):
        """The exchange, once there is something to see."""
        return await shown(await self.send_slash(command, **options))

    async def press(self, message, *labels):
        return await shown(await self.send_press(message, message.button(*labels)))

    async def pick(self, message, *ids):
        """Choose channels or roles in the message's one picker."""
        (picker,) = (c for c in message.controls if c["type"] in (ROLE_PICKER, CHANNEL_PICKER))
        return await shown(await self.send_press(message, picker["custom_id"], list(map(str, ids))))

    async def deal(self, *, anew=False, deal=1, **options):
        """A board of a numbered deal, which needs no solver. `anew` gives up a game in the way."""
        message = (await self.slash("solitaire new", deal=deal, **options)).message
        if anew and message.controls and message.controls[0]["custom_id"].startswith("deal:"):
            confirmation = await self.send_press(message, message.controls[0]["custom_id"])
            return (await shown(confirmation)).message
        return message

    async def send_slash(self, command, *, typing=False, **options):
        name, subcommand = command.split()
        given = [
            {"name": key, "type": _OPTION_TYPES[type(value)], "value": value}
            | ({"focused": True} if typing else {})
            for key, value in options.items()
        ]
        data = {"id": "1", "name": name, "type": 1}
        data["options"] = [{"name": subcommand, "type": 1, "options": given}]
        channels = (value for value in options.values() if isinstance(value, Channel))
        data["resolved"] = {"channels": {each: channel_payload(each) for each in channels}}
        users = (value for value in options.values() if isinstance(value, User))
        data["resolved"]["users"] = {each: user_payload(each, f"player{each}") for each in users}
        return await self._send(4 if typing else 2, data, None)

    async def send_press(self, message, custom_id, values=()):
        """With `values`, a choice from a menu or a picker."""
        kinds = {control.get("custom_id"): control["type"] for control in message.controls}
        menu = {"component_type": kinds.get(custom_id, MENU), "values": values}
        data = menu if values else {"component_type": 2}
        return await self._send(3, data | {"custom_id": custom_id}, message)

    async def send_form(self, opened, text):
        """Fill in the one field of the modal that the exchange `opened`."""
        (label,) = opened.form["components"]
        field = {"type": 4, "custom_id": label["component"]["custom_id"], "value": text}
        filled = {"type": label["type"], "component": field}
        data = {"custom_id": opened.form["custom_id"], "components": [filled]}
        return await self._send(5, data, opened.pressed)

    async def _send(self, kind, data, message):
        exchange = self.discord.open_exchange(self.channel_id, message, self.guild_id, self.delay)
        user = user_payload(self.id, f"player{self.id}")
        owners = {"1": str(self.id)} if self.user_install else {"0": str(self.guild_id or 0)}
        event = {
            "id": str(exchange.id),
            "application_id": str(APPLICATION),
            "type": kind,
            "token": exchange.token,
            "version": 1,
            "data": data,
            "channel": channel_payload(self.channel_id, self.channel_type),
            "channel_id": str(self.channel_id),
            "context": {0: 0, DM: 1, GROUP: 2}[self.channel_type],
            "authorizing_integration_owners": owners,
            "attachment_size_limit": 10 << 20,
            "app_permissions": str(MAY_POST),
            "locale": self.locale,
        }
        if self.guild_id:
            roles = self.discord.members.setdefault(
                (self.guild_id, self.id), {self.guild_id + ADMINS_ROLE}
            )
            allowed = {"permissions": str(self.permissions)}
            event["member"] = member_payload(user, roles) | allowed
            event["guild_id"] = str(self.guild_id)
            event["guild"] = {"id": str(self.guild_id), "locale": "en-GB", "features": []}
        else:
            event["user"] = user
        if message:
            event["message"] = message.payload()
        await self.discord.gateway.dispatch("INTERACTION_CREATE", event, self.guild_id)
        return exchange


def place(message):
    """The game and revision that a board's buttons name."""
    _, game, revision, _ = message.button("More").split(":")
    return int(game), int(revision)


async def shown(exchange):
    async with asyncio.timeout(PATIENCE):
        await exchange.shown.wait()
    return exchange


async def card_and_aside(exchange):
    """An answer's public message and the private one after it, even if it was deferred."""
    aside = await until(lambda: next((each for each in exchange.followups if each.private), None))
    *_, card = (each for each in (exchange.original, *exchange.followups) if not each.private)
    return card, aside


async def until(condition):
    """The condition's first true value."""
    async with asyncio.timeout(PATIENCE):
        while not (value := condition()):  # noqa: ASYNC110 (Much of it is another process's.)
            await asyncio.sleep(0.01)
    return value
