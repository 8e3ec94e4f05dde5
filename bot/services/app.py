"""What the services share."""

from __future__ import annotations

import asyncio
import random
import secrets
import time
from collections.abc import Callable
from dataclasses import dataclass, field

from bot.domain.review import Analysis
from bot.domain.server import Server
from bot.runtime.solving import Solver
from bot.runtime.workers import Workers
from bot.services.limits import RateLimit
from bot.storage.database import Database
from engine.deals import LAST_DEAL


@dataclass(slots=True)
class App:
    db: Database
    limit: RateLimit = field(default_factory=lambda: RateLimit(0))
    clock: Callable[[], float] = time.time
    rng: random.Random = field(default_factory=secrets.SystemRandom)
    solver: Solver = field(default_factory=Solver)
    # Three pools, so that a queue of reviews never stands in front of a hint or a deal.
    hints: Workers = field(default_factory=lambda: Workers("hints", threads=2, depth=8))
    deals: Workers = field(default_factory=lambda: Workers("deals", threads=2, depth=256))
    reviews: Workers = field(default_factory=lambda: Workers("reviews", threads=1, depth=4))
    analyses: dict[int, Analysis] = field(default_factory=dict)
    """The latest reviews by their games' ids, the least recently used first."""
    making_daily: asyncio.Lock = field(default_factory=asyncio.Lock)
    policy_url: str | None = None
    table_url: str | None = None
    """The browser table's public address, ending in a slash. None if there is no table."""
    challenges_behind: set[int] = field(default_factory=set)
    """Those with an attempt that ended on the table, whose cards chat has yet to update."""
    limiting_servers: dict[int, Server] | None = None
    """Those that limit where games are public, once they have been read."""

    def new_number(self) -> int:
        """For deals and ids alike. Ids are random so that an old button never fits a new game."""
        return self.rng.randint(1, LAST_DEAL)

    async def close(self) -> None:
        for pool in (self.hints, self.deals, self.reviews):
            pool.close()
        await self.db.close()
