import asyncio

import pytest

from bot.domain.errors import Busy
from bot.services.limits import RateLimit


async def test_a_burst_is_let_in_at_once_then_spread_out_then_refused(monkeypatch):
    limit, pauses = RateLimit(4, clock=lambda: 100.0), []

    async def sleep(seconds):
        pauses.append(seconds)

    monkeypatch.setattr(asyncio, "sleep", sleep)
    for _ in range(12):
        await limit.admit(1)
    with pytest.raises(Busy, match="4 a second"):
        await limit.admit(1)
    await limit.admit(2)
    assert pauses == [step / 8 for step in range(1, 9)]
