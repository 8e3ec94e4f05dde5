"""Dealing a channel's own game, and telling who has done what in it."""

from __future__ import annotations

from dataclasses import dataclass, replace

from bot.domain.channels import Channel, Hand, player_id_of
from bot.domain.game_record import GameRecord
from bot.domain.game_view import GameView
from bot.domain.records import Kind, Options, Player, Tip, Visitor
from bot.services.account import visitors
from bot.services.app import App
from bot.services.game import dealing, ladder, picking
from bot.services.game.dealing import DealResult
from bot.services.social import servers
from bot.storage import channels, games, names, players
from bot.storage.database import Connection
from engine import Rules


@dataclass(frozen=True, slots=True)
class Company:
    """Those who have played in one of a channel's games."""

    channel: Channel
    hands: list[Hand]
    names: dict[int, str]
    """Of those who may be named here."""
    position: float
    """The game's `acted_at`."""

    @property
    def moved_last(self) -> Hand | None:
        return next((hand for hand in self.hands if hand.moved_at == self.position), None)

    @property
    def wishes(self) -> list[Hand]:
        return [hand for hand in self.hands if hand.wish and hand.wished_at == self.position]


async def current_or_new(
    app: App, visitor: Visitor, draw: int | None, language: str | None
) -> DealResult:
    """The game in play in the visitor's channel, or else a new one at the channel's level.

    A new one keeps the last one's `draw` or `language` if that is None.
    """
    owner = player_id_of(await servers.check_others_can_play(app, visitor))
    await visitors.enrol(app, visitor)
    newcomer = Player(owner, name="", hints_look=False, hidden=True, tips_due=Tip(0))
    async with app.db.read() as connection:
        channel = await players.get(connection, owner) or newcomer
        if found := await _in_play(connection, channel):
            return DealResult(channel, GameView.of(found, app.clock()))
    options = Options(Rules(draw)) if draw else channel.options
    record = await _pick(app, channel, options)
    async with app.db.transaction() as connection:
        await players.add(connection, newcomer)
        channel = await players.lock(connection, owner)
        if found := await _in_play(connection, channel):  # Somebody else was quicker.
            return DealResult(channel, GameView.of(found, app.clock()))
        channel = replace(channel, options=options, language=language or channel.language)
        channel = await dealing.store_as_current(connection, channel, record)
        run = (await channels.get(connection, owner)).run
        await channels.save(connection, Channel(owner, visitor.guild_id, run, used_at=app.clock()))
    return DealResult(channel, GameView.of(record, app.clock()), dealt=True)


async def company(app: App, game: GameView) -> Company:
    async with app.db.read() as connection:
        channel = await channels.get(connection, game.player_id)
        hands = await channels.hands_in(connection, game.id)
        ids = [hand.player_id for hand in hands]
        listed = await names.listed(connection, ids, channel.guild_id)
    return Company(channel, hands, listed, game.acted_at)


async def board_posted(app: App, game: GameView, message_id: int) -> int | None:
    """Returns the message of the game's board that this one takes over from."""
    async with app.db.transaction() as connection:
        owner = await players.lock(connection, game.player_id)
        channel = await channels.get(connection, owner.id)
        if owner.game_id != game.id:
            return None
        *older, newest = sorted({message_id, channel.message_id or message_id})
        await channels.save(connection, replace(channel, message_id=newest))
    return older[0] if older else None


async def language_of(app: App, channel_id: int) -> str | None:
    async with app.db.read() as connection:
        channel = await players.get(connection, player_id_of(channel_id))
    return channel.language if channel else None


async def forget(app: App, channel_id: int) -> None:
    """For a channel that has been deleted."""
    async with app.db.write() as connection:
        await players.delete(connection, player_id_of(channel_id))


async def _in_play(connection: Connection, channel: Player) -> GameRecord | None:
    return next(iter(await games.unfinished(connection, channel.id)), None)


async def _pick(app: App, channel: Player, options: Options) -> GameRecord:
    """In the channel's name, so that all who ask at once share one search."""
    own = await ladder.for_next_deal(app, channel, options, None)
    pick = await picking.choose(app, channel.id, options, own.level if own else None)
    return dealing.fresh(
        app,
        channel.id,
        Kind.TOGETHER,
        pick.number,
        options.rules,
        proved=pick.proved,
        difficulty=pick.difficulty,
        level=pick.level,
        ladder_points=own.points if own else None,
    )
