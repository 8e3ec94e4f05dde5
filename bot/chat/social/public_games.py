"""Keeping games out of the channels where a server does not want them."""

from dataclasses import replace

from bot.chat.request import Request
from bot.chat.screen import Screen
from bot.services.social import servers


async def private_unless_allowed(request: Request, screen: Screen) -> Screen:
    """Every answer passes through here, and none costs a query."""
    if screen.private or not screen.shows_game or await allows_public_game(request):
        return screen
    return replace(screen, private=True)


async def allows_public_game(request: Request) -> bool:
    guild_id, interaction = request.visitor.guild_id, request.interaction
    if not guild_id or not interaction:
        return True
    here = (interaction.channel_id or 0, getattr(interaction.channel, "parent_id", 0))
    return await servers.allows_public_game(request.app, guild_id, here)
