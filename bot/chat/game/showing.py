"""Choosing the screen for a game as a service has returned it: its board, or its result."""

from __future__ import annotations

from dataclasses import replace

from bot.chat.game.board import Showing, board_screen
from bot.chat.game.controls import Controls
from bot.chat.game.guidance import with_tip
from bot.chat.game.result import result_screen
from bot.chat.request import Request
from bot.chat.screen import Screen
from bot.chat.together.racers_board import with_rival
from bot.domain.game_view import GameView
from bot.domain.records import Player
from bot.services.game.dealing import DealResult


async def game_screen(
    request: Request, player: Player, game: GameView, note: str = "", *, turned: bool = False
) -> Screen:
    """`turned` says that the stock has just turned by itself."""
    if game.outcome:
        return await result_screen(request, player, game, note)
    controls = Controls(player, game)
    screen = board_screen(request.name, controls, Showing(note))
    if game.race_id:
        return await with_rival(request.app, screen, game)
    return await with_tip(request, controls, screen, turned=turned)


async def dealt_screen(request: Request, found: DealResult, note: str = "") -> Screen:
    """The game as a new message. Call `request.follow_settings` before wording the note."""
    screen = await game_screen(request, found.player, found.game, note)
    return replace(screen, fresh=True)
