"""The one message that the bot sends unasked: a hello, to a server that has just added it."""

from __future__ import annotations

import logging

import discord

from bot.chat import buttons
from bot.chat.screen import Button, Screen
from bot.chat.social.routes import SetPostChannel
from bot.chat.social.server_language import reader_of
from bot.chat.transport.faults import DISCORD_FAULTS
from bot.chat.transport.replies import message_parts
from bot.domain.days import DAY
from bot.domain.server import Server
from bot.services.app import App
from bot.services.social import servers
from engine.language import reading_as, say

log = logging.getLogger(__name__)


async def greet_if_new(client: discord.Client, app: App, guild: discord.Guild) -> None:
    """A server that has had the bot for over a day is left in peace, as after an upgrade."""
    joined_at = guild.me.joined_at if guild.me else None
    if joined_at and app.clock() - joined_at.timestamp() < DAY.total_seconds():
        await greet(client, app, guild)


async def greet(client: discord.Client, app: App, guild: discord.Guild) -> None:
    server = await servers.get(app, guild.id)
    channel = _where(guild, server)
    if channel is None or not await servers.claim_hello(app, guild.id):
        return
    with reading_as(reader_of(server, client)):
        parts = message_parts(screen(channel.id))
    try:
        await channel.send(**parts)
    except DISCORD_FAULTS as fault:
        log.info("A new server did not get its hello: %s", fault)


def screen(channel_id: int) -> Screen:
    lines = [
        say("🃏 **Hello! I deal Klondike solitaire.**"),
        say(
            "Play by yourself, share one board with the whole channel, or race your friends with "
            "`/solitaire race`. There is also a `/solitaire daily`, with a leaderboard."
        ),
        "-# " + say("An admin can have the daily posted here. Otherwise I only speak when asked."),
    ]
    post_here = Button(say("Post the daily here"), SetPostChannel(str(channel_id)))
    rows = [[buttons.play(), buttons.play_together()], [post_here]]
    return Screen("\n".join(lines), rows, private=False)


def _where(guild: discord.Guild, server: Server) -> discord.TextChannel | None:
    """The channel for welcomes, or else the first in which everyone and the bot may both write."""

    def may_write(channel: discord.TextChannel, who: discord.Member | discord.Role) -> bool:
        allowed = channel.permissions_for(who)
        return allowed.view_channel and allowed.send_messages

    chatting = [each for each in guild.text_channels if may_write(each, guild.default_role)]
    for channel in (guild.system_channel, *chatting):
        if channel and may_write(channel, guild.me) and server.allows_public_game([channel.id]):
            return channel
    return None
