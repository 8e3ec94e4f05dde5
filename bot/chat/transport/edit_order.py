"""Keeping the edits of a message in order, so that a slow one never overwrites a newer one."""

from __future__ import annotations

import asyncio
from collections.abc import AsyncIterator
from contextlib import ExitStack, asynccontextmanager
from itertools import count
from weakref import WeakValueDictionary

_LONGEST_TURN = 10
"""Seconds for which one edit may keep the others waiting. It may be on a dead connection."""

_decided = count(1)

Stamp = tuple[int, int]
"""A screen with a higher stamp is newer."""
OLDEST: Stamp = (0, 0)


def next_stamp(revision: int = 0) -> Stamp:
    """Call it when a screen has been decided."""
    return revision, next(_decided)


class EditOrder:
    """One message's. It lasts only while some reply that might edit the message holds it."""

    def __init__(self) -> None:
        self._sending = asyncio.Lock()
        self._newest_sent = OLDEST

    @staticmethod
    def of(message_id: int) -> EditOrder:
        return _in_use.setdefault(message_id, EditOrder())

    @asynccontextmanager
    async def turn(self, stamp: Stamp) -> AsyncIterator[bool]:
        """Waits for any edit in flight. Gives False if a newer screen has been sent."""
        await self._sending.acquire()
        with ExitStack() as turn:  # Closed by the edit's end or by the timer, whichever is first.
            turn.callback(self._sending.release)
            turn.callback(asyncio.get_running_loop().call_later(_LONGEST_TURN, turn.close).cancel)
            self._newest_sent = max(self._newest_sent, stamp)
            yield stamp == self._newest_sent


_in_use: WeakValueDictionary[int, EditOrder] = WeakValueDictionary()
