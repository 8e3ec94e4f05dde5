"""The one place where pictures are drawn."""

from __future__ import annotations

import asyncio
from concurrent.futures import ThreadPoolExecutor
from functools import partial

from bot.runtime.workers import Workers
from renderer.looks import Look
from renderer.requests import FinishFilm, Picture, ReplayFilm, draw


class Drawing:
    def __init__(self) -> None:
        self._stills = ThreadPoolExecutor(1, thread_name_prefix="stills")
        self._films = Workers("films", threads=1, depth=4)

    async def draw(self, picture: Picture, look: Look, player_id: int | None = None) -> bytes:
        """A film never stands in front of a still picture, and may be refused as `Busy`."""
        job = partial(draw, picture, look)
        if isinstance(picture, ReplayFilm | FinishFilm):
            return await self._films.run(player_id, job)
        return await asyncio.get_running_loop().run_in_executor(self._stills, job)

    async def close(self) -> None:
        self._stills.shutdown(wait=False, cancel_futures=True)
        self._films.close()
