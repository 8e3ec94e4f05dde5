"""Starting `klondike` from a process that has imported it already, which saves most of a start.

It is still a process of its own, with its own signals, children and exit status.
"""

import asyncio
import multiprocessing
import os
import runpy
import sys

_context = multiprocessing.get_context("forkserver")
_context.set_forkserver_preload(["bot.cli.run", __name__])


class Forked:
    """As much of `asyncio.subprocess.Process` as the tests use."""

    def __init__(self, process):
        self._process, self.pid, self.terminate = process, process.pid, process.terminate

    @classmethod
    async def start(cls, program, directory, environment, log):
        ours, theirs = _context.Pipe()
        arguments = program, directory, environment, log, theirs
        process = _context.Process(target=_run, args=arguments)
        await asyncio.to_thread(process.start)
        theirs.close()
        await asyncio.to_thread(ours.recv)  # From now on, its group can be killed.
        return cls(process)

    @property
    def returncode(self):
        return self._process.exitcode

    def send_signal(self, number):
        os.kill(self.pid, number)

    async def wait(self):
        while self.returncode is None:  # noqa: ASYNC110
            await asyncio.sleep(0.01)
        return self.returncode


def _run(program, directory, environment, log, parent):
    os.setsid()
    os.chdir(directory)
    os.environ.clear()
    os.environ.update(environment)
    output = os.open(log, os.O_WRONLY | os.O_APPEND)
    for stream in (1, 2):
        os.dup2(output, stream)
    parent.send("ready")
    sys.argv = [program, "run"]
    runpy.run_module(program, run_name="__main__")
