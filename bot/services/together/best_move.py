"""The coach's pick of the best move of a finished game."""

from __future__ import annotations

from dataclasses import dataclass
from functools import partial

from bot.domain.game_record import GameRecord
from bot.runtime.searching import Searcher
from bot.runtime.solving import Lane
from bot.services.app import App
from bot.storage import games
from engine.game import Game
from engine.knowledge import Knowledge
from engine.play.advice import Option

_SECONDS = 0.6
_EFFORT = 0.03


@dataclass(frozen=True, slots=True)
class BestMove:
    tap: int
    """Which of the game's taps it was, counted from 0."""
    moves_before: int
    knowledge: Knowledge
    """What the players knew as it was made."""
    option: Option


async def find(app: App, game_id: int, asker_id: int) -> BestMove | None:
    """None if the coach is busy, or agrees with no move that had a rival."""
    async with app.db.read() as connection:
        record = await games.get(connection, game_id)
    if record is None:
        return None
    job = partial(_search, record)
    return await app.solver.run_if_free(Lane.HINTS, asker_id, job, ("best move", game_id))


def _search(record: GameRecord, solver: Searcher) -> BestMove | None:
    """Of the card moves that were the coach's own choice, the one furthest ahead of its second."""
    game, deadline = Game(record.start), solver.now() + _SECONDS
    best, widest = None, 0.0
    for index, tap in enumerate(record.game.taps()):
        if solver.now() > deadline:
            break
        knowledge = game.knowledge()
        match solver.advise(knowledge, record.goal, effort=_EFFORT).options:
            case (first, second, *_) if (
                first.moves[-1].card and tap[: len(first.moves)] == first.moves
            ):
                margin = first.forecast.worth - second.forecast.worth
                if best is None or margin > widest:
                    best, widest = BestMove(index, game.moves, knowledge, first), margin
        game = game.play(tap)
    return best
