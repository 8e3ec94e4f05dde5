import asyncio
import random
import sqlite3
import threading
from contextlib import closing

import pytest

from bot.storage import notes, schema
from bot.storage.database import Database, put


@pytest.fixture
async def db(sqlite_url):
    db = Database(sqlite_url)
    await db.open()
    yield db
    await db.close()


async def save(db, key):
    async with db.write() as connection:
        await notes.save(connection, key, "")


async def test_busy_writers_cannot_starve_one_that_waits(db):
    turns = []

    async def write(name):
        for _ in range(5):
            await save(db, name)
            turns.append(name)

    await asyncio.gather(*map(write, "abc"))
    assert "".join(turns) == "abc" * 5


async def test_a_move_does_not_wait_behind_a_queue_of_transactions(db):
    done = []

    async def transact(name, queue="endings"):
        async with db.transaction(queue) as connection:
            await notes.save(connection, str(name), "")
        done.append(name)

    async def move():
        await save(db, "move")
        done.append("move")

    await asyncio.gather(*map(transact, range(100)), move(), transact("deal", "other"))
    assert {"move", "deal"} <= set(done[:4])
    assert [name for name in done if isinstance(name, int)] == list(range(100))


async def test_no_statement_runs_on_the_event_loop(db):
    threads = set()
    for kind in (db.read, db.write):
        async with kind() as connection:
            driver = (await connection.get_raw_connection()).driver_connection
            await driver.set_trace_callback(lambda _: threads.add(threading.current_thread()))
            await notes.get(connection, "any")
    async with db.transaction() as connection:
        await notes.save(connection, "any", "")
    assert len(threads) == 2
    assert threading.current_thread() not in threads


@pytest.mark.parametrize("steps", range(12))
async def test_a_cancelled_transaction_is_all_or_nothing_and_leaves_no_lock(db, steps):
    statements = asyncio.Semaphore(0)

    async def transact():
        async with db.transaction() as connection:
            for key in "ab":
                statements.release()
                await notes.save(connection, key, "")

    task = asyncio.create_task(transact())
    for _ in range(steps // 4):
        await statements.acquire()
    for _ in range(steps % 4 * 3):
        await asyncio.sleep(0)
    task.cancel()
    await asyncio.wait([task])

    async with db.transaction() as connection:
        assert await notes.get(connection, "a") == await notes.get(connection, "b")


async def test_a_write_waits_for_another_programs_lock_with_the_loop_free(db):
    with closing(sqlite3.connect(db.place, isolation_level=None)) as other_program:
        other_program.execute("BEGIN IMMEDIATE")
        waiting = asyncio.create_task(save(db, "late"))
        await asyncio.sleep(0.05)
        assert not waiting.done()
        other_program.execute("COMMIT")
    await waiting


async def test_the_log_does_not_grow_without_end(db, tmp_path):
    sizes = []
    for _ in range(3):
        for number in range(1200):
            async with db.write() as connection:
                await notes.save(connection, "count", str(number))
        sizes.append((tmp_path / "klondike.db-wal").stat().st_size)
    assert sizes[2] < sizes[0] * 1.1


async def test_deleted_text_is_on_no_file_after_a_tidy(db, tmp_path):
    keys = [f"{number:04}" for number in range(600)]
    random.Random(1).shuffle(keys)
    async with db.transaction() as connection:
        for key in keys:  # Long enough for some to have pages of their own.
            await put(connection, schema.notes, {"key": key, "value": f"name-{key}" * int(key)})
    async with db.write() as connection:
        await connection.execute(schema.notes.delete().where(schema.notes.c.key.in_(keys[::2])))

    await db.tidy()

    on_disk = b"".join(file.read_bytes() for file in tmp_path.iterdir())
    assert [key for key in keys if f"name-{key}".encode() in on_disk] == [
        key for key in keys[1::2] if int(key)
    ]
