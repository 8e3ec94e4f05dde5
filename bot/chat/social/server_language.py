"""The language of what belongs to a server, and not to any one player."""

import discord

from bot.domain.server import Server
from bot.locales import ENGLISH, reader_for
from engine.language import Reader


def reader_of(server: Server, client: discord.Client | None) -> Reader:
    """The admins' choice, or else the language that the server is set to in Discord."""
    guild = client.get_guild(server.id) if client else None
    locale = guild.preferred_locale.value if guild and not guild.unavailable else server.locale
    return reader_for(server.language, locale)


def has_no_language(server: Server, client: discord.Client) -> bool:
    """Whether it is in English only because Discord lets none but a Community choose."""
    guild = client.get_guild(server.id)
    is_community = guild is not None and "COMMUNITY" in guild.features
    return not (server.language or is_community) and reader_of(server, client) is ENGLISH
