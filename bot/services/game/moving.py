"""The actions that change a position. Each works out a `Change`, and saves nothing."""

from __future__ import annotations

import asyncio
from dataclasses import replace

from bot.domain import actions
from bot.domain.actions import Foundation, Question
from bot.domain.game_record import GameRecord
from bot.domain.game_view import Film
from bot.domain.records import Kind, Player, Tier
from bot.domain.version_1 import Skip
from bot.runtime.searching import Searcher
from bot.runtime.solving import Lane
from bot.services import version_1
from bot.services.app import App
from bot.services.game.change import Change
from engine import Board, Card, IllegalMove, Move
from engine.game import Game
from engine.messages import Code, Message, later, later_n
from engine.moves import DRAW, HOME
from engine.notation.resolving import resolve
from engine.notation.tokens import Place
from engine.notation.typed import read_typed
from engine.play import plans, taps
from engine.play.finishing import best_finish, finish_is_known, simple_finish
from engine.play.narration import narrate
from engine.play.plans import Plan

_SECONDS_TO_FINISH = 0.2
"""For the solver to find a way to play a game out, where plain play finds none."""


class MoveNote(Code):
    UNDONE = later("Undone.")
    REDONE = later("Redone.")
    FORESAW = later(
        "That list played a card before you had seen it, so this game now counts as helped."
    )
    RESTARTED_FOR_ALL = later("Back to the deal.")
    RESTARTED = later("Back to the deal. Redo takes that back.")


class MoveRefusal(Code):
    FOUNDATION_EMPTY = later("That foundation is empty.")
    WRONG_FOUNDATION = later("{card} does not go there: each foundation takes only its own suit.")
    FACE_DOWN = later_n(
        "Auto-complete needs every column face up, and {n} card is still face down.",
        "Auto-complete needs every column face up, and {n} cards are still face down.",
    )
    STOCK_UNSEEN = later("Auto-complete needs you to have seen the whole stock. Draw on first.")
    NO_FINISH = later("I cannot find a way to finish from here, so auto-complete is not on offer.")


async def move(app: App, player: Player, record: GameRecord, action: actions.Moving) -> Change:
    game, assisted = record.game, False
    notes: tuple[Message, ...] = ()
    match action:
        case actions.Play(chosen, assisted):
            taps.check_seen(game, chosen)
        case actions.PileToPile(source, target, assisted):
            chosen = (_between(game.board, source, target),)
        case actions.NextPlayable():
            chosen, assisted = taps.next_playable(game), True
        case Skip():
            chosen = version_1.skip(game.board)
        case actions.Typed(text, vocabulary):
            typed = await asyncio.to_thread(read_typed, text, game.board, game.seen, vocabulary)
            chosen, notes = typed.moves, typed.notes
            if typed.foresaw and not record.helped:
                record, notes = replace(record, helped=True), (*notes, MoveNote.FORESAW())

    after = taps.play_tap(
        game, chosen, autoplay=player.autoplay, auto_turn=assisted and player.auto_turn
    )
    tap = after.last_tap
    automatic = tap[len(chosen) :]
    plan = plans.after_tap(record.plan, tap, after.board)
    return Change(
        await at_position(app, record, after, plan),
        narrate(game.board, chosen, automatic) + notes,
        turned=DRAW in automatic,
    )


async def take_back(app: App, record: GameRecord, action: actions.Undo | actions.Restart) -> Change:
    undoing = isinstance(action, actions.Undo)
    game = record.game.undo() if undoing else record.game.restart()
    if record.tier is Tier.CLEAN and game.retried and not action.confirmed:
        if record.kind.ranked:
            return Change(record, question=Question.UNDO_ENDS_CLEAN_GAME)
        if record.kind is Kind.TOGETHER and undoing:
            return Change(record, question=Question.UNDO_HOLDS_CHANNELS_LEVEL)
    restarted = MoveNote.RESTARTED_FOR_ALL if record.kind is Kind.TOGETHER else MoveNote.RESTARTED
    note = MoveNote.UNDONE() if undoing else restarted()
    return Change(await at_position(app, record, game), (note,))


async def redo(app: App, record: GameRecord) -> Change:
    return Change(await at_position(app, record, record.game.redo()), (MoveNote.REDONE(),))


async def complete(app: App, record: GameRecord) -> Change:
    if face_down := sum(map(len, record.board.down)):
        raise IllegalMove(MoveRefusal.FACE_DOWN(n=face_down))
    if not finish_is_known(record.board, record.game.seen):
        raise IllegalMove(MoveRefusal.STOCK_UNSEEN())
    lines = [simple_finish(record.board), record.plan]
    if not lines[0] or _worth_bettering(record, lines[0]):
        lines.append(await _solved_finish(app, record.player_id, record.board))
    finish = best_finish(record.board, filter(record.fits, lines), record.goal)
    if not finish:
        raise IllegalMove(MoveRefusal.NO_FINISH())
    ended = replace(record, game=record.game.play(finish), plan=())
    return Change(ended, finish=Film.of(record.board, finish))


def resign(record: GameRecord, action: actions.Resign) -> Change:
    if record.kind.closes and not action.confirmed:
        return Change(record, question=resign_question(record.kind))
    return Change(record, resigned=True)


def resign_question(kind: Kind) -> Question:
    if kind is Kind.RACE:
        return Question.RESIGN_RACE
    return Question.RESIGN_ONE_ATTEMPT if kind.closes else Question.RESIGN


async def at_position(app: App, record: GameRecord, game: Game, plan: Plan = ()) -> GameRecord:
    """`record` moved to `game`, with the line that Auto-complete would play if there is one."""
    board = game.board
    if not plan and not board.won and finish_is_known(board, game.seen):
        plan = simple_finish(board) or await _solved_finish(app, record.player_id, board)
    return replace(record, game=game, plan=plan)


def _worth_bettering(record: GameRecord, finish: Plan) -> bool:
    """Whether the solver might spare a recycle or, where games rank by moves, any draw."""
    if record.kind.ranked:
        return DRAW in finish
    return record.board.play_all(finish).pass_number > record.board.pass_number


def _between(board: Board, source: actions.Pile, target: actions.Pile) -> Move:
    """It looks only at face-up cards."""
    origin: Card | Place
    if isinstance(source, Foundation):
        if not board.home[source.suit]:
            raise IllegalMove(MoveRefusal.FOUNDATION_EMPTY())
        origin = Card.of(board.home[source.suit], source.suit)
    else:
        origin = Place(source)
    if not isinstance(target, Foundation):
        return resolve(board, origin, Place(HOME if target == source else target))
    home = resolve(board, origin, Place(HOME))
    if home.card and home.card.suit != target.suit:
        raise IllegalMove(MoveRefusal.WRONG_FOUNDATION(card=home.card))
    return home


async def _solved_finish(app: App, player_id: int, board: Board) -> Plan:
    """Nothing if the solver finds none in time, or is not free."""

    def solve(solver: Searcher) -> Plan:
        line = solver.solve(board, _SECONDS_TO_FINISH, shorten=0.02).moves
        return plans.with_late_draws(board, line)

    return await app.solver.run_if_free(Lane.HINTS, player_id, solve) or ()
