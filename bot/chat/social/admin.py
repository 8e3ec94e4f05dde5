"""`/solitaire-admin`, for members with Manage Server."""

from collections.abc import Awaitable, Callable
from typing import TypeVarTuple

import discord
from discord import Interaction, app_commands
from discord.app_commands import command, describe

from bot.chat.dispatcher import Dispatcher
from bot.chat.request import Request
from bot.chat.screen import Screen, notice
from bot.chat.wording import name
from bot.domain.errors import Refusal
from bot.services import servers

_Options = TypeVarTuple("_Options")


class Admin(app_commands.Group):
    def __init__(self, dispatcher: Dispatcher) -> None:
        super().__init__(
            name="solitaire-admin",
            description="Set up Klondike for this server",
            default_permissions=discord.Permissions(manage_guild=True),
            allowed_installs=app_commands.AppInstallationType(guild=True, user=False),
            allowed_contexts=app_commands.AppCommandContext(
                guild=True, dm_channel=False, private_channel=False
            ),
        )
        self.dispatcher = dispatcher

    @command(description="Show the daily post's channel, and any trouble with it")
    async def status(self, interaction: Interaction) -> None:
        await self._answer(interaction, _status)

    @command(description="Post once a day, with yesterday's podium and a Play button")
    @describe(channel="Where to post")
    async def channel(self, interaction: Interaction, channel: discord.TextChannel) -> None:
        await self._answer(interaction, _set_channel, interaction.application_id, channel.id)

    @command(description="Stop the daily post")
    async def off(self, interaction: Interaction) -> None:
        await self._answer(interaction, _set_channel, interaction.application_id, None)

    @command(description="Take a player off this server's leaderboards")
    @describe(player="Who to remove. Their own stats are kept")
    async def remove(self, interaction: Interaction, player: discord.User) -> None:
        await self._answer(interaction, _set_removed, player, True)

    @command(description="Put a removed player back on this server's leaderboards")
    @describe(player="Who to put back")
    async def restore(self, interaction: Interaction, player: discord.User) -> None:
        await self._answer(interaction, _set_removed, player, False)

    async def _answer(
        self,
        interaction: Interaction,
        handler: Callable[[Request, int, *_Options], Awaitable[Screen]],
        *args: *_Options,
    ) -> None:
        async def checked(request: Request) -> Screen:
            # Discord hides the command by default, but a server can open it to anyone.
            permissions, guild_id = interaction.permissions, interaction.guild_id
            if not guild_id or not (permissions.manage_guild or permissions.administrator):
                raise Refusal("This needs the Manage Server permission, in a server.")
            problem = (await servers.get(request.app, guild_id)).problem
            screen = await handler(request, guild_id, *args)
            return notice(f"⚠️ {problem}\n{screen.text}") if problem else screen

        await self.dispatcher.answer(interaction, checked)


async def _status(request: Request, guild_id: int) -> Screen:
    server = await servers.get(request.app, guild_id)
    if server.channel_id is None:
        return notice("The daily post is off. `/solitaire-admin channel` turns it on.")
    return notice(
        f"The daily post goes to <#{server.channel_id}> at 01:00 UTC, when the last day's board "
        "closes. The bot needs View Channel and Send Messages there."
    )


async def _set_channel(
    request: Request, guild_id: int, application_id: int, channel_id: int | None
) -> Screen:
    await servers.set_channel(request.app, application_id, guild_id, channel_id)
    return await _status(request, guild_id)


async def _set_removed(
    request: Request, guild_id: int, user: discord.User, removed: bool
) -> Screen:
    await servers.set_removed(request.app, guild_id, user.id, removed=removed)
    state = "off" if removed else "back on"
    return notice(f"**{name(user.display_name)}** is {state} this server's leaderboards.")
