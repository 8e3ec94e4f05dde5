"""The one place where pictures are drawn."""

from __future__ import annotations

import asyncio
import logging
import time
from concurrent.futures import ThreadPoolExecutor

from bot.runtime.drawing_process import CannotStart, DrawingProcess
from bot.runtime.workers import Places
from renderer.looks import Look
from renderer.requests import (
    BoardPicture,
    FinishFilm,
    Job,
    Picture,
    ReplayFilm,
    StatsPicture,
    prepare,
)

log = logging.getLogger(__name__)

_MOST_FILMS = 16
_SECONDS_TO_RETRY = 60


class Drawing:
    """Draws in two queues, so that a board never waits for a film or another slow picture.

    It uses threads until `start` is called, so a test or the demo needs no processes.
    """

    def __init__(self, patience: float = 2) -> None:
        """`patience` is the seconds after which a process that draws one board is called hung."""
        self._quick = _Queue("boards", patience)
        self._slow = _Queue("films", 15 * patience)
        self._film_places = Places(at_once=1, depth=_MOST_FILMS)

    @property
    def pids(self) -> list[int]:
        return [pid for queue in (self._quick, self._slow) if (pid := queue.process.pid)]

    async def start(self) -> None:
        """Draw in child processes from now on. The one for films starts when it is first needed."""
        self._quick.use_process_from = self._slow.use_process_from = time.monotonic()
        await self._quick.run(bytes)  # An empty job, which is answered when the process is ready.

    async def draw(self, picture: Picture, look: Look, player_id: int | None = None) -> bytes:
        """The picture, in the present reader's language. A film may be refused as `Busy`."""
        job = prepare(picture, look)
        if isinstance(picture, BoardPicture | StatsPicture):
            return await self._quick.run(job)
        if isinstance(picture, ReplayFilm | FinishFilm):
            async with self._film_places.take(player_id):
                return await self._slow.run(job)
        return await self._slow.run(job)

    async def close(self) -> None:
        self._film_places.close()
        await self._quick.close()
        await self._slow.close()


class _Queue:
    """A process, and the thread that stands in for it while it cannot be started."""

    def __init__(self, name: str, patience: float) -> None:
        self.process = DrawingProcess(name, patience)
        self.use_process_from = float("inf")
        self._thread = ThreadPoolExecutor(1, thread_name_prefix=name)

    async def run(self, job: Job) -> bytes:
        if self._may_use_process():
            try:
                return await self.process.run(job)
            except CannotStart as error:
                if self._may_use_process():
                    log.warning("No process can draw (%s), so a thread does for a minute.", error)
                    self.use_process_from = time.monotonic() + _SECONDS_TO_RETRY
        return await asyncio.get_running_loop().run_in_executor(self._thread, job)

    async def close(self) -> None:
        self.use_process_from = float("inf")
        self._thread.shutdown(wait=False, cancel_futures=True)
        await self.process.close()

    def _may_use_process(self) -> bool:
        return time.monotonic() >= self.use_process_from
