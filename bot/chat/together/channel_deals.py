"""`/solitaire together`: bringing a channel's game to the bottom of the chat, or dealing one."""

from __future__ import annotations

from dataclasses import replace

from bot.chat.request import Request, handles
from bot.chat.screen import Screen, notice
from bot.chat.together import channel_board, places
from bot.chat.together.routes import NextTogether, PlayTogether
from bot.domain.actions import Result
from bot.services.together import channel_games
from engine.language import say


async def command(request: Request, draw: int | None = None) -> Screen:
    language = await places.language(request)
    places.check_others_will_see(request)
    found = await channel_games.current_or_new(request.app, request.visitor, draw, language)
    screen = await channel_board.posted(request, Result(found.player, found.game))
    if draw in (None, found.game.rules.draw):
        return screen
    kept = say("This channel has a game in play. You can choose another draw once it is over.")
    return replace(screen, aside=notice(kept))


@handles(PlayTogether)
async def play_together(request: Request, _route: PlayTogether) -> Screen:
    return await command(request)


@handles(NextTogether)
async def next_deal(request: Request, _route: NextTogether) -> Screen:
    await request.viewer()
    places.check_others_will_see(request)
    found = await channel_games.current_or_new(request.app, request.visitor, None, None)
    if found.dealt:
        return await channel_board.posted(request, Result(found.player, found.game))
    return notice(say("The next game has been dealt already."), channel_board.bring_here())
