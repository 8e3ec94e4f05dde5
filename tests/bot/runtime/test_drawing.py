import asyncio
import os
import signal
import subprocess
import sys
import time
from functools import partial

import psutil
import pytest

from bot.domain.errors import Busy
from bot.runtime.drawing import Drawing
from bot.runtime.drawing_process import DrawingFailed, DrawingProcess
from bot.runtime.workers import Places
from engine.knowledge import Knowledge
from engine.language import reading_as
from renderer.board.marks import Marks
from renderer.looks import Look, Theme
from renderer.requests import BoardPicture, FinishFilm, ReplayFilm, draw
from tests.known import WINS
from tests.renderer.scenes import EVERY_CARD, FULLEST, WORDY_READER, positions_of, win

START, MOVES = win(WINS[-1])
GAME = positions_of(START, MOVES)
BOARDS = [BoardPicture(GAME[n], Marks(hint=MOVES[n : n + 2])) for n in range(0, 60, 3)]
FILM = FinishFilm(GAME[-3:], MOVES[-2:])
LOOK = Look(Theme.WINE, left_handed=True)
PATIENCE = 60
"""Seconds that no machine needs for a board. A test that wants them to pass moves the clock."""


@pytest.fixture
async def drawing():
    drawing = Drawing(PATIENCE)
    yield drawing
    await drawing.close()


@pytest.fixture
async def stall(monkeypatch):
    """Moves the event loop's clock on, as if one turn of the loop had taken that many seconds."""
    loop = asyncio.get_running_loop()
    clock, skipped = loop.time, []
    monkeypatch.setattr(loop, "time", lambda: clock() + sum(skipped))

    async def stall(seconds):
        skipped.append(seconds)
        await asyncio.sleep(0.001)

    return stall


def draw_all(drawing):
    return asyncio.gather(*(drawing.draw(picture, LOOK) for picture in BOARDS))


def has_ended(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


async def test_no_process_is_started_unless_asked_for(drawing):
    assert await drawing.draw(BOARDS[0], LOOK) == draw(BOARDS[0], LOOK)
    assert drawing.pids == []


async def test_a_lean_child_draws_the_same_bytes_in_the_readers_language(drawing):
    await drawing.start()
    (child,) = map(psutil.Process, drawing.pids)
    with reading_as(WORDY_READER):
        for knowledge in (GAME[-1], Knowledge.of(FULLEST, EVERY_CARD)):
            picture = BoardPicture(knowledge)
            assert await drawing.draw(picture, LOOK) == draw(picture, LOOK)
    loaded = " ".join(each.path for each in child.memory_maps())
    assert "PIL" in loaded
    assert not any(name in loaded for name in ("numba", "numpy", "sqlalchemy", "aiohttp"))
    await drawing.close()
    assert has_ended(child)


@pytest.mark.parametrize("killed", [True, False], ids=["dies", "hangs"])
async def test_no_picture_is_lost_when_the_child_fails(drawing, stall, killed):
    await drawing.start()
    (child,) = map(psutil.Process, drawing.pids)
    child.suspend()
    given_up, pictures = asyncio.create_task(drawing.draw(BOARDS[0], LOOK)), draw_all(drawing)
    await asyncio.sleep(0)
    given_up.cancel()
    if killed:
        child.kill()
    async with asyncio.timeout(100 * PATIENCE):
        while child.pid in drawing.pids:
            await stall(0 if killed else 0.1)
    assert await pictures == [draw(picture, LOOK) for picture in BOARDS]
    assert has_ended(child)
    assert len(drawing.pids) == 1


async def test_a_child_is_not_blamed_for_the_time_in_which_the_bot_was_busy(drawing, stall):
    await drawing.start()
    (child,) = map(psutil.Process, drawing.pids)
    child.suspend()  # So that no answer can be read until the stalls are over.
    pictures = draw_all(drawing)
    for _ in range(5):
        await stall(10 * PATIENCE)
    assert not has_ended(child)
    child.resume()
    assert await pictures == [draw(picture, LOOK) for picture in BOARDS]
    assert drawing.pids == [child.pid]


async def test_a_child_with_nothing_to_draw_is_left_alone(stall):
    drawing = Drawing(patience=1)
    await drawing.start()
    before = drawing.pids
    for _ in range(100):
        await stall(1)
    after = drawing.pids
    await drawing.close()
    assert after == before != []


@pytest.mark.skipif(sys.platform == "win32", reason="Windows cannot send these to one process")
async def test_ctrl_c_and_sigterm_are_left_to_the_parent(drawing):
    await drawing.start()
    (pid,) = drawing.pids
    os.kill(pid, signal.SIGINT)
    os.kill(pid, signal.SIGTERM)
    assert await drawing.draw(BOARDS[0], LOOK) == draw(BOARDS[0], LOOK)
    assert drawing.pids == [pid]


async def test_closing_waits_for_no_picture(drawing):
    await drawing.start()
    (child,) = map(psutil.Process, drawing.pids)
    child.suspend()
    picture = asyncio.create_task(drawing.draw(BOARDS[0], LOOK))
    await asyncio.sleep(0)
    await drawing.close()
    assert has_ended(child)
    with pytest.raises(asyncio.CancelledError):
        await picture


async def test_a_job_that_fails_or_kills_its_process_fails_alone():
    process = DrawingProcess("boards", 60)
    jobs = partial(int, "x"), partial(os._exit, 1), partial(bytes, 3)
    failed, fatal, fine = await asyncio.gather(*map(process.run, jobs), return_exceptions=True)
    await process.close()
    assert isinstance(failed, DrawingFailed)
    assert "ValueError" in str(failed)
    assert isinstance(fatal, DrawingFailed)
    assert fine == bytes(3)


@pytest.mark.parametrize(
    ("setting", "value"),
    [("sys.executable", "/missing"), ("bot.runtime.drawing_process._PROGRAM", "raise SystemExit")],
    ids=["is refused", "ends at once"],
)
async def test_a_thread_draws_when_no_process_can_be_started(
    drawing, monkeypatch, caplog, setting, value
):
    monkeypatch.setattr(setting, value)
    await drawing.start()
    assert await draw_all(drawing) == [draw(picture, LOOK) for picture in BOARDS]
    assert caplog.text.count("No process can draw") == 1


async def test_films_are_bounded_and_never_hold_up_a_board(drawing):
    drawing._film_places = Places(at_once=1, depth=4)
    await drawing.start()
    assert await drawing.draw(FILM, LOOK) == draw(FILM, LOOK)
    filming = psutil.Process(drawing.pids[1])
    filming.suspend()
    films = asyncio.gather(*(drawing.draw(FILM, LOOK, player) for player in range(4)))
    await draw_all(drawing)
    with pytest.raises(Busy):
        await drawing.draw(ReplayFilm(GAME, MOVES), LOOK, 4)
    assert not films.done()
    filming.resume()
    assert await films == [draw(FILM, LOOK)] * 4


def test_the_child_ends_when_its_parent_is_killed():
    program = """
import asyncio
from bot.runtime.drawing import Drawing

async def main():
    drawing = Drawing()
    await drawing.start()
    print(*drawing.pids, flush=True)
    await asyncio.sleep(600)

asyncio.run(main())
"""
    with subprocess.Popen([sys.executable, "-c", program], stdout=subprocess.PIPE) as parent:
        try:
            child = psutil.Process(int(parent.stdout.readline()))
        finally:
            parent.kill()
    deadline = time.monotonic() + 60
    while not has_ended(child) and time.monotonic() < deadline:
        time.sleep(0.02)
    assert has_ended(child)
