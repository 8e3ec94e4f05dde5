"""One player's figures."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import date

from bot.domain.days import Streak, streak_of_days_played, streak_of_wins
from bot.domain.errors import Refusal
from bot.domain.game_view import GameView
from bot.domain.records import DailyPlayed, Player, Totals
from bot.services.account import visitors
from bot.services.app import App
from bot.services.social.leaderboards import PAGE
from bot.storage import games, ladders, names, player_stats, players
from engine.messages import Code, later

_RECENT = 20
_LEVELS_SHOWN = 50


class StatsRefusal(Code):
    NO_STATS = later("That player has no stats to show: they are new, or keep them hidden.")


@dataclass(frozen=True, slots=True)
class Streaks:
    """Of dailies on consecutive days."""

    won: Streak
    played: Streak

    @classmethod
    def of(cls, dailies: Mapping[date, DailyPlayed]) -> Streaks:
        outcomes = {day: played.outcome for day, played in dailies.items()}
        return cls(streak_of_wins(outcomes), streak_of_days_played(dailies))


@dataclass(frozen=True, slots=True)
class Stats:
    player: Player
    name: str
    """In the viewer's server."""
    totals: list[Totals]
    dailies: dict[date, DailyPlayed]
    recent: list[bool]
    challenges: list[bool]
    """Whether each was won."""
    achievements: set[str]
    levels: dict[int, list[int]]
    """By draw: the player's points before their latest games on the ladder, and after each."""

    @property
    def streaks(self) -> Streaks:
        return Streaks.of(self.dailies)


async def read(app: App, player_id: int, viewer_id: int, guild_id: int | None = None) -> Stats:
    """A viewer who has never played gets empty stats of their own, and nothing is stored."""
    await visitors.settle(app, player_id)
    is_own = player_id == viewer_id
    async with app.db.read() as connection:
        player = await players.get(connection, player_id)
        if not is_own and (player is None or player.hidden):
            raise Refusal(StatsRefusal.NO_STATS())
        player = player or Player(player_id, "")
        return Stats(
            player,
            await names.in_server(connection, player_id, guild_id) or player.name,
            await player_stats.totals_of(connection, player_id),
            await player_stats.dailies_of(connection, player_id),
            await games.recent_wins(connection, player_id, _RECENT),
            await player_stats.challenge_wins(connection, player_id),
            await player_stats.achievements_of(connection, player_id),
            await ladders.history(connection, player_id, _LEVELS_SHOWN),
        )


async def streaks(app: App, player_id: int) -> Streaks:
    async with app.db.read() as connection:
        return Streaks.of(await player_stats.dailies_of(connection, player_id))


async def bankroll(app: App, player_id: int, draw: int) -> int:
    async with app.db.read() as connection:
        totals = await player_stats.totals_of(connection, player_id)
    return sum(each.bankroll for each in totals if each.draw == draw)


async def daily_history(app: App, player_id: int, page: int) -> tuple[list[GameView], bool]:
    """A page of the player's dailies, newest first, and whether there are older ones."""
    await visitors.settle(app, player_id)
    async with app.db.read() as connection:
        found = await games.dailies_played(connection, player_id, page * PAGE, PAGE + 1)
    return [GameView.of(record, app.clock()) for record in found[:PAGE]], len(found) > PAGE
