"""What a challenge's card shows. Reading one costs the same however many have played."""

from __future__ import annotations

from dataclasses import dataclass, replace

from bot.domain.game_record import GameRecord
from bot.domain.game_view import GameView
from bot.domain.records import Challenge, Kind
from bot.domain.server import Server
from bot.services.account import visitors
from bot.services.app import App
from bot.services.game import endings
from bot.storage import challenge_standings, challenges, names, players, servers

ROWS = 10


@dataclass(frozen=True, slots=True)
class Row:
    name: str
    game: GameView


@dataclass(frozen=True, slots=True)
class ChallengeCard:
    """Nobody who is hidden, or removed from the card's server, is in it."""

    challenge: Challenge
    challenger: str | None
    first: GameView
    """The challenger's own game."""
    is_open: bool
    was_no_secret: bool
    """Whether some may know more of the deal than playing it shows."""
    top: list[Row]
    players: int
    own_place: int | None
    """Of the player who asked."""
    server: Server | None
    """Where it is posted, whose language it is in."""

    @property
    def beaten_by(self) -> str | None:
        """Whoever has the best finished game, if that is ahead of the challenger's."""
        best = next((row for row in self.top if row.game.outcome), None)
        is_another = best and best.game.player_id != self.first.player_id
        return best.name if best and is_another and self.challenger else None


async def read(app: App, challenge_id: int, player_id: int | None = None) -> ChallengeCard | None:
    """None once the challenger, or the server, has been deleted."""
    now = app.clock()
    async with app.db.read() as connection:
        found = await challenges.with_first_game(connection, challenge_id)
    if found is None:
        return None
    challenge, first = found
    is_open, guild_id = now < challenge.closes_at, challenge.guild_id
    if not is_open:
        await _play_out_attempts(app, first.id)
    async with app.db.read() as connection:
        leaders = await challenge_standings.top(connection, challenge, ROWS)
        attempts = await challenges.attempts(connection, first.id, leaders)
        listed = await names.listed(connection, [*leaders, first.player_id], guild_id)
        count = await challenge_standings.count(connection, challenge)
        own = await challenge_standings.place(connection, challenge, player_id or 0)
        server = await servers.get(connection, guild_id) if guild_id else None
        invited = await players.get(connection, challenge.invited_id or 0)
    if invited and invited.hidden:
        challenge = replace(challenge, invited_id=None)
    played = {record.player_id: record for record in (*attempts, first)}
    top = [
        Row(listed[leader], GameView.of(_at_close(played[leader], now), now))
        for leader in leaders
        if leader in listed and leader in played
    ]
    return ChallengeCard(
        challenge,
        challenger=listed.get(first.player_id),
        first=GameView.of(first, now),
        is_open=is_open,
        was_no_secret=first.revealed or first.kind is not Kind.CASUAL,
        top=top,
        players=count,
        own_place=own,
        server=server,
    )


async def _play_out_attempts(app: App, game_id: int) -> None:
    """One that was left showing Auto-complete is a win, whether or not its player comes back."""
    async with app.db.read() as connection:
        waiting = await challenges.left_with_a_plan(connection, game_id)
    for player_id in waiting:
        await visitors.settle(app, player_id)


def _at_close(record: GameRecord, now: float) -> GameRecord:
    """An attempt that ran out of time is shown as over, though its player has not been back."""
    return endings.closed(record) if endings.has_expired(record, now) else record
