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
    return await servers.allows_public_game(request.app, request.visitor)
