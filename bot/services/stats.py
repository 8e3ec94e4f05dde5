"""One player's figures."""

from __future__ import annotations

from dataclasses import dataclass
from datetime import date

from bot.domain.days import Streak, streak_of
from bot.domain.errors import Refusal
from bot.domain.game_view import GameView
from bot.domain.records import Player, Tier, Totals
from bot.services import visitors
from bot.services.app import App
from bot.services.leaderboards import PAGE
from bot.storage import games, player_stats, players

_RECENT = 20


@dataclass(frozen=True, slots=True)
class Stats:
    player: Player
    totals: list[Totals]
    dailies: dict[date, Tier | None]
    """Each day played, with the tier of its win if it was won."""
    recent: list[bool]
    achievements: set[str]

    @property
    def streak(self) -> Streak:
        return streak_of(day for day, tier in self.dailies.items() if tier is not None)


async def read(app: App, player_id: int, viewer_id: int) -> Stats:
    await visitors.settle(app, player_id)
    async with app.db.read() as connection:
        player = await players.get(connection, player_id)
        if player is None or (player.hidden and player_id != viewer_id):
            raise Refusal("That player has no stats to show: they are new, or keep them hidden.")
        dailies = {
            day: (Tier.HELPED if helped else Tier.CLEAN) if won else None
            for day, (won, helped) in (await games.daily_results(connection, player_id)).items()
        }
        return Stats(
            player,
            await player_stats.totals_of(connection, player_id),
            dailies,
            await games.recent_wins(connection, player_id, _RECENT),
            await player_stats.achievements_of(connection, player_id),
        )


async def daily_history(app: App, player_id: int, page: int) -> tuple[list[GameView], bool]:
    """A page of the player's dailies, newest first, and whether there are older ones."""
    async with app.db.read() as connection:
        found = await games.dailies_played(connection, player_id, page * PAGE, PAGE + 1)
    return [GameView.of(record, app.clock()) for record in found[:PAGE]], len(found) > PAGE
