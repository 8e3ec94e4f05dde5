"""Passing the page's commands to the services that chat uses too."""

from __future__ import annotations

import re
from dataclasses import replace

from bot.domain import actions
from bot.domain.actions import Action, Result
from bot.domain.days import day_of
from bot.domain.errors import Refusal
from bot.domain.records import Options
from bot.presenters.notes import Arrival, on_arrival
from bot.runtime.drawing import Drawing
from bot.services.account import visitors
from bot.services.account.table_sessions import Session
from bot.services.app import App
from bot.services.game import dealing, play
from bot.services.game.dealing import DealResult
from bot.services.help import reviews
from bot.services.social import daily
from bot.services.together import race_games
from bot.table import commands, questions, reviewing, settings
from bot.table.languages import word_for_player
from bot.table.replies import Reply
from engine import Move, Rules
from engine.deals import LAST_DEAL, BadDeal
from engine.errors import code_of
from engine.messages import Code, later
from engine.rules import Difficulty


class TableNote(Code):
    DAILY = later("One attempt, and the clock runs even while you are away.")
    ONLY_GAME = later("You have no other game in play.")


async def carry_out(
    app: App, drawing: Drawing, session: Session, command: commands.Command
) -> Reply:
    """Raises a `KlondikeError` if there is no game to show with the refusal."""
    visitor = session.visitor
    await app.limit.admit(visitor.id)
    match command:
        case commands.PlayCommand() | commands.ControlCommand():
            return await _act(app, session, command)
        case commands.LookCommand():
            await race_games.enter_if_begun(app, visitor.id)
            return await _look(app, session, command.game)
        case commands.Resume(to=int(game_id)):
            return _arrived(session, await dealing.resume(app, visitor, game_id, may_stake=False))
        case commands.Resume():
            return _arrived(session, await dealing.current_or_new(app, visitor, may_stake=False))
        case commands.ListGames():
            return await _list_games(app, session, command.game)
        case commands.Daily():
            return await _daily(app, session, command)
        case commands.DealCommand():
            return await _deal(app, session, command)
        case commands.ChangeSettings():
            await settings.change(app, visitor.id, command)
            return await _look(app, session, command.game)
        case commands.ReviewCommand():
            return await reviewing.overview(app, drawing, session, command.game)
        case commands.MomentCommand():
            return await reviewing.lesson(app, session, command)
        case commands.TryFrom():
            found = await reviews.try_from(app, visitor, command.game, command.after)
            return Reply(found.player, found.game, [Arrival.PRACTICE()])


async def _act(
    app: App, session: Session, command: commands.PlayCommand | commands.ControlCommand
) -> Reply:
    try:
        result = await play.act(
            app, session.visitor, _action(command), command.game, command.revision
        )
    except Refusal as refusal:
        if code_of(refusal) is not play.NoAccess.GONE:
            raise
        # An unplayed game is thrown away when it is dealt over, in chat or in another tab.
        return replace(await _look(app, session), notes=[Arrival.STALE()], stale=True)
    reply = _shown(result)
    if result.question:
        word_for_player(session, result.player)
        return replace(reply, question=questions.confirm(result.question, command))
    return reply


def _action(command: commands.PlayCommand | commands.ControlCommand) -> Action:
    if isinstance(command, commands.PlayCommand):
        # Never assisted: someone who turns the stock by hand expects it to lie still.
        return actions.Play(tuple(map(Move.parse, command.moves)))
    confirmed = command.confirmed
    by_verb: dict[commands.Verb, Action] = {
        "next": actions.NextPlayable(),
        "undo": actions.Undo(confirmed),
        "redo": actions.Redo(),
        "restart": actions.Restart(confirmed),
        "complete": actions.Complete(),
        "resign": actions.Resign(confirmed),
        "hint": actions.Hint(confirmed),
        "check": actions.Check(confirmed),
        "rewind": actions.Rewind(confirmed),
    }
    return by_verb[command.do]


def _shown(result: Result) -> Reply:
    player, game = result.player, result.game
    if result.stale:
        return Reply(player, game, [] if game.outcome else [Arrival.STALE()], stale=True)
    if result.refusal:
        return Reply(player, game, [result.refusal], refused=True)
    return Reply(player, game, result.notes, pointer=result.pointer, finish=result.finish)


async def _look(app: App, session: Session, shown: int | None = None) -> Reply:
    found = await dealing.last_or_new(app, session.visitor, shown)
    is_new_race = found.game.race_id and found.game.id != shown
    return (
        _arrived(session, found) if found.dealt or is_new_race else Reply(found.player, found.game)
    )


async def _daily(app: App, session: Session, command: commands.Daily) -> Reply:
    player = await visitors.enrol(app, session.visitor)
    if not command.confirmed and (late := await daily.unfinished_yesterday(app, player.id)):
        word_for_player(session, player)
        asked = questions.which_daily(late, app.clock())
        return replace(await _look(app, session, command.game), question=asked)
    found = await daily.enter(app, player, day_of(app.clock()))
    return Reply(found.player, found.game, [] if found.game.outcome else [TableNote.DAILY()])


async def _list_games(app: App, session: Session, shown: int | None) -> Reply:
    now = await _look(app, session, shown)
    in_play = await dealing.games_in_play(app, now.player.id)
    others = [game for game in in_play if game.id != now.game.id]
    if not others:
        return replace(now, notes=[TableNote.ONLY_GAME()])
    word_for_player(session, now.player)
    return replace(now, question=questions.which_game(others))


async def _deal(app: App, session: Session, command: commands.DealCommand) -> Reply:
    now, number = await _look(app, session, command.game), _deal_number(command.number)
    options = Options(
        Rules(command.draw, command.passes, command.scoring),
        winnable=command.deals != "any",
        difficulty=command.deals if isinstance(command.deals, Difficulty) and not number else None,
        private=now.player.options.private,
    )
    dealt = await dealing.new_game(
        app,
        session.visitor,
        options,
        number,
        level=command.level,
        give_up=command.give_up,
        shown=command.game,
    )
    if isinstance(dealt, DealResult):
        return _arrived(session, dealt)
    word_for_player(session, dealt.player)
    return replace(now, question=questions.give_up(dealt, command, now.game))


def _deal_number(typed: str) -> int | None:
    """Digits of any script, perhaps after a # and grouped in threes as some language does."""
    text = typed.strip().removeprefix("#").strip()
    if not typed.strip():
        return None
    if re.fullmatch(r"\d+|\d{1,3}([,.'’\s]\d{3})+", text):
        number = int(re.sub(r"\D", "", text))
        if 1 <= number <= LAST_DEAL:
            return number
    raise Refusal(BadDeal.OUT_OF_RANGE(last=str(LAST_DEAL)))


def _arrived(session: Session, found: DealResult) -> Reply:
    word_for_player(session, found.player)
    return Reply(found.player, found.game, [] if found.game.outcome else on_arrival(found))
