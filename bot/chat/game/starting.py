"""Getting a game in front of a player, and saying which one it is."""

from __future__ import annotations

from dataclasses import replace

from bot.chat import wording
from bot.chat.game.routes import (
    Control,
    DealAgain,
    DealAtLevel,
    DealCasino,
    DealWith,
    OpenGame,
    Resume,
    Verb,
    fields_of,
)
from bot.chat.game.showing import dealt_screen
from bot.chat.request import Request, handles
from bot.chat.screen import Button, Screen, Style, notice
from bot.domain import actions
from bot.domain.game_view import GameView
from bot.domain.records import Options
from bot.presenters import labels, notes, questions
from bot.services.game import dealing, play
from bot.services.game.dealing import DealResult, GameToGiveUp
from bot.services.together import race_games
from engine.language import say


async def current_or_new(request: Request) -> Screen:
    """A race comes before any other game, as its clock is running."""
    app, visitor = request.app, request.visitor
    found = await race_games.go_back(app, visitor.id) or await dealing.current_or_new(app, visitor)
    return await _show(request, found)


async def new(
    request: Request,
    options: Options | None,
    number: int | None,
    *,
    level: int | None = None,
    hidden: bool = False,
) -> Screen:
    """With no `options`, those of the last deal. `hidden` keeps this one game private."""
    dealt = await dealing.new_game(
        request.app, request.visitor, options, number, level=level, private=hidden
    )
    return await _show(request, dealt, hidden=hidden)


async def switch_from(request: Request, game: GameView) -> Screen:
    return await _show(request, await dealing.switch_from(request.app, request.visitor, game.id))


@handles(OpenGame)
async def play_pressed(request: Request, _route: OpenGame) -> Screen:
    return await current_or_new(request)


@handles(Resume)
async def resume(request: Request, route: Resume) -> Screen:
    return await _show(request, await dealing.resume(request.app, request.visitor, route.game))


@handles(DealAgain)
async def deal_again(request: Request, route: DealAgain) -> Screen:
    ended = await play.act(request.app, request.visitor, actions.Show(), route.game)
    hidden = ended.game.private
    dealt = await dealing.next_game(request.app, request.visitor, private=hidden)
    return await _show(request, dealt, hidden=hidden)


@handles(DealWith, DealAtLevel, DealCasino)
async def deal(request: Request, route: DealWith) -> Screen:
    dealt = await dealing.new_game(
        request.app,
        request.visitor,
        route.options,
        route.number,
        level=route.level,
        give_up=route.give_up,
        private=route.hidden,
    )
    screen = await _show(request, dealt, hidden=route.hidden)
    if isinstance(dealt, GameToGiveUp):
        return replace(screen, fresh=False)
    if dealt.replaced and dealt.replaced.touched:
        done = say("You gave up that game. /solitaire review looks back on it.")
    else:
        done = say("Your game is below.")
    return replace(screen, retire=Screen(done))


async def _show(
    request: Request, found: DealResult | GameToGiveUp, *, hidden: bool = False
) -> Screen:
    request.follow_settings(found.player)
    if isinstance(found, GameToGiveUp):
        return _ask_first(found, hidden=hidden)
    screen = await dealt_screen(request, found, wording.told(*notes.on_arrival(found)))
    return replace(screen, private=screen.private or hidden)


def _ask_first(held: GameToGiveUp, *, hidden: bool) -> Screen:
    game, asked = held.game, questions.giving_up(held, held.player.game_id)
    route = DealAtLevel if held.level else DealWith
    give_up = route(*fields_of(held.options), game.id, held.number, hidden, held.level)
    buttons = [
        Button(say(labels.GIVE_UP_AND_DEAL), give_up, Style.RED),
        Button(say(labels.KEEP_PLAYING), Resume(game.id), Style.BLUE),
    ]
    if game.can_finish:
        finish = Control(game.id, game.revision, Verb.FINISH)
        buttons.insert(0, Button(say(labels.AUTO_COMPLETE), finish, Style.GREEN))
    return notice("\n".join([asked.cost, f"-# {asked.which_game}", *asked.remarks]), *buttons)
