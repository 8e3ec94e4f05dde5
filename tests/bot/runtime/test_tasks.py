import asyncio
from contextlib import suppress

import pytest

from bot.runtime import tasks


async def test_work_that_swallows_a_cancellation_stops_all_the_same(monkeypatch):
    monkeypatch.setattr(tasks, "_SECONDS_BETWEEN_CANCELS", 0.01)
    begun, ended = asyncio.Event(), asyncio.Event()

    async def stubborn():
        begun.set()
        with suppress(asyncio.CancelledError):
            await asyncio.sleep(60)
        try:
            await asyncio.sleep(60)
        finally:
            ended.set()

    caller = asyncio.create_task(tasks.stoppable(stubborn()))
    await begun.wait()
    caller.cancel()
    with pytest.raises(asyncio.CancelledError):
        await caller
    assert ended.is_set()
