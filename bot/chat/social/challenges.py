"""Making a challenge, and taking one up."""

from __future__ import annotations

from dataclasses import replace

from bot.chat.game.showing import seated_screen
from bot.chat.request import Request, handles
from bot.chat.screen import Screen
from bot.chat.social.challenge_card import card_screen
from bot.chat.social.routes import AcceptChallenge, MakeChallenge, RefreshChallenge
from bot.services import challenges
from renderer.words import say


async def make(request: Request, game_id: int | None, invited: int | None) -> Screen:
    made = await challenges.create(request.app, request.visitor, game_id)
    table = await challenges.table(request.app, made)
    return replace(card_screen(table, request.app.clock(), invited), fresh=True)


@handles(MakeChallenge)
async def make_pressed(request: Request, route: MakeChallenge) -> Screen:
    return await make(request, route.game, None)


@handles(AcceptChallenge)
async def accept(request: Request, route: AcceptChallenge) -> Screen:
    player = await request.player()
    seated = await challenges.enter(request.app, player, route.challenge, request.pressed)
    if seated.game.outcome:
        return await seated_screen(request, seated, say("You have had your one attempt."))
    return await seated_screen(request, seated, say("Same deal, one attempt."))


@handles(RefreshChallenge)
async def refresh(request: Request, route: RefreshChallenge) -> Screen:
    return card_screen(await challenges.table(request.app, route.challenge), request.app.clock())
