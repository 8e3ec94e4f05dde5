"""Passing an action to the game service, and showing what came of it."""

from __future__ import annotations

from dataclasses import replace

from bot.chat import wording
from bot.chat.game.board import Showing, board_screen
from bot.chat.game.controls import Controls
from bot.chat.game.result import result_screen
from bot.chat.game.routes import OnBoard, Verb
from bot.chat.game.showing import game_screen
from bot.chat.request import Request
from bot.chat.screen import Screen, Style, notice
from bot.chat.together import channel_board
from bot.domain import actions
from bot.domain.actions import Action, Question, Result
from bot.domain.records import Kind
from bot.presenters import levels, questions
from bot.presenters.notes import Arrival
from bot.services.game import play
from renderer.requests import FinishFilm

ACTIONS: dict[Verb, type[actions.Undo | actions.Restart | actions.Resign | actions.Help]] = {
    Verb.UNDO: actions.Undo,
    Verb.RESTART: actions.Restart,
    Verb.RESIGN: actions.Resign,
    Verb.HINT: actions.Hint,
    Verb.CHECK: actions.Check,
    Verb.REWIND: actions.Rewind,
}
"""Those that may be answered with a question, by the verb of the button that confirms each."""
_VERBS: dict[type, Verb] = {action: verb for verb, action in ACTIONS.items()}


async def perform(request: Request, action: Action, board: OnBoard | None = None) -> Screen:
    """Act on the `board` that was pressed or, for a command, on the player's current game."""
    return await result_to_screen(request, await act(request, action, board), action)


async def act(request: Request, action: Action, board: OnBoard | None = None) -> Result:
    game, revision = (board.game, board.revision) if board else (None, None)
    result = await play.act(request.app, request.visitor, action, game, revision)
    if result.game.kind is not Kind.TOGETHER:  # There, the player stands for the channel.
        request.follow_settings(result.player)
    request.was_refused = result.refusal is not None
    return result


async def result_to_screen(request: Request, result: Result, action: Action) -> Screen:
    player, game = result.player, result.game
    if game.kind is Kind.TOGETHER:
        return _with_finish_film(await channel_board.answer(request, result), result)
    if result.stale:
        note = wording.told(Arrival.STALE())
        return await game_screen(request, player, game, "" if game.outcome else note)
    if result.refusal:
        # Under a pressed board, the board says why. A command has no board to say it.
        why = wording.told(result.refusal)
        return await game_screen(request, player, game, why) if request.pressed else notice(why)
    if result.question:
        return question_screen(request, result, result.question, _VERBS[type(action)])
    note = wording.told(*result.notes)
    if result.just_ended:
        return _with_finish_film(await result_screen(request, player, game, note), result)
    if result.pointer:
        showing = Showing(note, pointer=result.pointer)
        return board_screen(request.name, Controls(player, game), showing)
    return await game_screen(request, player, game, note, turned=result.turned)


def question_screen(request: Request, result: Result, question: Question, verb: Verb) -> Screen:
    """The board, asking whether to go on with `verb`."""
    controls, asked = Controls(result.player, result.game), questions.confirmation(question)
    answers = controls.confirm(asked.yes, verb, Style.RED if asked.loses_something else Style.GREEN)
    return board_screen(request.name, controls, Showing(asked.text, answers))


def _with_finish_film(screen: Screen, result: Result) -> Screen:
    """The win is sent at once, and the cards fly home in an edit that follows."""
    if result.finish is None or result.player.text_board:
        return screen
    film = FinishFilm(result.finish.positions, result.finish.moves, levels.banner(result.game))

    async def animate() -> Screen:
        return replace(screen, picture=film)

    return replace(screen, afterwards=[animate, *screen.afterwards])
