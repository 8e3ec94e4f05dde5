"""The real `klondike run`, as a process of its own."""

import asyncio
import os
import signal
import sqlite3
import sys
from contextlib import closing, suppress
from pathlib import Path

import psutil

from bot.runtime.settings import Settings
from tests.process.forking import Forked
from tests.process.people import PATIENCE, until

ROOT = Path(__file__).parents[2]
_HURRIED = "tests.process.hurried"


class Bot:
    """Runs in `directory`, and on the database there unless `DATABASE_URL` is among `settings`."""

    def __init__(self, discord, directory, *, solver=True, program=None, **settings):
        self._program = program or ("bot" if solver else _HURRIED)
        self.discord, self.directory = discord, directory
        self.file = directory / "klondike.db"
        inherited = {k: v for k, v in os.environ.items() if k.lower() not in Settings.model_fields}
        ours = {"PYTHONPATH": str(ROOT), "DATABASE_URL": f"sqlite:///{self.file}"}
        self.environment = inherited | ours | discord.environment | {"RATE_LIMIT": "0"} | settings
        self.process = None
        self._shard = int(settings.get("SHARD_IDS", 0))

    async def __aenter__(self):
        return await self.start()

    async def __aexit__(self, *_):
        await self.kill()

    @property
    def log(self):
        """Of the latest run."""
        return self._log.read_text(encoding="utf-8", errors="replace")

    async def launch(self):
        self.discord.gateway.sessions.pop(self._shard, None)
        self._log = self.directory / f"{self.discord.new_id()}.log"
        with self._log.open("wb") as log:
            if self._program == _HURRIED:
                where = self.directory, self.environment, self._log
                self.process = await Forked.start(self._program, *where)
                return self
            self.process = await asyncio.create_subprocess_exec(
                *(sys.executable, "-m", self._program, "run"),
                cwd=self.directory,
                env=self.environment,
                stdout=log,
                stderr=log,
                start_new_session=True,
            )
        return self

    async def start(self):
        await self.launch()
        return await self.connected()

    async def connected(self):
        """Wait until it can be sent events."""
        await self._until(lambda: self._shard in self.discord.gateway.sessions)
        return self

    async def compiler(self):
        """The child process that compiles the solver, or loads it from the cache."""
        return await self.child("engine.")

    async def child(self, module):
        """The child process whose program imports `module`, once there is one."""
        return (await until(lambda: self.children(module)))[0]

    def children(self, module):
        """Oldest first."""
        found = []
        for child in psutil.Process(self.process.pid).children():
            with suppress(psutil.NoSuchProcess):
                if f"import {module}" in " ".join(child.cmdline()):
                    found.append(child)
        return sorted(found, key=psutil.Process.create_time)

    def sql(self, statement, *parameters):
        with closing(sqlite3.connect(self.file, PATIENCE, isolation_level=None)) as connection:
            connection.row_factory = sqlite3.Row
            return connection.execute(statement, parameters).fetchall()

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
