"""`/solitaire-admin`, for members with Manage Server."""

import discord
from discord import Interaction, app_commands
from discord.app_commands import AppCommandChannel, Transform, command, describe

from bot.chat import wording
from bot.chat.request import Request
from bot.chat.screen import Screen, notice
from bot.chat.social import server_settings
from bot.chat.social.server_settings import admit, post_in_words, problems
from bot.chat.transport.dispatcher import Dispatcher
from bot.services.social import servers
from bot.services.social.servers import Listing
from engine.language import say
from engine.messages import later

_LISTINGS = {
    Listing.REMOVED: later("**{name}** is off this server's leaderboards."),
    Listing.RESTORED: later("**{name}** is back on this server's leaderboards."),
    Listing.RESTORED_BUT_HIDDEN: later(
        "The removal of **{name}** is lifted, but they have chosen to stay off all leaderboards."
    ),
    Listing.RESTORED_BUT_DELETED: later(
        "The removal of **{name}** is lifted. They will be listed if they play here again."
    ),
    Listing.WAS_NOT_REMOVED: later("**{name}** had not been removed, so nothing was changed."),
    Listing.UNKNOWN_HERE: later("**{name}** is on none of this server's leaderboards."),
}


class _TextChannel(app_commands.Transformer):
    """The channel as Discord describes it. discord.py's own refuses one that it has not cached."""

    @property
    def type(self) -> discord.AppCommandOptionType:
        return discord.AppCommandOptionType.channel

    @property
    def channel_types(self) -> list[discord.ChannelType]:
        return [discord.ChannelType.text, discord.ChannelType.news]

    async def transform(self, _interaction: Interaction, value: object, /) -> object:
        return value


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

    @command(description="The daily post, where games are public, and the champion's role")
    async def settings(self, interaction: Interaction) -> None:
        await self.dispatcher.answer(interaction, server_settings.show)

    @command(description="Show the daily post's channel, and any trouble with it")
    async def status(self, interaction: Interaction) -> None:
        await self.dispatcher.answer(interaction, _status)

    @command(description="Post once a day, with yesterday's podium and a Play button")
    @describe(channel="Where to post")
    async def channel(
        self, interaction: Interaction, channel: Transform[AppCommandChannel, _TextChannel]
    ) -> None:
        await self.dispatcher.answer(interaction, _set_channel, channel.id)

    @command(description="Stop the daily post")
    async def off(self, interaction: Interaction) -> None:
        await self.dispatcher.answer(interaction, _set_channel, None)

    @command(description="Take a player off this server's leaderboards")
    @describe(player="Who to remove. Their own stats are kept")
    async def remove(self, interaction: Interaction, player: discord.User) -> None:
        await self.dispatcher.answer(interaction, _set_listed, player, listed=False)

    @command(description="Put a removed player back on this server's leaderboards")
    @describe(player="Who to put back")
    async def restore(self, interaction: Interaction, player: discord.User) -> None:
        await self.dispatcher.answer(interaction, _set_listed, player, listed=True)


async def _status(request: Request, warning: str = "") -> Screen:
    _, guild_id = await admit(request)
    server = await servers.get(request.app, guild_id)
    lines = [*problems(server), *([f"⚠️ {warning}"] if warning else [])]
    if server.channel_id is None:
        lines.append(say("The daily post is off. /solitaire-admin channel turns it on."))
    else:
        lines += [f"**{say('Daily post')}**", post_in_words(server, request.app.clock())]
    if offer := await server_settings.language_offer(request, server):
        lines.append(say(server_settings.NO_LANGUAGE))
    return notice("\n".join([*lines, "-# " + say("/solitaire-admin settings has more.")]), *offer)


async def _set_channel(request: Request, channel_id: int | None) -> Screen:
    return await _status(request, await server_settings.set_channel(request, channel_id))


async def _set_listed(request: Request, user: discord.User, *, listed: bool) -> Screen:
    _, guild_id = await admit(request)
    outcome = await (servers.restore if listed else servers.remove)(request.app, guild_id, user.id)
    told = say(_LISTINGS[outcome], name=wording.name(user.display_name))
    return notice("\n".join([*problems(await servers.get(request.app, guild_id)), told]))
