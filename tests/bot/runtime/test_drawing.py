import asyncio
import os
import subprocess
import sys
import time
from functools import partial

import psutil
import pytest

from bot.domain.errors import Busy
from bot.runtime.drawing import Drawing
from bot.runtime.drawing_process import DrawingFailed, DrawingProcess
from engine.knowledge import Knowledge
from renderer.looks import Look, Theme
from renderer.marks import Marks
from renderer.requests import BoardPicture, FinishFilm, ReplayFilm, draw
from renderer.words import reading_as
from tests.known import WINS
from tests.renderer.scenes import EVERY_CARD, FULLEST, WORDY_READER, positions_of, win

START, MOVES = win(WINS[-1])
GAME = positions_of(START, MOVES)
BOARDS = [BoardPicture(GAME[n], Marks(hint=MOVES[n : n + 2])) for n in range(0, 60, 3)]
FILM = FinishFilm(GAME[-3:], MOVES[-2:])
LOOK = Look(Theme.WINE, left_handed=True)


@pytest.fixture
async def drawing():
    drawing = Drawing()
    yield drawing
    await drawing.close()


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
async def test_no_picture_is_lost_when_the_child_fails(killed):
    drawing = Drawing(patience=60 if killed else 0.5)
    await drawing.start()
    (child,) = map(psutil.Process, drawing.pids)
    child.suspend()
    given_up, pictures = asyncio.create_task(drawing.draw(BOARDS[0], LOOK)), draw_all(drawing)
    await asyncio.sleep(0)
    given_up.cancel()
    if killed:
        child.kill()
    try:
        assert await pictures == [draw(picture, LOOK) for picture in BOARDS]
        assert has_ended(child)
        assert len(drawing.pids) == 1
    finally:
        await drawing.close()


async def test_a_job_that_fails_or_kills_its_process_fails_alone():
    process = DrawingProcess("boards", 60)
    jobs = partial(int, "x"), partial(os._exit, 1), partial(bytes, 3)
    failed, fatal, fine = await asyncio.gather(*map(process.run, jobs), return_exceptions=True)
    await process.close()
    assert isinstance(failed, DrawingFailed)
    assert "ValueError" in str(failed)
    assert isinstance(fatal, DrawingFailed)
    assert fine == bytes(3)


async def test_a_thread_draws_when_no_process_can_be_started(
    drawing, monkeypatch, tmp_path, caplog
):
    monkeypatch.setattr(sys, "executable", str(tmp_path / "missing"))
    await drawing.start()
    assert await draw_all(drawing) == [draw(picture, LOOK) for picture in BOARDS]
    assert caplog.text.count("No process can draw") == 1


async def test_films_are_bounded_and_never_hold_up_a_board(drawing):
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
