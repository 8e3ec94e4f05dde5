"""Presses and commands that act on a game: whose it is, and whether it has moved on."""

from __future__ import annotations

from collections.abc import Awaitable, Callable
from dataclasses import replace

from bot.errors import Conflict
from bot.services import hindsight, seats
from bot.ui import after, daily, hints, manual, moves, settings, starting
from bot.ui.board import Showing
from bot.ui.request import Request
from bot.ui.screen import PLAY, Screen, notice
from bot.ui.turn import Turn
from bot.ui.wording import printed, spoken

Action = Callable[..., Awaitable[Screen]]
"""Takes a `Turn`, then any arguments."""

_NOT_YOURS = "That is someone else's game, so only they can play it."
_TRIES = 3


async def board_press(request: Request, game: str, revision: str, verb: str, *args: str) -> Screen:
    player, match = await request.seat(int(game))
    if match is None:
        return notice("That game has been dealt over or deleted.", PLAY)
    if match.player_id != player.id:
        return notice(_NOT_YOURS, PLAY)
    if match.revision == int(revision):
        await seats.make_current(request.app, player, match)
        try:
            return await BOARD_ACTIONS[verb](Turn(request, player, match), *args)
        except Conflict:
            player, match = await request.seat(match.id)
    if match is None or match.outcome:
        current = (await request.seat()).match
        match = current if current and not current.outcome else match
    if match is None:
        raise Conflict
    await seats.make_current(request.app, player, match)
    note = "" if match.outcome else "That board was out of date, so nothing moved. This is it now."
    return await Turn(request, player, match).show(note)


async def ended_press(request: Request, game: str, verb: str, *args: str) -> Screen:
    player, match = await request.seat(int(game))
    if match is None:
        return notice("That game has been deleted.", PLAY)
    if match.player_id != player.id:
        return notice(_NOT_YOURS, PLAY)
    return await ENDED_ACTIONS[verb](Turn(request, player, match), *args)


async def on_current(request: Request, action: Action, *args: object) -> Screen:
    """A command names no revision, so if it loses a race it runs on the game as it then is."""
    for _ in range(_TRIES):
        player, match = await request.seat()
        if match is None or match.outcome:
            why = "Your game is over." if match else "You have no game in play."
            return notice(why, replace(PLAY, label="Play"))
        try:
            return await action(Turn(request, player, match), *args)
        except Conflict:
            continue
    raise Conflict


async def on_last_finished(request: Request, action: Action, *args: object) -> Screen:
    player = await request.player()
    match = await hindsight.last_finished(request.app, player.id)
    return await action(Turn(request, player, match), *args)


async def suggest_moves(request: Request, typed: str) -> list[tuple[str, str]]:
    player, match = await request.seat()
    found = moves.suggestions(match.board, typed) if match and not match.outcome else []
    say = spoken if player.text_board else printed
    return [(say(name)[:100], value) for name, value in found]


async def _show(turn: Turn, *_unique: str) -> Screen:
    return await turn.show()


async def _more(turn: Turn) -> Screen:
    in_play = await seats.open_games(turn.app, turn.player.id)
    rows = turn.controls.more_rows(other_games=len(in_play) > 1)
    note = "“Can I still win?” and Rewind count as help, as Hint does."
    return await turn.show(Showing(note, rows=rows))


async def _switch(turn: Turn) -> Screen:
    """Round the player's open games in a fixed order, so that each gets its turn."""
    ids = sorted(match.id for match in await seats.open_games(turn.app, turn.player.id))
    following = next((game for game in ids if game > turn.match.id), min(ids, default=0))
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
    "review": after.review,
    "replay": after.replay,
    "try": after.try_from,
    "challenge": after.challenge,
    "share": daily.share,
    "leaderboard": daily.its_board,
}
