"""Presses and commands that act on a game: whose it is, and whether it has moved on."""

from __future__ import annotations

from collections.abc import Awaitable, Callable
from dataclasses import replace

from bot.chat.account import manual, settings
from bot.chat.game import hints, moves, postgame, starting
from bot.chat.game.board import Showing
from bot.chat.game.turn import Turn
from bot.chat.request import Request
from bot.chat.screen import PLAY, Screen, notice
from bot.chat.social import daily
from bot.chat.wording import printed, spoken
from bot.domain.errors import Conflict
from bot.services import reviews, visitors

Action = Callable[..., Awaitable[Screen]]
"""Takes a `Turn`, then any arguments."""

_NOT_YOURS = "That is someone else's game, so only they can play it."
_TRIES = 3


async def board_press(request: Request, game: str, revision: str, verb: str, *args: str) -> Screen:
    player, record = await request.seat(int(game))
    if record is None:
        return notice("That game has been dealt over or deleted.", PLAY)
    if record.player_id != player.id:
        return notice(_NOT_YOURS, PLAY)
    if record.revision == int(revision):
        await visitors.make_current(request.app, player, record)
        try:
            return await BOARD_ACTIONS[verb](Turn(request, player, record), *args)
        except Conflict:
            player, record = await request.seat(record.id)
    if record is None or record.outcome:
        current = (await request.seat()).record
        record = current if current and not current.outcome else record
    if record is None:
        raise Conflict
    await visitors.make_current(request.app, player, record)
    note = "" if record.outcome else "That board was out of date, so nothing moved. This is it now."
    return await Turn(request, player, record).show(note)


async def ended_press(request: Request, game: str, verb: str, *args: str) -> Screen:
    player, record = await request.seat(int(game))
    if record is None:
        return notice("That game has been deleted.", PLAY)
    if record.player_id != player.id:
        return notice(_NOT_YOURS, PLAY)
    return await ENDED_ACTIONS[verb](Turn(request, player, record), *args)


async def on_current(request: Request, action: Action, *args: object) -> Screen:
    """A command names no revision, so if it loses a race it runs on the game as it then is."""
    for _ in range(_TRIES):
        player, record = await request.seat()
        if record is None or record.outcome:
            why = "Your game is over." if record else "You have no game in play."
            return notice(why, replace(PLAY, label="Play"))
        try:
            return await action(Turn(request, player, record), *args)
        except Conflict:
            continue
    raise Conflict


async def on_last_finished(request: Request, action: Action, *args: object) -> Screen:
    player = await request.player()
    record = await reviews.last_finished(request.app, player.id)
    return await action(Turn(request, player, record), *args)


async def suggest_moves(request: Request, typed: str) -> list[tuple[str, str]]:
    player, record = await request.seat()
    found = moves.suggestions(record.board, typed) if record and not record.outcome else []
    say = spoken if player.text_board else printed
    return [(say(name)[:100], value) for name, value in found]


async def _show(turn: Turn, *_unique: str) -> Screen:
    return await turn.show()


async def _more(turn: Turn) -> Screen:
    in_play = await visitors.open_games(turn.app, turn.player.id)
    rows = turn.controls.more_rows(other_games=len(in_play) > 1)
    note = "“Can I still win?” and Rewind count as help, as Hint does."
    return await turn.show(Showing(note, rows=rows))


async def _switch(turn: Turn) -> Screen:
    """Round the player's open games in a fixed order, so that each gets its turn."""
    ids = sorted(record.id for record in await visitors.open_games(turn.app, turn.player.id))
    following = next((game for game in ids if game > turn.record.id), min(ids, default=0))
    return await starting.resume(turn.request, str(following))


async def _settings(turn: Turn) -> Screen:
    return replace(await settings.show(turn.request), fresh=True)


async def _help(turn: Turn) -> Screen:
    return replace(await manual.show(turn.request), fresh=True)


BOARD_ACTIONS: dict[str, Action] = {
    "draw": moves.draw,
    "skip": moves.skip,
    "move": moves.move,
    "pile": moves.pile,
    "undo": moves.undo,
    "redo": moves.redo,
    "restart": moves.restart,
    "finish": moves.finish,
    "resign": moves.resign,
    "hint": hints.hint,
    "check": hints.check,
    "rewind": hints.rewind,
    "new": starting.again,
    "show": _show,
    "more": _more,
    "switch": _switch,
    "settings": _settings,
    "help": _help,
}

ENDED_ACTIONS: dict[str, Action] = {
    "new": starting.after_game,
    "review": postgame.review,
    "replay": postgame.replay,
    "try": postgame.try_from,
    "challenge": postgame.challenge,
    "share": daily.share,
    "leaderboard": daily.its_board,
}
