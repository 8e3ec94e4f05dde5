"""After a game: its replay, and another try."""

from __future__ import annotations

from bot.chat import wording
from bot.chat.game.routes import Replay, ShowReplay, TryFrom
from bot.chat.game.showing import dealt_screen
from bot.chat.request import Request, handles
from bot.chat.screen import Button, Screen
from bot.chat.social.public_games import allows_public_game
from bot.domain.game_view import GameView
from bot.presenters import facts
from bot.services.help import reviews
from engine.language import say
from renderer.requests import ReplayFilm


@handles(Replay)
async def replay_pressed(request: Request, route: Replay) -> Screen:
    return await replay(request, route.game, solved=route.solved)


async def replay(request: Request, game_id: int | None = None, *, solved: bool = False) -> Screen:
    """Private until the player shows it: the game may be, or may yet become, a challenge."""
    await request.viewer()
    found = await reviews.replay(request.app, request.visitor, game_id, solved=solved)
    game, buttons = found.game, []
    text = _caption(request, game)
    if solved:
        text = say("**How this deal can be won** · {rules}", rules=facts.rules(game.rules))
    if found.may_be_public and await allows_public_game(request):
        buttons.append(Button(say("Show everyone"), ShowReplay(game.id, game.revision)))
        if not game.shown:
            text += "\n-# " + say("Once everyone has seen its cards, it cannot be a challenge.")
    if found.has_other_win:
        buttons.append(solver_replay(game))
    film = ReplayFilm(found.film.positions, found.film.moves)
    return Screen(text, [buttons] if buttons else [], film, fresh=True)


@handles(ShowReplay)
async def show_replay(request: Request, route: ShowReplay) -> Screen:
    await request.viewer()
    found = await reviews.show_replay(request.app, request.visitor, route.game, route.revision)
    film = ReplayFilm(found.film.positions, found.film.moves)
    text = _caption(request, found.game)
    return Screen(text, picture=film, private=False, fresh=True, shows_game=True)


@handles(TryFrom)
async def try_from(request: Request, route: TryFrom) -> Screen:
    found = await reviews.try_from(request.app, request.visitor, route.game, route.moves)
    request.follow_settings(found.player)
    note = say("Play on from here, for practice. Any other game of yours waits under More.")
    return await dealt_screen(request, found, note)


def solver_replay(game: GameView) -> Button:
    return Button(say("Watch the solver win"), Replay(game.id, solved=True))


def _caption(request: Request, game: GameView) -> str:
    name, rules = wording.name(request.name), facts.rules(game.rules)
    title = say("**{name}'s game** · {rules}", name=name, rules=rules)
    return f"{title}\n-# {facts.result_line(game)}"
