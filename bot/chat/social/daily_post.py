"""Sending each server its daily post."""

import logging

import discord

from bot.chat.dispatcher import DISCORD_FAULTS
from bot.chat.replies import message_parts
from bot.chat.social.daily import announcement
from bot.services import servers
from bot.services.app import App
from renderer.words import day_name

log = logging.getLogger(__name__)


async def announce(client: discord.Client, app: App) -> None:
    async for server, day in servers.claim_posts(app):
        assert server.channel_id
        parts = message_parts(await announcement(app, server.id, day))
        failed = f"The post for {day_name(day)} failed"
        try:
            # The nonce lets Discord drop a repeat, should discord.py retry a call that got through.
            nonce = f"{server.id % 10**15}{day:%Y%m%d}"
            await client.get_partial_messageable(server.channel_id).send(nonce=nonce, **parts)
        except discord.NotFound:
            problem = f"{failed}, as its channel was deleted. Posts were turned off."
            await servers.report(app, server, problem, stop=True)
        except discord.Forbidden:
            problem = (
                f"{failed}: the bot lacks permission to view or send messages in "
                f"<#{server.channel_id}>. Posts were turned off."
            )
            await servers.report(app, server, problem, stop=True)
        except DISCORD_FAULTS as fault:
            log.warning("The daily post for server %s failed: %s", server.id, fault)
            await servers.report(app, server, f"{failed}, as Discord did not take it.")
        else:
            if server.problem:
                await servers.report(app, server, None)
