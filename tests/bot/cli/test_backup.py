# ruff: noqa: ASYNC240 (A test may wait for the disk.)

import asyncio
import os
import re
import shutil
import signal
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest

from bot.cli import backup
from bot.cli.backup import back_up
from bot.domain.errors import SetupError, StorageError
from bot.runtime.settings import sqlite_url as url_of
from bot.storage import copying, schema
from bot.storage.inspection import connected
from engine.moves import DRAW
from tests.bot.cli.databases import content, execute, fill
from tests.bot.world import Clock, current, deal, make, open_app, visitor
from tests.process.people import until

ROOT = Path(__file__).parents[3]
MANUAL = ROOT / "docs" / "hosting.md"


@pytest.fixture
def folder(tmp_path):
    folder = tmp_path / "back ups, 100%41"
    folder.mkdir()
    return folder


async def test_a_backup_is_one_private_file_with_every_row(database_url, folder):
    await fill(database_url)
    file = await back_up(database_url, folder / "it's.db")
    assert list(folder.iterdir()) == [folder / "it's.db"]
    assert os.name == "nt" or file.stat().st_mode & 0o777 == 0o600
    assert await content(url_of(file)) == await content(database_url)


def test_the_command_names_the_file_by_its_time(klondike, monkeypatch, sqlite_url):
    asyncio.run(fill(sqlite_url))
    monkeypatch.setenv("DATABASE_URL", sqlite_url)
    status, out, _ = klondike("backup")
    assert status == 0
    assert re.fullmatch(r"klondike-\d{8}-\d{6}\.db\n", out)
    assert Path(out.strip()).is_file()


async def test_a_backup_under_writes_is_of_one_moment(database_url, folder):
    await fill(database_url)
    first, last = schema.dailies.c.number, schema.totals.c.bankroll

    async def count_in_two_tables(db):
        for number in range(10**6):
            async with db.transaction() as connection:
                for column in (first, last):
                    await connection.execute(column.table.update().values({column: number}))
            written.set()
            if done:
                break

    written, done, moments = asyncio.Event(), False, []
    async with connected(database_url) as db, asyncio.TaskGroup() as tasks:
        tasks.create_task(count_in_two_tables(db))
        for name in "abc":
            written.clear()
            await written.wait()
            rows = await content(url_of(await back_up(database_url, folder / name)))
            [moment] = {row._mapping[c.name] for c in (first, last) for row in rows[c.table.name]}
            moments.append(moment)
        done = True
    assert moments[0] < moments[2]


@pytest.mark.skipif(os.name == "nt", reason="the manual's commands are for a POSIX shell")
async def test_the_manuals_restore_brings_a_game_back_over_a_crashed_bot(sqlite_url, folder):
    ada, app = visitor(1), await open_app(sqlite_url, Clock())
    await deal(app, ada, 1)
    saved = await make(app, ada, [DRAW])
    await back_up(sqlite_url, folder / "backup.db")
    await make(app, ada, [DRAW])
    for name in ("klondike.db", "klondike.db-wal", "klondike.db-shm"):
        shutil.copy(name, folder)  # As a crash leaves them, with the later move in the log.
    await app.close()

    steps = re.search(r"### Restoring.*?```sh\n(.*?)```", MANUAL.read_text("utf-8"), re.DOTALL)[1]
    steps = steps.replace("/path/to/backup.db", "backup.db")
    await asyncio.to_thread(subprocess.run, ["sh", "-ec", steps], cwd=folder, check=True)

    app = await open_app(url_of(folder / "klondike.db"), Clock())
    try:
        assert await current(app, ada) == saved
        assert (await make(app, ada, [DRAW])).revision > saved.revision
    finally:
        await app.close()


async def test_a_sqlite_database_of_another_release_is_backed_up_as_it_is(sqlite_url, folder):
    await fill(sqlite_url)
    await execute(sqlite_url, "UPDATE alembic_version SET version_num = 'future'")
    with closing(sqlite3.connect(await back_up(sqlite_url, folder))) as copy:
        assert copy.execute("SELECT * FROM alembic_version").fetchall() == [("future",)]


@pytest.mark.parametrize("name", ["old.db", "old.db-wal"])
async def test_an_existing_file_is_kept(sqlite_url, folder, name):
    await fill(sqlite_url)
    (folder / name).write_text("mine")
    with pytest.raises(SetupError, match="already exists"):
        await back_up(sqlite_url, folder / "old.db")
    assert [file.read_text() for file in folder.iterdir()] == ["mine"]


async def test_a_file_made_during_the_backup_is_kept(sqlite_url, folder, monkeypatch):
    async def overtaken(db, partial):
        await copying.copy_to_file(db, partial)
        (folder / "new.db").write_text("mine")

    await fill(sqlite_url)
    monkeypatch.setattr(backup, "copy_to_file", overtaken)
    with pytest.raises(SetupError, match="already exists"):
        await back_up(sqlite_url, folder / "new.db")
    assert [file.read_text() for file in folder.iterdir()] == ["mine"]


async def test_a_copy_that_fails_its_check_is_removed(database_url, folder, monkeypatch):
    async def fails(connection):
        if connection.dialect.name == "sqlite":
            raise StorageError("The database is damaged.")

    await fill(database_url)
    monkeypatch.setattr(copying, "check_integrity", fails)
    with pytest.raises(SetupError, match="damaged"):
        await back_up(database_url, folder)
    assert not list(folder.iterdir())


@pytest.mark.parametrize(
    ("data", "said"), [(None, "does not exist"), (b"", "empty"), (b"words" * 999, "not a database")]
)
async def test_what_is_not_a_database_gives_no_backup(sqlite_url, folder, data, said):
    source = Path("klondike.db")
    if data is not None:
        source.write_bytes(data)
    with pytest.raises(SetupError, match=f"No backup of .*klondike.db.* {said}"):
        await back_up(sqlite_url, folder)
    assert not list(folder.iterdir())
    assert (source.read_bytes() if source.exists() else None) == data


@pytest.mark.parametrize(
    ("place", "written"),
    [
        ("new/", "new/klondike-*.db"),
        ("new/deeper/.", "new/deeper/klondike-*.db"),
        ("new/b.db", "new/b.db"),
        ("~/new/", "new/klondike-*.db"),
    ],
)
def test_a_missing_folder_is_made(klondike, monkeypatch, sqlite_url, tmp_path, place, written):
    asyncio.run(fill(sqlite_url, rows=1))
    monkeypatch.setenv("DATABASE_URL", sqlite_url)
    monkeypatch.setenv("HOME", str(tmp_path))
    status, out, _ = klondike("backup", place)
    [file] = tmp_path.glob(written)
    assert (status, file.is_file(), Path(out.strip()).absolute()) == (0, True, file)


@pytest.mark.parametrize("place", ["klondike.db/", "klondike.db/b.db"])
async def test_a_file_where_a_folder_is_meant_is_named(sqlite_url, place):
    await fill(sqlite_url, rows=0)
    with pytest.raises(SetupError, match="where a folder should be"):
        await back_up(sqlite_url, place)


@pytest.fixture
async def stuck_backup(sqlite_url, folder):
    """A real `klondike backup` that has begun, and is waiting for its source's lock."""
    await fill(sqlite_url, rows=1)
    shutil.copy("klondike.db", "locked.db")
    environment = os.environ | {"PYTHONPATH": str(ROOT), "DATABASE_URL": "sqlite:///locked.db"}
    with closing(sqlite3.connect("locked.db", isolation_level=None)) as other_program:
        other_program.executescript("PRAGMA locking_mode=EXCLUSIVE; BEGIN EXCLUSIVE")
        process = await asyncio.create_subprocess_exec(
            sys.executable, "-m", "bot", "backup", folder, env=environment
        )
        await until(lambda: list(folder.glob("*/lock-journal")))
        yield process
        await process.wait()


@pytest.mark.skipif(os.name == "nt", reason="Windows has no SIGTERM to catch")
async def test_sigterm_leaves_no_partial_copy(stuck_backup, folder):
    stuck_backup.terminate()
    assert await stuck_backup.wait() == 143
    assert not list(folder.iterdir())


@pytest.mark.skipif(os.name == "nt", reason="needs SIGSTOP")
async def test_a_killed_backup_is_swept_up_and_a_running_one_is_not(
    stuck_backup, sqlite_url, folder
):
    stuck_backup.send_signal(signal.SIGSTOP)
    await back_up(sqlite_url, folder / "first.db")
    left_while_running = len(list(folder.iterdir()))
    stuck_backup.kill()
    await stuck_backup.wait()

    await back_up(sqlite_url, folder / "second.db")

    assert left_while_running == 2
    assert sorted(file.name for file in folder.iterdir()) == ["first.db", "second.db"]
