"""The real `klondike run`, as a process of its own."""

import asyncio
import os
import signal
import sys
from contextlib import suppress
from pathlib import Path

from bot.config import Settings
from tests.process.people import PATIENCE, until

ROOT = Path(__file__).parents[2]


class Bot:
    """Runs in `directory`, and on the database there unless `DATABASE_URL` is among `settings`."""

    def __init__(self, discord, directory, **settings):
        self.discord, self.directory = discord, directory
        self.file = directory / "klondike.db"
        inherited = {k: v for k, v in os.environ.items() if k.lower() not in Settings.model_fields}
        ours = {"PYTHONPATH": str(ROOT), "DATABASE_URL": f"sqlite:///{self.file}"}
        self.environment = inherited | ours | discord.environment | {"RATE_LIMIT": "0"} | settings
        self.process = None

    async def __aenter__(self):
        return await self.start()

    async def __aexit__(self, *_):
        await self.kill()

    @property
    def log(self):
        """Of the latest run."""
        return self._log.read_text(encoding="utf-8", errors="replace")

    async def launch(self):
        self._log = self.directory / f"{self.discord.new_id()}.log"
        with self._log.open("wb") as log:
            self.process = await asyncio.create_subprocess_exec(
                *(sys.executable, "-m", "bot", "run"),
                cwd=self.directory,
                env=self.environment,
                stdout=log,
                stderr=log,
                start_new_session=True,
            )
        return self

    async def start(self):
        """Launch it, and wait until it can be sent events."""
        sessions, shard = self.discord.gateway.sessions, int(self.environment.get("SHARD_IDS", 0))
        sessions.pop(shard, None)
        await self.launch()
        await self._until(lambda: shard in sessions)
        return self

    async def logged(self, text):
        await self._until(lambda: text in self.log)

    async def exited(self):
        return await asyncio.wait_for(self.process.wait(), PATIENCE)

    async def stop(self):
        self.process.terminate()
        return await self.exited()

    async def kill(self):
        """`kill -9`, of any child too."""
        if self.process:
            with suppress(ProcessLookupError):
                os.killpg(self.process.pid, signal.SIGKILL)
            await self.exited()
            self.process = None

    async def _until(self, condition):
        try:
            await until(lambda: condition() or self.process.returncode is not None)
        finally:
            assert condition(), self.log
