"""The one way into a game, for every front end.

`act` is told who is asking, which game, the revision that they saw, and the action. It checks
the revision and what the game's kind allows the visitor, has the change worked out and saved, and
tries again if another request got there first.
"""

from __future__ import annotations

from contextlib import suppress

from bot.domain import actions
from bot.domain.actions import Action, Result
from bot.domain.channels import player_id_of
from bot.domain.errors import Conflict, Refusal
from bot.domain.game_record import GameRecord
from bot.domain.game_view import GameView
from bot.domain.records import Kind, Player, Visitor
from bot.services.account import visitors
from bot.services.app import App
from bot.services.game import moving, saving
from bot.services.game.access import Access
from bot.services.game.change import Change
from bot.services.help import asking
from bot.services.together.channel_access import ChannelAccess
from bot.services.together.race_access import RaceAccess
from bot.storage import games
from engine import AmbiguousMove, IllegalMove, UnreadableText
from engine.errors import message_of
from engine.messages import Code, later

_TRIES = 3


class NoAccess(Code):
    """The visitor has no game to act on here. A front end offers them one of their own."""

    NO_GAME = later("You have no game in play.")
    GONE = later("That game has been dealt over or deleted.")
    NOT_YOURS = later("That is someone else's game, so only they can play it.")
    OVER = later("Your game is over.")
    OTHER_WAITING = later("That game is over, but you have another in play. Go back to it first.")


class NotOver(Code):
    NONE_FINISHED = later("You have no finished game yet. Win or resign one, then try again.")
    IN_PLAY = later("That game is still in play. Win or resign it first.")


async def act(
    app: App,
    visitor: Visitor,
    action: Action,
    game_id: int | None = None,
    revision: int | None = None,
) -> Result:
    """Carry out `action` on the game named, or else on the visitor's current one.

    With a `revision`, nothing is done unless the game is still at it. Without one, as for a typed
    command, the action applies to the game as it is. Raises `Refusal` if there is no game to show.
    """
    for _ in range(_TRIES):
        with suppress(Conflict):
            access = await _access(app, visitor, game_id)
            record = access.record
            if revision is not None and _has_moved_on(record, revision, action):
                now_showing = GameView.of(await access.after_a_stale_press(), app.clock())
                return Result(access.player, now_showing, stale=True)
            if record.outcome and (game_id is None or not isinstance(action, actions.Show)):
                waiting = await visitors.game_to_resume(app, visitor.id)
                raise Refusal(NoAccess.OTHER_WAITING() if waiting else NoAccess.OVER())
            return await _carry_out(access, action)
    raise Conflict


async def finished_game(
    app: App, visitor: Visitor, game_id: int | None
) -> tuple[Player, GameRecord]:
    """For services that look back on a game: the one named, or else the visitor's last to end."""
    if game_id is None:
        player, record = await visitors.find(app, visitor), None
        if player:
            await visitors.settle(app, player.id)
            async with app.db.read() as connection:
                record = await games.last_finished(connection, player.id)
        if player is None or record is None:
            raise Refusal(NotOver.NONE_FINISHED())
        return player, record
    access = await _access(app, visitor, game_id)
    if not access.record.outcome:
        raise Refusal(NotOver.IN_PLAY())
    return access.player, access.record


async def _access(app: App, visitor: Visitor, game_id: int | None) -> Access:
    player, record = await visitors.find_with_game(app, visitor, game_id)
    if record is None:
        raise Refusal(NoAccess.NO_GAME() if game_id is None else NoAccess.GONE())
    if visitor.channel_id and record.player_id == player_id_of(visitor.channel_id):
        return await ChannelAccess.load(app, visitor, record, is_stored=player is not None)
    if player is None or record.player_id != player.id:
        raise Refusal(NoAccess.NOT_YOURS())
    return (RaceAccess if record.kind is Kind.RACE else Access)(app, visitor, player, record)


def _has_moved_on(record: GameRecord, revision: int, action: Action) -> bool:
    # A hint is saved as a revision, so its double press would replace it with "out of date".
    # Asking again moves no card, and costs nothing once the game is helped.
    asking_again = isinstance(action, actions.Hint | actions.Check) and record.helped
    revisions = (revision, revision + 1) if asking_again else (revision,)
    return record.outcome is not None or record.revision not in revisions


async def _carry_out(access: Access, action: Action) -> Result:
    app, player, record = access.app, access.player, access.record
    try:
        change = await access.admit(action) or await _work_out(app, player, record, action)
        change = await access.pay_for(change)
    except (IllegalMove, AmbiguousMove, UnreadableText) as refusal:
        return Result(player, GameView.of(record, app.clock()), refusal=message_of(refusal))
    saved = await saving.save(access, change)
    return Result(
        player,
        GameView.of(saved, app.clock()),
        change.notes,
        question=change.question,
        moved=saved.game != record.game,
        just_ended=saved.outcome != record.outcome,
        turned=change.turned,
        pointer=change.pointer,
        finish=change.finish,
    )


async def _work_out(app: App, player: Player, record: GameRecord, action: Action) -> Change:
    match action:
        case actions.Show():
            return Change(record)
        case actions.Undo() | actions.Restart():
            return await moving.take_back(app, record, action)
        case actions.Redo():
            return await moving.redo(app, record)
        case actions.Complete():
            return await moving.complete(app, record)
        case actions.Resign():
            return moving.resign(record, action)
        case actions.Hint() | actions.Check() | actions.Rewind():
            return await asking.help_with(app, player, record, action)
        case _:
            return await moving.move(app, player, record, action)
