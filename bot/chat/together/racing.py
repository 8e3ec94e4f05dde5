"""`/solitaire race`, and the presses on a race's card and on a racer's waiting message."""

from __future__ import annotations

from dataclasses import replace

from bot.chat import live, wording
from bot.chat.game import table_link
from bot.chat.game.showing import game_screen
from bot.chat.request import Request, handles
from bot.chat.screen import Button, Screen, Style, notice
from bot.chat.together import places, race_card, racers_board
from bot.chat.together.routes import (
    JoinRace,
    LeaveRace,
    RaceAgain,
    RaceInBrowser,
    ShowRaceBoard,
    StartRace,
)
from bot.domain.live_cards import CardKind
from bot.domain.race_card import RaceCard
from bot.domain.races import Phase
from bot.presenters import labels
from bot.presenters.notes import Arrival
from bot.services.social import live_cards
from bot.services.together import lobbies, race_cards, race_games
from bot.services.together.lobbies import InAnotherRace, RaceRefusal
from engine.language import say
from engine.levels import LEVELS


async def command(request: Request, draw: int | None, level: int | None) -> Screen:
    """Opens a race, or joins the one that is gathering here and posts its card again."""
    return await _open_or_join(request, draw, level, always_post=True)


@handles(RaceAgain)
async def rematch(request: Request, route: RaceAgain) -> Screen:
    """Of all who press it, only the first posts a card."""
    return await _open_or_join(request, route.draw, route.level, always_post=False)


@handles(JoinRace)
async def join(request: Request, route: JoinRace) -> Screen:
    await request.viewer()
    try:
        await lobbies.join(request.app, request.visitor, request.locale, route.race)
    except InAnotherRace as refusal:
        return _in_another_race(refusal)
    card = await race_cards.read(request.app, route.race)
    if card and card.phase is Phase.GATHERING:
        return _card(request, card, aside=racers_board.waiting(request.app, card))
    return await _own_board(request, route.race)


@handles(StartRace)
async def start(request: Request, route: StartRace) -> Screen:
    await request.viewer()
    await lobbies.start(request.app, request.visitor.id, route.race, with_coach=route.with_coach)
    card = await race_cards.read(request.app, route.race)
    return _card(request, card) if card else racers_board.over(None)


@handles(LeaveRace)
async def leave(request: Request, route: LeaveRace) -> Screen:
    await request.viewer()
    await lobbies.leave(request.app, request.visitor.id, route.race)
    await _stop_waiting(request)
    return Screen(say("You have left the race."))


@handles(ShowRaceBoard)
async def show_board(request: Request, route: ShowRaceBoard) -> Screen:
    await request.viewer()
    return await _own_board(request, route.race)


@handles(RaceInBrowser)
async def in_browser(request: Request, _route: RaceInBrowser) -> Screen:
    return await table_link.show(request)


async def _open_or_join(
    request: Request, draw: int | None, level: int | None, *, always_post: bool
) -> Screen:
    language, app = await places.language(request), request.app
    places.check_others_will_see(request)
    try:
        race_id, is_new = await lobbies.open_or_join(
            app, request.visitor, request.locale, draw or 1, level or LEVELS[0], language
        )
    except InAnotherRace as refusal:
        return _in_another_race(refusal)
    card = await race_cards.read(app, race_id)
    if not (card and card.phase is Phase.GATHERING and (is_new or always_post)):
        return replace(await _own_board(request, race_id), fresh=True)
    waiting = racers_board.waiting(app, card)
    if (draw or card.draw, level or card.level) != (card.draw, card.level):
        joined = say("A race was gathering here already, so you have joined it, with its rules.")
        waiting = replace(waiting, text=f"{joined}\n{waiting.text}")
    return replace(_card(request, card, aside=waiting), fresh=True)


def _card(request: Request, card: RaceCard, aside: Screen | None = None) -> Screen:
    screen = race_card.screen(card)

    async def keep_live() -> None:
        await live.keep_by_token(
            request, request.shown_id, (CardKind.RACE, card.id, card.id), screen
        )
        if aside:
            await _keep_waiting(request, request.aside_id, card)

    return replace(screen, aside=aside, afterwards=[keep_live])


async def _own_board(request: Request, race_id: int) -> Screen:
    app, player_id = request.app, request.visitor.id
    card = await race_cards.read(app, race_id)
    if card and card.phase is Phase.GATHERING and card.place_of(player_id):
        waiting = racers_board.waiting(app, card)
        return replace(waiting, afterwards=[lambda: _keep_waiting(request, request.shown_id, card)])
    await _stop_waiting(request)
    if found := await race_games.enter(app, player_id, race_id):
        note = "" if found.game.outcome else wording.told(Arrival.RACE_IS_ON())
        return await game_screen(request, found.player, found.game, note)
    if card and card.phase in (Phase.GATHERING, Phase.RUNNING):
        return Screen(wording.told(RaceRefusal.NOT_IN_IT()))
    return racers_board.over(card)


async def _keep_waiting(request: Request, message_id: int | None, card: RaceCard) -> None:
    follows = (CardKind.RACERS_BOARD, request.visitor.id, card.id)
    await live.keep_by_token(request, message_id, follows, racers_board.waiting(request.app, card))


async def _stop_waiting(request: Request) -> None:
    """The pressed message is about to become something that the publisher must leave alone."""
    if request.pressed and request.pressed_is_private:
        await live_cards.remove(request.app, request.pressed[1])


def _in_another_race(refusal: InAnotherRace) -> Screen:
    back = Button(say(labels.MY_BOARD), ShowRaceBoard(refusal.race_id), Style.BLUE)
    return notice(wording.error_text(refusal), back)
