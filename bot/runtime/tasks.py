"""Tasks that are sure to stop when they are told to."""

import asyncio
from collections.abc import AsyncIterator, Coroutine
from contextlib import asynccontextmanager

_SECONDS_BETWEEN_CANCELS = 0.5


@asynccontextmanager
async def in_the_background(work: Coroutine[None, None, None]) -> AsyncIterator[asyncio.Task[None]]:
    """`work` is cancelled, and waited for, when the block ends.

    It is cancelled again until it ends, because a cancellation can be lost: discord.py swallows
    one while it reconnects, and so does Python 3.11's `wait_for` if its result has just come.
    """
    task = asyncio.create_task(work)
    try:
        yield task
    finally:
        while task.cancel():
            await asyncio.wait([task], timeout=_SECONDS_BETWEEN_CANCELS)


async def stoppable(work: Coroutine[None, None, None]) -> None:
    """Await `work` in a task of its own, where it cannot swallow the caller's cancellation."""
    async with in_the_background(work) as task:
        await asyncio.wait([task])
    task.result()
