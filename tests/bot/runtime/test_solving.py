import asyncio
import logging
import sys

import pytest

from bot.domain.errors import Busy
from bot.runtime import compiling, solving
from tests.process.people import until


@pytest.fixture
async def solver(monkeypatch):
    """One that has to go through the child process, and then has nothing to load."""
    monkeypatch.delitem(sys.modules, "engine.solver", raising=False)
    monkeypatch.setattr(solving, "_warm_up", lambda: None)
    monkeypatch.setattr(solving, "_FIRST_PAUSE", 0.01)
    solver = solving.Solver()
    yield solver
    await solver.close()


@pytest.mark.parametrize("hangs", [False, True])
async def test_a_compile_that_fails_or_hangs_is_tried_again(solver, monkeypatch, hangs):
    is_mended = False

    async def compile():
        if hangs and not is_mended:
            await asyncio.sleep(60)
        return (0, "") if is_mended else (1, "No space left on device")

    monkeypatch.setattr(compiling, "_compile", compile)
    monkeypatch.setattr(compiling, "_PATIENCE", 0.01)
    solver.start()
    with pytest.raises(Busy, match="failed to start"):
        await solver.wait()
    assert solver.has_failed

    is_mended = True
    await until(lambda: solver.ready)
    assert not solver.has_failed


@pytest.mark.parametrize("is_slow", [False, True])
async def test_the_log_speaks_of_compiling_only_if_loading_is_slow(
    solver, monkeypatch, caplog, is_slow
):
    async def compile():
        await asyncio.sleep(0.02 if is_slow else 0)
        return 0, ""

    caplog.set_level(logging.INFO)
    monkeypatch.setattr(compiling, "_compile", compile)
    monkeypatch.setattr(solving, "_SECONDS_TO_LOAD", 0.01 if is_slow else 60)
    await solver.load()
    assert ("compile" in "".join(caplog.messages)) is is_slow
