"""Getting a game in front of a player: going back to one, or dealing a new one."""

from __future__ import annotations

from dataclasses import dataclass, replace
from typing import Any

from bot.domain.errors import Conflict, Refusal
from bot.domain.game_record import GameRecord
from bot.domain.game_view import GameView
from bot.domain.records import Kind, Options, Player, Visitor
from bot.services import secrecy
from bot.services.account import visitors
from bot.services.app import App
from bot.services.game import endings, ladder, picking
from bot.storage import games, ladders, players
from bot.storage.database import Connection
from engine import Board, Deal, Rules, Scoring
from engine.game import Game
from engine.levels import LEVELS
from engine.messages import Code, later

_MOST_PRACTICE = 5


class DealRefusal(Code):
    DIFFICULTY_WITH_NUMBER = later(
        "Difficulty chooses among winnable deals, so it cannot go with a deal number."
    )
    DIFFICULTY_WITH_ANY_DEAL = later(
        "Difficulty chooses among winnable deals, so it cannot go with winnable: False."
    )
    NO_SUCH_LEVEL = later("Levels go from 1 to 10.")
    LEVEL_WITH_OTHER_CHOICE = later(
        "A level chooses the deal, so it cannot go with a difficulty, a deal number or "
        "winnable: False."
    )
    LEVEL_WITH_LIMITED_PASSES = later("Levels are for games with unlimited passes.")


@dataclass(frozen=True, slots=True)
class DealResult:
    """The game that is now the player's current one."""

    player: Player
    game: GameView
    dealt: bool = False
    """False if it was in play already."""
    replaced: GameView | None = None
    """The game that was dealt over."""


@dataclass(frozen=True, slots=True)
class GameToGiveUp:
    """Nothing was dealt, as it would give up this game, and the player has yet to agree."""

    player: Player
    game: GameView
    options: Options
    number: int | None
    level: int | None
    """This, `options` and `number` are those of the deal that was asked for."""


async def current_or_new(app: App, visitor: Visitor, *, may_stake: bool = True) -> DealResult:
    """The game that the player was last in, another that is waiting, or else a new one.

    Unless it `may_stake`, the game that has ended comes in place of a new Vegas deal.
    """
    player, last = await visitors.find_with_game(app, visitor)
    player = player or await visitors.enrol(app, visitor)
    record = last if last and not last.outcome else await visitors.game_to_resume(app, player.id)
    if not may_stake and player.options.rules.scoring is Scoring.VEGAS:
        record = record or last
    if record is None:
        return await _deal(app, player, player.options, None, over=None)
    return await _resume(app, player, record)


async def resume(app: App, visitor: Visitor, game_id: int, *, may_stake: bool = True) -> DealResult:
    """That game if it is the visitor's and still in play, or else as `current_or_new`."""
    player, record = await visitors.find_with_game(app, visitor, game_id)
    if player and record and record.player_id == player.id and not record.outcome:
        return await _resume(app, player, record)
    return await current_or_new(app, visitor, may_stake=may_stake)


async def last_or_new(app: App, visitor: Visitor, shown: int | None = None) -> DealResult:
    """The current game, even if it has ended, so that a result is never dealt over unasked.

    The result of another game does not take the place of the one that the visitor has `shown`.
    """
    player, record = await visitors.find_with_game(app, visitor)
    if record and record.outcome and shown not in (None, record.id):
        _, own = await visitors.find_with_game(app, visitor, shown)
        record = own if own and own.player_id == visitor.id else record
    if player and record:
        return DealResult(player, GameView.of(record, app.clock()))
    return await current_or_new(app, visitor)


async def switch_from(app: App, visitor: Visitor, game_id: int) -> DealResult:
    """Go round the player's open games in a fixed order, so that each gets its turn."""
    ids = sorted(record.id for record in await visitors.open_games(app, visitor.id))
    following = next((other for other in ids if other > game_id), min(ids, default=game_id))
    return await resume(app, visitor, following)


async def games_in_play(app: App, player_id: int) -> list[GameView]:
    return [GameView.of(each, app.clock()) for each in await visitors.open_games(app, player_id)]


async def new_game(
    app: App,
    visitor: Visitor,
    options: Options | None = None,
    number: int | None = None,
    *,
    level: int | None = None,
    give_up: int | None = None,
    private: bool = False,
    shown: int | None = None,
) -> DealResult | GameToGiveUp:
    """Deal, with `options` or else those of the player's last deal.

    A casual game with moves or a stake in it is dealt over only if `give_up` is its id. A daily,
    challenge or practice game never is: it waits. `number`, `level` and `private` are for this one
    game, and are not remembered with the options. A front end that may ask again after a lost
    answer gives the id of the game that it has `shown`.
    """
    player = await visitors.enrol(app, visitor)
    options = options or player.options
    _check_choices_agree(options, number, level)
    async with app.db.read() as connection:
        old = await _casual_game(connection, player.id)
        if number:
            await secrecy.check_may_deal(connection, number, app.clock())
    if old and shown and old.id != shown and _was_dealt_for(old, player, options, number, level):
        return DealResult(player, GameView.of(old, app.clock()), dealt=True)
    if give_up and (old is None or old.id != give_up):  # A second press, or it has ended.
        return await current_or_new(app, visitor)
    if old and not give_up and (old.touched or old.rules.scoring is Scoring.VEGAS):
        return GameToGiveUp(player, GameView.of(old, app.clock()), options, number, level)
    return await _deal(app, player, options, number, over=old, level=level, private=private)


async def next_game(
    app: App, visitor: Visitor, *, private: bool = False
) -> DealResult | GameToGiveUp:
    """New deal after a game has ended. Asked for again, it gives the same untouched game."""
    player = await visitors.enrol(app, visitor)
    async with app.db.read() as connection:
        old = await _casual_game(connection, player.id)
    if old is None:
        return await _deal(app, player, player.options, None, over=None, private=private)
    if old.kind is Kind.CASUAL and not old.touched:
        return await _resume(app, player, old)
    return await new_game(app, visitor, private=private)


def fresh(
    app: App, player_id: int, kind: Kind, number: int, rules: Rules, **facts: Any
) -> GameRecord:
    """A game that is yet to be stored. `facts` are further fields of `GameRecord`."""
    game, now = Game(Board.deal(Deal.numbered(number), rules)), app.clock()
    return GameRecord(app.new_number(), player_id, kind, number, game, now, now, **facts)


async def store_as_current(connection: Connection, player: Player, record: GameRecord) -> Player:
    """Store a new game as the current one. The caller holds the player's lock."""
    if record.kind is not Kind.CASUAL:  # The bot's own deals are never repeated.
        await secrecy.check_no_attempt_is_open(connection, record)
    player = replace(player, game_id=record.id)
    await games.add(connection, record)
    await players.save(connection, player)
    return player


async def start_practice(app: App, record: GameRecord) -> DealResult:
    """Begin an unranked game. Other games wait, but only the latest few of this kind."""
    async with app.db.transaction() as connection:
        player = await players.lock(connection, record.player_id)
        waiting = await games.unfinished(connection, player.id)
        for old in [game for game in waiting if game.kind is Kind.PRACTICE][_MOST_PRACTICE - 1 :]:
            await games.discard(connection, old)
        player = await store_as_current(connection, player, record)
    return DealResult(player, GameView.of(record, app.clock()), dealt=True)


def _check_choices_agree(options: Options, number: int | None, level: int | None) -> None:
    if level is not None and level not in LEVELS:
        raise Refusal(DealRefusal.NO_SUCH_LEVEL())
    if level and (options.difficulty or number or not options.winnable):
        raise Refusal(DealRefusal.LEVEL_WITH_OTHER_CHOICE())
    if level and options.rules.passes:
        raise Refusal(DealRefusal.LEVEL_WITH_LIMITED_PASSES())
    if options.difficulty and number:
        raise Refusal(DealRefusal.DIFFICULTY_WITH_NUMBER())
    if options.difficulty and not options.winnable:
        raise Refusal(DealRefusal.DIFFICULTY_WITH_ANY_DEAL())


def _was_dealt_for(
    record: GameRecord, player: Player, options: Options, number: int | None, level: int | None
) -> bool:
    """Whether `record` is the player's current game, unplayed and just as they are asking."""
    chosen = record.number if record.kind is Kind.NUMBERED else None
    as_asked = (player.options, chosen) == (options, number) and level in (None, record.level)
    return as_asked and player.game_id == record.id and not record.touched


async def _resume(app: App, player: Player, record: GameRecord) -> DealResult:
    await visitors.make_current(app, player, record)
    return DealResult(player, GameView.of(record, app.clock()))


async def _deal(
    app: App,
    player: Player,
    options: Options,
    number: int | None,
    *,
    over: GameRecord | None,
    level: int | None = None,
    private: bool = False,
) -> DealResult:
    """Deal in place of `over`, the casual game that was in play when the player asked."""
    own = None if number or level else await ladder.for_next_deal(app, player, options, over)
    level = own.level if own else level
    pick = picking.Pick(number) if number else await picking.choose(app, player.id, options, level)
    record = fresh(
        app,
        player.id,
        Kind.NUMBERED if number else Kind.CASUAL,
        pick.number,
        options.rules,
        proved=pick.proved,
        difficulty=pick.difficulty,
        level=pick.level,
        ladder_points=own.points if own else None,
        private=options.private or private,
    )
    now, replaced = app.clock(), None
    async with app.db.transaction() as connection:
        player = await players.lock(connection, player.id)
        old = await _casual_game(connection, player.id)
        if old != over:
            # The same request came twice, and the other has dealt: one game, and one stake.
            twin = old and not old.touched and (old.kind, old.rules) == (record.kind, record.rules)
            if old and twin and number in (None, old.number) and (not over or over.id != old.id):
                return DealResult(player, GameView.of(old, now))
            raise Conflict
        if own and old is None and own != await ladders.get(connection, player.id, own.draw):
            raise Conflict  # Another game was dealt and ended while this deal was being picked.
        if old:
            old = await endings.finish(connection, old, now)
            replaced = GameView.of(old, now)
            if not old.touched:
                await games.discard(connection, old)
        player = await store_as_current(connection, replace(player, options=options), record)
        await endings.take_stake(connection, record)
    return DealResult(player, GameView.of(record, now), dealt=True, replaced=replaced)


async def _casual_game(connection: Connection, player_id: int) -> GameRecord | None:
    """A player has at most one in play."""
    in_play = await games.unfinished(connection, player_id)
    return next((record for record in in_play if record.kind.dealt_over), None)
