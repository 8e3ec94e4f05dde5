"""What the services share."""

from __future__ import annotations

import asyncio
import random
import secrets
import time
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import TypeVar

from bot.domain.race_card import RaceCard
from bot.domain.server import Server
from bot.runtime.solving import Solver
from bot.services.limits import HEAVY, RateLimit
from bot.storage.database import Database
from engine.deals import LAST_DEAL
from engine.review.findings import Analysis

T = TypeVar("T")


@dataclass(slots=True)
class App:
    db: Database
    limit: RateLimit = field(default_factory=lambda: RateLimit(0))
    clock: Callable[[], float] = time.time
    rng: random.Random = field(default_factory=secrets.SystemRandom)
    solver: Solver = field(default_factory=Solver)
    analyses: dict[tuple[int, bool], Analysis] = field(default_factory=dict)
    """The latest reviews by game and whether it was secret, the least recently used first."""
    making_daily: asyncio.Lock = field(default_factory=asyncio.Lock)
    policy_url: str | None = None
    table_url: str | None = None
    """The browser table's public address, ending in a slash. None if there is no table."""
    limiting_servers: dict[int, Server] | None = None
    """Those that limit where games are public, once they have been read."""

    race_cards: dict[int, RaceCard] = field(default_factory=dict)
    """By race: those that were read in the last few seconds, the oldest first."""

    def new_number(self) -> int:
        """For deals and ids alike. Ids are random so that an old button never fits a new game."""
        return self.rng.randint(1, LAST_DEAL)

    async def heavy_work(self, player_id: int, job: Callable[[], T]) -> T:
        """Run a long job, such as a replay or an export, in a thread and at a higher charge."""
        self.limit.spend(player_id, HEAVY)
        return await asyncio.to_thread(job)

    async def close(self) -> None:
        await self.solver.close()
        await self.db.close()
