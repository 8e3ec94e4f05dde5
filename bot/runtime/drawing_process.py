"""A child process that draws, and is replaced if it dies or hangs."""

from __future__ import annotations

import asyncio
import logging
import sys
from asyncio.subprocess import PIPE, Process
from collections import deque
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from renderer import worker
from renderer.requests import Job

log = logging.getLogger(__name__)

_PROGRAM = "import sys; sys.path.insert(0, sys.argv[1]); import renderer.worker as w; w.main()"
_ROOT = Path(worker.__file__).parent.parent
_SECONDS_TO_START = 60
_MOST_TRIES = 3
"""A job that has been in hand at this many deaths is taken to be their cause, and fails."""


class DrawingFailed(Exception):
    """A fault of the renderer's. The message is its traceback, where there is one."""


class CannotStart(Exception):
    """The system refused a new process, or the process ended before it was ready."""


@dataclass(slots=True)
class _Order:
    packed: bytes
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
        self._keeper: asyncio.Task[None] | None = None
        self._alarm: asyncio.TimerHandle | None = None

    @property
    def pid(self) -> int | None:
        return self._process.pid if self._process else None

    async def run(self, job: Job) -> bytes:
        order = _Order(worker.pack(job), asyncio.get_running_loop().create_future())
        self._orders.append(order)
        if self._process:
            self._send(self._process, order)
            if len(self._orders) == 1:
                self._reset_alarm()
        elif self._keeper is None or self._keeper.done():
            self._keeper = asyncio.create_task(self._keep())
        return await order.answer

    async def close(self) -> None:
        if self._keeper:
            self._keeper.cancel()
            await asyncio.wait([self._keeper])
        while self._orders:
            self._orders.popleft().answer.cancel()

    async def _keep(self) -> None:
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
        try:
            await _until_ready(process.stdout)
            self._process = process
            for order in self._orders:
                self._send(process, order)
            with suppress(asyncio.IncompleteReadError):
                await self._take_answers(process.stdout)
        except BaseException:
            _kill(process)
            raise
        finally:
            self._process = None
            self._reset_alarm()
            await process.communicate()
        return await process.wait()

    async def _take_answers(self, answers: asyncio.StreamReader) -> None:
        while True:
            self._reset_alarm()
            drawn, length = worker.HEADER.unpack(await answers.readexactly(worker.HEADER.size))
            data = await answers.readexactly(length)
            if not drawn:
                self._fail_oldest(DrawingFailed(data.decode()))
            elif not (answer := self._orders.popleft().answer).cancelled():
                answer.set_result(data)

    def _send(self, process: Process, order: _Order) -> None:
        assert process.stdin
        if not process.stdin.is_closing():
            process.stdin.write(order.packed)

    def _fail_oldest(self, error: Exception) -> None:
        if not (answer := self._orders.popleft().answer).cancelled():
            answer.set_exception(error)

    def _reset_alarm(self) -> None:
        """Give the oldest order its full time."""
        if self._alarm:
            self._alarm.cancel()
        if self._process and self._orders:
            loop = asyncio.get_running_loop()
            self._alarm = loop.call_later(self._patience, _kill, self._process)


async def _until_ready(answers: asyncio.StreamReader) -> None:
    try:
        async with asyncio.timeout(_SECONDS_TO_START):
            await answers.readuntil(worker.READY)
    except (TimeoutError, asyncio.IncompleteReadError):
        raise CannotStart("it never became ready") from None


def _kill(process: Process) -> None:
    with suppress(ProcessLookupError):
        process.kill()
