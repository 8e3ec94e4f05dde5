"""A child process that draws, and is replaced if it dies or hangs.

`ProcessPoolExecutor` would wait for ever, and keep the bot from stopping, if its child died
part-way through sending a picture. It also costs more CPU for each picture, and more memory.
"""

from __future__ import annotations

import asyncio
import logging
import pickle
import sys
from asyncio.subprocess import PIPE, Process
from collections import deque
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from bot.runtime.tasks import in_the_background
from renderer import worker
from renderer.requests import Job

log = logging.getLogger(__name__)

_PROGRAM = "import sys; sys.path.insert(0, sys.argv[1]); import renderer.worker as w; w.main()"
_ROOT = Path(worker.__file__).parent.parent
_SECONDS_TO_START = 60
_SECONDS_BETWEEN_CHECKS = 0.2
_MOST_TRIES = 3
"""A job that has been in hand at this many deaths is taken to be their cause, and fails."""


class DrawingFailed(Exception):
    """A fault of the renderer's. The message is its traceback, where there is one."""


class CannotStart(Exception):
    """The system refused a new process, or the process ended before it was ready."""


@dataclass(slots=True)
class _Order:
    pickled_job: bytes
    answer: asyncio.Future[bytes]
    tries: int = 0


class DrawingProcess:
    """Does jobs in the order given. A process is started whenever there is a job and none runs."""

    def __init__(self, name: str, patience: float) -> None:
        """`patience` is the seconds for which one job may run before the process is replaced."""
        self._name, self._patience = name, patience
        self._orders: deque[_Order] = deque()
        """Unanswered, oldest first. They are all sent again to a new process."""
        self._process: Process | None = None
        self._task: asyncio.Task[None] | None = None
        self._seconds_left = 0.0
        """For the process to become ready, or to answer the oldest order."""

    @property
    def pid(self) -> int | None:
        return self._process.pid if self._process else None

    async def run(self, job: Job) -> bytes:
        order = _Order(pickle.dumps(job), asyncio.get_running_loop().create_future())
        self._orders.append(order)
        self._send(order.pickled_job)
        if self._task is None or self._task.done():
            self._task = asyncio.create_task(self._replace_processes())
        return await order.answer

    async def close(self) -> None:
        if self._task:
            self._task.cancel()
            await asyncio.wait([self._task])
        while self._orders:
            self._orders.popleft().answer.cancel()

    async def _replace_processes(self) -> None:
        """Start one after another, until one ends with no job waiting."""
        while self._orders:
            try:
                status = await self._use_one_process()
            except CannotStart as error:
                while self._orders:
                    self._fail_oldest(error)
                return
            log.warning(
                "The process that draws %s ended (%d), and is replaced.", self._name, status
            )
            if self._orders:
                self._orders[0].tries += 1
                if self._orders[0].tries == _MOST_TRIES:
                    self._fail_oldest(DrawingFailed("Every process that drew this died or hung."))

    async def _use_one_process(self) -> int:
        """Returns its exit status."""
        try:
            process = await asyncio.create_subprocess_exec(
                *(sys.executable, "-P", "-c", _PROGRAM, str(_ROOT)),
                stdin=PIPE,
                stdout=PIPE,
                start_new_session=True,
            )
        except OSError as error:
            raise CannotStart(error.strerror) from None
        assert process.stdout
        self._process, self._seconds_left = process, _SECONDS_TO_START
        try:
            self._send(b"".join(order.pickled_job for order in self._orders))
            async with in_the_background(self._kill_when_hung(process)):
                await self._take_answers(process.stdout)
        except BaseException:
            _kill(process)
            raise
        finally:
            self._process = None
            await process.communicate()
        return await process.wait()

    async def _take_answers(self, answers: asyncio.StreamReader) -> None:
        """Returns when the process has ended."""
        if not await answers.readline():
            raise CannotStart("it never became ready")
        with suppress(asyncio.IncompleteReadError):
            while True:
                self._seconds_left = self._patience
                drawn, length = worker.HEADER.unpack(await answers.readexactly(worker.HEADER.size))
                data = await answers.readexactly(length)
                if not drawn:
                    self._fail_oldest(DrawingFailed(data.decode()))
                elif not (answer := self._orders.popleft().answer).cancelled():
                    answer.set_result(data)

    async def _kill_when_hung(self, process: Process) -> None:
        """Counts its own checks, and never reads the clock.

        A busy event loop neither sends jobs nor reads answers, and that is not the child's fault.
        So a check that comes late counts for no more than one that comes on time.
        """
        while self._seconds_left > 0:
            await asyncio.sleep(_SECONDS_BETWEEN_CHECKS)
            if self._orders:
                self._seconds_left -= _SECONDS_BETWEEN_CHECKS
        _kill(process)

    def _send(self, jobs: bytes) -> None:
        if self._process and self._process.stdin and not self._process.stdin.is_closing():
            self._process.stdin.write(jobs)

    def _fail_oldest(self, error: Exception) -> None:
        if not (answer := self._orders.popleft().answer).cancelled():
            answer.set_exception(error)


def _kill(process: Process) -> None:
    with suppress(ProcessLookupError):
        process.kill()
