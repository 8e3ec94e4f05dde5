"""Challenges: one finished game's deal, offered to anyone who presses one of its cards.

However many cards a game has, in however many servers, a player gets one attempt at it.
"""

from __future__ import annotations

from dataclasses import replace

from bot.domain.errors import Refusal
from bot.domain.game_view import GameView
from bot.domain.records import Challenge, Kind, Player, Visitor
from bot.services import secrecy
from bot.services.account import visitors
from bot.services.app import App
from bot.services.game import dealing, play
from bot.services.game.dealing import DealResult
from bot.services.social import challenge_places
from bot.storage import challenges, games, players
from engine.messages import Code, later

OPEN_FOR = 7 * 24 * 3600
_DOUBLE_TAP_SECONDS = 3


class ChallengeRefusal(Code):
    OWN = later("This is your own challenge, and your game is the one to beat.")
    CLOSED = later("That challenge has closed.")
    JUST_POSTED = later("That challenge has just been posted.")
    DELETED = later("That challenge has been deleted.")
    HIDDEN = later(
        "You are hidden, so the card will not show your name or your game, and you will have no "
        "place on it."
    )


async def create(
    app: App,
    visitor: Visitor,
    game_id: int | None,
    invited_id: int | None,
    *,
    even_if_hidden: bool = False,
) -> int:
    """A new card for a finished game. It closes with any others that are open."""
    _, record = await play.finished_game(app, visitor, game_id)
    async with app.db.transaction() as connection:
        player = await players.lock(connection, record.player_id)
        challenge = Challenge(
            id=app.new_number(),
            game_id=record.id,
            player_id=player.id,
            number=record.number,
            closes_at=await secrecy.keep_for_challenge(connection, record, app.clock(), OPEN_FOR),
            guild_id=visitor.guild_id,
            invited_id=None if invited_id == player.id else invited_id,
            posted_at=app.clock(),
        )
        earlier = await challenges.of_game(connection, record.id)
        if game_id and any(_is_double_tap(card, challenge) for card in earlier):
            raise Refusal(ChallengeRefusal.JUST_POSTED())
        if player.hidden and not even_if_hidden:
            raise Refusal(ChallengeRefusal.HIDDEN())
        await challenges.add(connection, challenge)
        await challenge_places.post(connection, challenge, record)
    return challenge.id


async def last_casual_game(app: App, player_id: int) -> GameView | None:
    async with app.db.read() as connection:
        record = await challenges.last_casual_game(connection, player_id, app.clock())
    return GameView.of(record, app.clock()) if record else None


async def enter(
    app: App, player: Player, challenge_id: int, *, even_if_hidden: bool = False
) -> DealResult:
    """The player's one attempt, begun now if need be. It is helped if they know the deal."""
    await visitors.settle(app, player.id)
    async with app.db.transaction() as connection:
        player = await players.lock(connection, player.id)
        found = await challenges.with_first_game(connection, challenge_id)
        if found is None:
            raise Refusal(ChallengeRefusal.DELETED())
        challenge, first = found
        if player.id == challenge.player_id:
            raise Refusal(ChallengeRefusal.OWN())
        for record in await challenges.attempts(connection, first.id, [player.id]):
            if not record.outcome:
                await players.save(connection, replace(player, game_id=record.id))
            return DealResult(player, GameView.of(record, app.clock()))
        if app.clock() >= challenge.closes_at:
            raise Refusal(ChallengeRefusal.CLOSED())
        await secrecy.check_first_attempt(connection, player.id, challenge.number)
        if player.hidden and not even_if_hidden:
            raise Refusal(ChallengeRefusal.HIDDEN())
        record = dealing.fresh(
            app,
            player.id,
            Kind.CHALLENGE,
            challenge.number,
            first.rules,
            helped=bool(await games.on_deal(connection, player.id, challenge.number)),
            proved=first.proved or first.won,
            difficulty=first.difficulty,
            level=first.level,
            private=True,
            challenge_id=challenge.id,
            secret_until=challenge.closes_at,
        )
        await dealing.store_as_current(connection, player, record)
        await challenge_places.post(connection, challenge, record)
    return DealResult(player, GameView.of(record, app.clock()), dealt=True)


def _is_double_tap(first: Challenge, second: Challenge) -> bool:
    alike = (first.guild_id, first.invited_id) == (second.guild_id, second.invited_id)
    return alike and second.posted_at - first.posted_at < _DOUBLE_TAP_SECONDS
