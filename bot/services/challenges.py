"""Challenges: one finished game's deal, offered to anyone who presses its card."""

from __future__ import annotations

from dataclasses import dataclass, replace

from bot.errors import Refusal
from bot.model import Challenge, Kind, Match, Player
from bot.services import dealing
from bot.services.app import App
from bot.services.boards import standing_of
from bot.storage import challenges, games, players
from bot.storage.database import Connection

OPEN_FOR = 7 * 24 * 3600


@dataclass(frozen=True, slots=True)
class Table:
    challenge: Challenge
    challenger: str
    first: Match
    """The challenger's own game."""
    results: list[tuple[str, Match]]
    """Best first."""


async def create(app: App, match: Match, guild_id: int | None) -> Challenge:
    """The open challenge on `match`, made now if there is none."""
    now = app.clock()
    if now < match.secret_until:
        raise Refusal(
            "Others are yet to play that deal, so it cannot be a challenge until its daily or "
            "challenge closes."
        )
    if match.kind is Kind.PRACTICE:
        raise Refusal("A practice game cannot be a challenge. Finish a fresh deal first.")
    async with app.db.transaction() as connection:
        await players.lock(connection, match.player_id)
        for challenge in await challenges.open_on(connection, match.number, now):
            if (challenge.game_id, challenge.guild_id) == (match.id, guild_id):
                return challenge
        facts = (match.id, match.player_id, match.number, now + OPEN_FOR, guild_id)
        challenge = Challenge(app.new_number(), *facts)
        await challenges.save(connection, challenge)
    return challenge


async def enter(app: App, player: Player, challenge_id: int, card: tuple[int, int] | None) -> Match:
    """The player's one attempt. `card` is the channel and message that they pressed."""
    async with app.db.transaction() as connection:
        player = await players.lock(connection, player.id)
        challenge, first = await _load(connection, challenge_id)
        if player.id == challenge.player_id:
            raise Refusal("This is your own challenge: your game is already on its table.")
        if card:
            placed = replace(challenge, channel_id=card[0], message_id=card[1])
            await challenges.save(connection, placed)
        if match := await games.challenge_attempt(connection, player.id, challenge_id):
            if not match.outcome:
                await players.save(connection, replace(player, game_id=match.id))
            return match
        if app.clock() >= challenge.closes_at:
            raise Refusal("That challenge has closed.")
        await dealing.check_unseen(connection, player.id, challenge.number)
        match = dealing.fresh(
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
        await dealing.seat_at(connection, player, match)
    return match


async def table(app: App, challenge_id: int) -> Table:
    async with app.db.read() as connection:
        challenge, first = await _load(connection, challenge_id)
        attempts = await games.in_challenge(connection, challenge_id)
        played = [first, *(match for match in attempts if match.acted_at < challenge.closes_at)]
        names = await players.names(connection, [match.player_id for match in played])
    ranked = [m for m in sorted(played, key=standing_of) if m.player_id in names]
    results = [(names[match.player_id], match) for match in ranked]
    return Table(challenge, names.get(first.player_id, ""), first, results)


async def _load(connection: Connection, challenge_id: int) -> tuple[Challenge, Match]:
    challenge = await challenges.get(connection, challenge_id)
    first = await games.get(connection, challenge.game_id) if challenge else None
    if challenge is None or first is None:
        raise Refusal("That challenge has been deleted.")
    return challenge, first
