"""Buttons that only version 1.x sent. They must go on working, and are never sent again."""

from bot.chat.game.acting import perform
from bot.chat.game.playing import press_piles
from bot.chat.game.routes import OnBoard
from bot.chat.request import Request, handles
from bot.chat.screen import Screen
from bot.domain.version_1 import Skip


class SkipButton(OnBoard, pattern="board:{game}:{revision}:skip"):
    pass


class ExactTapPile(OnBoard, pattern="board:{game}:{revision}:pile:{piles}"):
    """As `TapPile`, but the stock never turns by itself after it."""

    piles: str


@handles(SkipButton)
async def skip(request: Request, route: SkipButton) -> Screen:
    return await perform(request, Skip(), route)


@handles(ExactTapPile)
async def exact_tap_pile(request: Request, route: ExactTapPile) -> Screen:
    return await press_piles(request, route, route.piles, assisted=False)
