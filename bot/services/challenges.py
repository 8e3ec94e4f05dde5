"""Challenges: one finished game's deal, offered to anyone who presses its card."""

from __future__ import annotations

from dataclasses import dataclass, replace

from bot.domain.errors import Refusal
from bot.domain.game_record import GameRecord
from bot.domain.game_view import GameView
from bot.domain.records import Challenge, Kind, Player, Visitor
from bot.services import dealing, play
from bot.services.app import App
from bot.services.dealing import Seated
from bot.services.leaderboards import standing_of
from bot.storage import challenges, games, players
from bot.storage.database import Connection

OPEN_FOR = 7 * 24 * 3600


@dataclass(frozen=True, slots=True)
class Table:
    challenge: Challenge
    challenger: str
    first: GameView
    """The challenger's own game."""
    results: list[tuple[str, GameView]]
    """Best first."""


async def create(app: App, visitor: Visitor, game_id: int | None) -> int:
    """The id of the open challenge on a finished game, made now if there is none."""
    _, record = await play.finished_game(app, visitor, game_id)
    now, guild_id = app.clock(), visitor.guild_id
    if now < record.secret_until:
        raise Refusal(
            "Others are yet to play that deal, so it cannot be a challenge until its daily or "
            "challenge closes."
        )
    if record.kind is Kind.PRACTICE:
        raise Refusal("A practice game cannot be a challenge. Finish a fresh deal first.")
    async with app.db.transaction() as connection:
        await players.lock(connection, record.player_id)
        for challenge in await challenges.open_on(connection, record.number, now):
            if (challenge.game_id, challenge.guild_id) == (record.id, guild_id):
                return challenge.id
        facts = (record.id, record.player_id, record.number, now + OPEN_FOR, guild_id)
        challenge = Challenge(app.new_number(), *facts)
        await challenges.save(connection, challenge)
    return challenge.id


async def enter(
    app: App, player: Player, challenge_id: int, card: tuple[int, int] | None
) -> Seated:
    """The player's one attempt. `card` is the channel and message that they pressed."""
    async with app.db.transaction() as connection:
        player = await players.lock(connection, player.id)
        challenge, first = await _load(connection, challenge_id)
        if player.id == challenge.player_id:
            raise Refusal("This is your own challenge: your game is already on its table.")
        if card:
            placed = replace(challenge, channel_id=card[0], message_id=card[1])
            await challenges.save(connection, placed)
        if record := await games.challenge_attempt(connection, player.id, challenge_id):
            if not record.outcome:
                await players.save(connection, replace(player, game_id=record.id))
            return Seated(player, GameView.of(record, app.clock()))
        if app.clock() >= challenge.closes_at:
            raise Refusal("That challenge has closed.")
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
        await dealing.seat_at(connection, player, record)
    return Seated(player, GameView.of(record, app.clock()), dealt=True)


async def table(app: App, challenge_id: int) -> Table:
    async with app.db.read() as connection:
        challenge, first = await _load(connection, challenge_id)
        attempts = await games.in_challenge(connection, challenge_id)
        played = [first, *(record for record in attempts if record.acted_at < challenge.closes_at)]
        names = await players.names(connection, [record.player_id for record in played])
    ranked = [m for m in sorted(played, key=standing_of) if m.player_id in names]
    results = [(names[record.player_id], GameView.of(record, app.clock())) for record in ranked]
    return Table(
        challenge, names.get(first.player_id, ""), GameView.of(first, app.clock()), results
    )


async def _load(connection: Connection, challenge_id: int) -> tuple[Challenge, GameRecord]:
    challenge = await challenges.get(connection, challenge_id)
    first = await games.get(connection, challenge.game_id) if challenge else None
    if challenge is None or first is None:
        raise Refusal("That challenge has been deleted.")
    return challenge, first
