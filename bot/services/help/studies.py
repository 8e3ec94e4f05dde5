"""How well a player has played of late, from the coach's study of their latest games.

A game is studied when stats first ask for it, in a lane of its own and with no time limit. So moves
never wait for a study, and a busy machine only makes one slower.
"""

from __future__ import annotations

from collections import Counter
from dataclasses import dataclass, replace

from bot.domain.game_record import GameRecord
from bot.runtime.searching import Searcher
from bot.runtime.solving import Lane
from bot.services.app import App
from bot.services.limits import HEAVY
from bot.storage import games, players, studies
from engine.review.analysis import study
from engine.review.findings import Study
from engine.review.lessons import Idea

_GAMES = 10


@dataclass(frozen=True, slots=True)
class Weakness:
    """The idea missed most often, and the latest position where it was."""

    idea: Idea
    times: int
    game_id: int
    index: int


@dataclass(frozen=True, slots=True)
class RecentPlay:
    player_id: int
    by_game: dict[int, Study | None]
    """The latest games without help, oldest first. None for one that is yet to be studied."""

    @property
    def unstudied(self) -> tuple[int, ...]:
        return tuple(game_id for game_id, found in self.by_game.items() if found is None)

    @property
    def accuracies(self) -> list[float]:
        """A game in which the player made hardly any choice has none."""
        return [s.accuracy for s in self.by_game.values() if s and s.accuracy is not None]

    @property
    def weakness(self) -> Weakness | None:
        """Of ideas that were missed equally often, the one missed last."""
        slips = [(game, slip) for game, s in self.by_game.items() if s for slip in s.slips]
        if not slips:
            return None
        times = Counter(slip.idea for _, slip in slips)
        game_id, slip = max(reversed(slips), key=lambda each: times[each[1].idea])
        return Weakness(slip.idea, times[slip.idea], game_id, slip.index)


async def read(app: App, player_id: int) -> RecentPlay:
    async with app.db.read() as connection:
        ids = [record.id for record in await games.latest_unhelped(connection, player_id, _GAMES)]
        stored = await studies.of_games(connection, player_id, ids)
    return RecentPlay(player_id, {game_id: stored.get(game_id) for game_id in ids})


async def complete(app: App, play: RecentPlay, asker_id: int) -> RecentPlay:
    """Study the games that are left. Raises `Busy` if too many others are waiting to."""
    app.limit.spend(asker_id, HEAVY)
    async with app.db.read() as connection:
        records = [await games.get(connection, game_id) for game_id in play.unstudied]

    def job(solver: Searcher) -> dict[int, Study]:
        return {record.id: _study(solver, record) for record in records if record}

    found = await app.solver.run(Lane.STUDIES, asker_id, job, play.unstudied)
    async with app.db.transaction() as connection:
        # A player who has deleted their data meanwhile may have come back, without these games.
        await players.lock_if_stored(connection, play.player_id)
        if found and await games.get(connection, next(iter(found))):
            await studies.add(connection, play.player_id, found)
    return replace(play, by_game=play.by_game | found)


def _study(solver: Searcher, record: GameRecord) -> Study:
    return study(solver, record.start, record.game, record.goal)
