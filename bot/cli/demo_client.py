"""The demo's page shows one channel, so what the bot does elsewhere is told there."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

import discord

from bot.chat.client import Client

if TYPE_CHECKING:
    import simcord


class DemoClient(Client):
    channel_id = 0
    people: Sequence[simcord.MemberActor] = ()
    other_channels: Sequence[simcord.ChannelHandle] = ()
    _last_copied = 0
    _roles: frozenset[tuple[int, str]] = frozenset()

    async def watch(
        self,
        channel_id: int,
        people: Sequence[simcord.MemberActor],
        other_channels: Sequence[simcord.ChannelHandle] = (),
    ) -> None:
        self.channel_id, self.people, self.other_channels = channel_id, people, other_channels
        self._roles = await self._roles_held()

    async def do_chores(self) -> bool:
        is_behind = await super().do_chores()
        await self._copy_messages()
        await self._tell_of_roles()
        return is_behind

    async def _copy_messages(self) -> None:
        places = [(f"a DM to {person.name}", person.user.dm_channel) for person in self.people]
        places += [(f"a post in {channel.mention}", channel) for channel in self.other_channels]
        sent = [(what, message) for what, channel in places for message in channel.history()]
        new = [(what, message) for what, message in sent if message.id > self._last_copied]
        self._last_copied = max((message.id for _, message in new), default=self._last_copied)
        for what, message in new:
            buttons = discord.ui.View.from_message(message)
            buttons.stop()  # Or discord.py would keep it, to route its presses.
            text = f"-# 📬 A copy of {what}\n{message.content}"
            await self.get_partial_messageable(self.channel_id).send(text, view=buttons)

    async def _tell_of_roles(self) -> None:
        now = await self._roles_held()
        before, self._roles = self._roles, now
        for person_id, role in sorted(before ^ now):
            verb = "now has" if (person_id, role) in now else "no longer has"
            text = f"-# 👑 <@{person_id}> {verb} the role {role}."
            await self.get_partial_messageable(self.channel_id).send(text)

    async def _roles_held(self) -> frozenset[tuple[int, str]]:
        members = [await self.guilds[0].fetch_member(person.id) for person in self.people]
        return frozenset((member.id, role.name) for member in members for role in member.roles)
