"""Where the solver's compiled code is kept, and compiling it without burdening the bot."""

from __future__ import annotations

import asyncio
import atexit
import logging
import os
import shutil
import sys
import tempfile
from contextlib import suppress
from pathlib import Path

import platformdirs

import engine

log = logging.getLogger(__name__)

_ROOT = Path(engine.__file__).parent.parent
_SECONDS_TO_RETRY = 10
_PATIENCE = 600
"""Seconds after which the child is taken to have hung. What it has compiled by then is kept."""


class CompilingFailed(Exception):
    """The child process failed, was killed or hung."""


def prepare_cache() -> None:
    """Point numba at a writable directory, as the install may be read-only.

    Call it before importing the solver.
    """
    chosen = os.environ.get("NUMBA_CACHE_DIR")
    directory = Path(chosen) if chosen else platformdirs.user_cache_path("klondike", False)
    try:
        directory.mkdir(parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=directory).close()
    except OSError:
        log.warning("%s is not writable, so the solver is compiled at every start.", directory)
        directory = Path(tempfile.mkdtemp(prefix="klondike-"))
        atexit.register(shutil.rmtree, directory, ignore_errors=True)
    os.environ["NUMBA_CACHE_DIR"] = str(directory)


async def fill_cache(usual_seconds: float) -> None:
    """Compile in another process, whose memory and hold on the interpreter lock are its own.

    If the cache is full already, that takes no more than `usual_seconds`.
    """
    prepare_cache()
    slow = "The solver is still loading. After an install it is compiled first; play can begin now."
    notice = asyncio.get_running_loop().call_later(usual_seconds, log.info, slow)
    try:
        async with asyncio.timeout(_PATIENCE):
            status, error_output = await _compile()
            if status < 0:
                # A supervisor or Ctrl+C signals the child as well. If so, this is soon cancelled.
                await asyncio.sleep(_SECONDS_TO_RETRY)
                status, error_output = await _compile()
    except TimeoutError:
        raise CompilingFailed(f"Compiling had not ended after {_PATIENCE} s.") from None
    finally:
        notice.cancel()
    if status:
        raise CompilingFailed(f"Compiling ended with status {status}. {error_output}")


async def _compile() -> tuple[int, str]:
    process = await asyncio.create_subprocess_exec(
        sys.executable,
        "-c",
        "import sys; sys.path.insert(0, sys.argv[1]); import engine.coach as c; c.warm_up()",
        str(_ROOT),
        stdin=asyncio.subprocess.DEVNULL,
        stderr=asyncio.subprocess.PIPE,
    )
    try:
        _, error_output = await process.communicate()
        return await process.wait(), error_output.decode(errors="replace")[-2000:]
    finally:
        if process.returncode is None:
            with suppress(ProcessLookupError):
                process.kill()
            await process.communicate()
