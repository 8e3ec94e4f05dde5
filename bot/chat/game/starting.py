"""Getting a game in front of a player, and saying which one it is."""

from __future__ import annotations

from dataclasses import replace

from bot.chat import wording
from bot.chat.game.board import status
from bot.chat.game.routes import Control, Deal, DealAgain, Play, Resume, Verb, fields_of
from bot.chat.game.showing import seated_screen
from bot.chat.request import Request, handles
from bot.chat.screen import Button, Screen, Style, notice
from bot.domain import actions
from bot.domain.game_view import GameView
from bot.domain.records import Kind, Options
from bot.services import dealing, play
from bot.services.dealing import InTheWay, Seated
from engine import Scoring
from engine.scoring import VEGAS_STAKE
from renderer.words import say


async def current_or_new(request: Request) -> Screen:
    return await _show(request, await dealing.current_or_new(request.app, request.visitor))


async def new(
    request: Request, options: Options | None, number: int | None, *, hidden: bool = False
) -> Screen:
    """With no `options`, those of the last deal. `hidden` keeps this one game private."""
    dealt = await dealing.new_game(request.app, request.visitor, options, number, private=hidden)
    return await _show(request, dealt, number, hidden=hidden)


async def switch_from(request: Request, game: GameView) -> Screen:
    """Go round the player's open games in a fixed order, so that each gets its turn."""
    ids = sorted(each.id for each in await dealing.games_in_play(request.app, game.player_id))
    following = next((other for other in ids if other > game.id), min(ids, default=game.id))
    return await resume(request, Resume(following))


@handles(Play)
async def play_pressed(request: Request, _route: Play) -> Screen:
    return await current_or_new(request)


@handles(Resume)
async def resume(request: Request, route: Resume) -> Screen:
    return await _show(request, await dealing.resume(request.app, request.visitor, route.game))


@handles(DealAgain)
async def deal_again(request: Request, route: DealAgain) -> Screen:
    ended = await play.act(request.app, request.visitor, actions.Look(), route.game)
    hidden = ended.game.private
    dealt = await dealing.next_game(request.app, request.visitor, private=hidden)
    return await _show(request, dealt, hidden=hidden)


@handles(Deal)
async def deal(request: Request, route: Deal) -> Screen:
    dealt = await dealing.new_game(
        request.app,
        request.visitor,
        route.options,
        route.number,
        give_up=route.give_up,
        private=route.hidden,
    )
    screen = await _show(request, dealt, route.number, hidden=route.hidden)
    if isinstance(dealt, InTheWay):
        return replace(screen, fresh=False)
    if dealt.replaced and dealt.replaced.touched:
        done = say("You gave up that game. /solitaire review looks back on it.")
    else:
        done = say("Your game is below.")
    return replace(screen, retire=Screen(done))


async def _show(
    request: Request, found: Seated | InTheWay, number: int | None = None, *, hidden: bool = False
) -> Screen:
    request.meet(found.player)
    if isinstance(found, InTheWay):
        return _ask_first(found, number, hidden=hidden)
    note = _dealt(found) if found.dealt else _resumed(found.game)
    screen = await seated_screen(request, found, note)
    return replace(screen, private=screen.private or hidden)


def _dealt(seated: Seated) -> str:
    game, old = seated.game, seated.replaced
    notes = [
        say("New deal, proved winnable.")
        if game.proved
        else say("New deal. It may not be winnable.")
    ]
    if old and old.rules.scoring is Scoring.VEGAS:
        notes.append(say("Your last game ended at {dollars}.", dollars=wording.dollars(old.total)))
    return " ".join(notes)


def _resumed(game: GameView) -> str:
    match game.kind:
        case Kind.DAILY:
            return say("Back to your daily.")
        case Kind.CHALLENGE:
            return say("Back to your challenge.")
        case Kind.PRACTICE:
            return say("This is a practice game, which counts for nothing.")
    return say("Back to your game.")


def _ask_first(held: InTheWay, number: int | None, *, hidden: bool) -> Screen:
    """Say exactly which game a new deal would give up, and at what cost."""
    game, stake = held.game, wording.dollars(VEGAS_STAKE)
    if not game.touched:
        lines = [say("Your Vegas game is unplayed, and its {stake} is not returned.", stake=stake)]
    elif held.player.game_id == game.id:
        lines = [say("You have an unfinished game, and dealing over it counts as a loss.")]
    else:
        lines = [
            say(
                "A new deal replaces this other game of yours, which would count as a loss. "
                "A daily, challenge or practice game waits for you."
            )
        ]
    lines.append(f"-# {wording.rules(game.rules)} · {status(game)}")
    if held.options.rules.scoring is Scoring.VEGAS:
        lines.append(say("The new deal costs {stake}.", stake=stake))
    give_up = Deal(*fields_of(held.options), give_up=game.id, number=number, hidden=hidden)
    buttons = [
        Button(say("Give it up and deal"), give_up, Style.RED),
        Button(say("Keep playing"), Resume(game.id), Style.BLUE),
    ]
    if game.can_finish:
        lines.append(say("**That game is as good as won:** Auto-complete finishes it."))
        finish = Control(game.id, game.revision, Verb.FINISH)
        buttons.insert(0, Button(say("Auto-complete"), finish, Style.GREEN))
    return notice("\n".join(lines), *buttons)
