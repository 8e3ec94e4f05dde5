"""Challenges: one finished game's deal, offered to anyone who presses one of its cards.

However many cards a game has, in however many servers, a player gets one attempt at it.
"""

from __future__ import annotations

from dataclasses import dataclass, replace

from bot.domain.errors import Refusal
from bot.domain.game_record import GameRecord
from bot.domain.game_view import GameView
from bot.domain.records import Challenge, Kind, Player, Visitor
from bot.domain.server import Server
from bot.services import version_1
from bot.services.account import visitors
from bot.services.app import App
from bot.services.game import dealing, endings, play
from bot.services.game.dealing import DealResult
from bot.storage import challenges, games, names, players, servers
from bot.storage.database import Connection
from engine.messages import Code, later

OPEN_FOR = 7 * 24 * 3600
ROWS = 10
_MOST_CARDS_KEPT_CURRENT = 5


class Unfit(Code):
    """That game cannot be a challenge, though an earlier one might."""

    SECRET = later(
        "Others are yet to play that deal, so it cannot be a challenge until its daily or "
        "challenge closes."
    )
    PRACTICE = later("A practice game cannot be a challenge.")
    SHOWN = later("You showed that game's replay to everyone, so it cannot be a challenge.")


class ChallengeRefusal(Code):
    OWN = later("This is your own challenge, and your game is the one to beat.")
    CLOSED = later("That challenge has closed.")
    DELETED = later("That challenge has been deleted.")


@dataclass(frozen=True, slots=True)
class Row:
    place: int
    name: str
    game: GameView


@dataclass(frozen=True, slots=True)
class ChallengeCard:
    """What one card shows. Nobody who is hidden, or removed from its server, is in it."""

    challenge: Challenge
    challenger: str | None
    first: GameView
    """The challenger's own game."""
    top: list[Row]
    players: int
    own: Row | None
    """Of the player who asked."""
    server: Server | None
    """Where it is posted, whose language it is in."""


async def create(app: App, visitor: Visitor, game_id: int | None, invited_id: int | None) -> int:
    """A new card for a finished game. It closes with any others that are open."""
    _, record = await play.finished_game(app, visitor, game_id)
    now = app.clock()
    if record.kind is Kind.PRACTICE:
        raise Refusal(Unfit.PRACTICE())
    if now < record.secret_until:
        raise Refusal(Unfit.SECRET())
    async with app.db.transaction() as connection:
        await players.lock(connection, record.player_id)
        is_deleted = await games.get(connection, record.id) is None
        if is_deleted or await challenges.deal_was_shown(connection, record):
            raise Refusal(Unfit.SHOWN())
        closings = [card.closes_at for card in await challenges.of_game(connection, record.id)]
        challenge = Challenge(
            id=app.new_number(),
            game_id=record.id,
            player_id=record.player_id,
            number=record.number,
            closes_at=max((at for at in closings if at > now), default=now + OPEN_FOR),
            guild_id=visitor.guild_id,
            invited_id=invited_id,
        )
        await challenges.add(connection, challenge)
    return challenge.id


async def last_casual_game(app: App, player_id: int) -> GameView | None:
    async with app.db.read() as connection:
        record = await challenges.last_casual_game(connection, player_id)
    return GameView.of(record, app.clock()) if record else None


async def place_card(app: App, challenge_id: int, card: tuple[int, int] | None) -> None:
    """Record the card's channel and message, or None if the bot cannot edit it."""
    async with app.db.write() as connection:
        await challenges.place_card(connection, challenge_id, card)


async def enter(app: App, player: Player, challenge_id: int) -> DealResult:
    """The player's one attempt, begun now if need be."""
    await visitors.settle(app, player.id)
    async with app.db.transaction() as connection:
        player = await players.lock(connection, player.id)
        challenge, first = await _load(connection, challenge_id)
        if player.id == challenge.player_id:
            raise Refusal(ChallengeRefusal.OWN())
        cards = await challenges.of_game(connection, challenge.game_id)
        for record in await challenges.attempts(connection, cards, player.id):
            if not record.outcome:
                await players.save(connection, replace(player, game_id=record.id))
            return DealResult(player, GameView.of(record, app.clock()))
        if app.clock() >= challenge.closes_at:
            raise Refusal(ChallengeRefusal.CLOSED())
        await dealing.check_unseen(connection, player.id, challenge.number)
        record = dealing.fresh(
            app,
            player.id,
            Kind.CHALLENGE,
            challenge.number,
            first.rules,
            proved=first.proved or first.won,
            difficulty=first.difficulty,
            private=True,
            challenge_id=challenge.id,
            secret_until=challenge.closes_at,
        )
        await dealing.store_as_current(connection, player, record)
    return DealResult(player, GameView.of(record, app.clock()), dealt=True)


async def card(app: App, challenge_id: int, player_id: int | None = None) -> ChallengeCard:
    now = app.clock()
    async with app.db.read() as connection:
        challenge, first = await _load(connection, challenge_id)
        # In a server, membership decides who is shown. Elsewhere, only where they played can.
        cards = await challenges.of_game(connection, challenge.game_id)
        cards = [each for each in cards if challenge.guild_id or not each.guild_id]
        played = {first.player_id: first}
        for record in await challenges.attempts(connection, cards):
            played.setdefault(record.player_id, _at_close(record, now))
        listed = await names.listed(connection, played, challenge.guild_id)
        server = await servers.get(connection, challenge.guild_id) if challenge.guild_id else None
    ranked = sorted((played[each] for each in listed), key=lambda record: _rank(record, first))
    rows = [
        Row(place, listed[record.player_id], GameView.of(record, now))
        for place, record in enumerate(ranked, 1)
        if place <= ROWS or record.player_id == player_id
    ]
    own = next((row for row in rows if row.game.player_id == player_id), None)
    challenger = listed.get(first.player_id)
    top = rows[:ROWS]
    return ChallengeCard(
        challenge, challenger, GameView.of(first, now), top, len(ranked), own, server
    )


async def card_if_any(app: App, challenge_id: int, player_id: int) -> ChallengeCard | None:
    """An attempt outlives its challenge, if the challenger or the server is deleted."""
    try:
        return await card(app, challenge_id, player_id)
    except Refusal:
        return None


async def cards_to_update(app: App, challenge_id: int) -> list[Challenge]:
    """The newest few cards of the same game that the bot can edit."""
    async with app.db.read() as connection:
        challenge = await challenges.get(connection, challenge_id)
        cards = await challenges.of_game(connection, challenge.game_id) if challenge else []
    editable = sorted((each for each in cards if each.message_id), key=lambda c: c.message_id or 0)
    return editable[-_MOST_CARDS_KEPT_CURRENT:]


def _at_close(record: GameRecord, now: float) -> GameRecord:
    """An attempt that ran out of time is shown as over, though its player has not been back."""
    if endings.has_expired(record, now):
        return endings.closed(record, play_out=record.can_finish)
    return record


def _rank(record: GameRecord, first: GameRecord) -> tuple[float, ...]:
    in_time = record is first or not version_1.was_played_after_its_close(record)
    if record.won and in_time:
        return (0, record.tier, record.game.moves, int(record.seconds), record.acted_at)
    return (1, not in_time, -record.board.cards_home, record.acted_at)


async def _load(connection: Connection, challenge_id: int) -> tuple[Challenge, GameRecord]:
    challenge = await challenges.get(connection, challenge_id)
    first = await games.get(connection, challenge.game_id) if challenge else None
    if challenge is None or first is None:
        raise Refusal(ChallengeRefusal.DELETED())
    return challenge, first
