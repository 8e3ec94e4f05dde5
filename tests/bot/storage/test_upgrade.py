"""The first release's database, upgraded by a process that is killed part-way."""

import logging
import os
import shutil

import pytest
import sqlalchemy as sa
from alembic import command
from alembic.config import Config

from bot.storage import games, schema
from bot.storage.inspection import connected
from bot.storage.migrate import in_batches
from tests.bot.storage.upgrading import (
    KEPT_AS_THEY_ARE,
    ROOT,
    columns_of,
    digests,
    standings_of,
    upgrade,
)


def copy_release(file, target):
    config = Config(attributes={"connection": target})
    config.set_main_option("script_location", str(ROOT / "bot/storage/migrations"))
    command.upgrade(config, "1")
    tables, source = sa.MetaData(), sa.create_engine(f"sqlite:///{file}", poolclass=sa.NullPool)
    tables.reflect(source, only=lambda name, _: name != "alembic_version")
    with source.connect() as reading:
        for table in tables.sorted_tables:
            if rows := [dict(row) for row in reading.execute(table.select()).mappings()]:
                target.execute(table.insert(), rows)


@pytest.fixture
async def released(database_url, tmp_path):
    file = shutil.copy(ROOT / "tests/data/release-1.db", tmp_path / "klondike.db")
    if database_url.startswith("postgresql"):
        async with connected(database_url) as db, db.transaction() as connection:
            await connection.run_sync(lambda sync: copy_release(file, sync))
    return database_url


@pytest.mark.skipif(os.name == "nt", reason="needs SIGKILL")
async def test_a_killed_upgrade_changes_nothing_and_the_next_one_keeps_everything(released):
    columns = await columns_of(released)
    before = await digests(released, columns)
    standings = await standings_of(released, upgraded=False)

    status, log = await upgrade(released, killed_at="The upgrade's steps took")

    assert (status, "Upgrading: step 1 of" in log) == (-9, True)
    assert await columns_of(released) == columns
    assert await digests(released, columns) == before

    async with connected(released) as db:
        await db.open()
        async with db.read() as connection:
            rows = (await connection.execute(schema.games.select())).mappings()
            loaded = [games.from_row(row) for row in rows]
    after = await digests(released, {table: columns[table] for table in KEPT_AS_THEY_ARE})
    assert after == {table: before[table] for table in KEPT_AS_THEY_ARE}
    assert await standings_of(released, upgraded=True) == standings
    assert len(loaded) == before["games"][0] > 0


def test_a_long_step_visits_every_row_once_and_reports_its_progress(caplog):
    caplog.set_level(logging.INFO)
    with sa.create_engine("sqlite://").connect() as connection:
        schema.notes.create(connection)
        connection.execute(schema.notes.insert(), [{"key": key, "value": ""} for key in "edcba"])
        batches = in_batches(connection, schema.notes.select(), schema.notes.c.key, "notes", size=2)
        assert ["".join(row.key for row in rows) for rows in batches] == ["ab", "cd", "e"]
    assert (caplog.messages[0], caplog.messages[-1]) == (
        "Upgrading: 2 of 5 notes.",
        "Upgrading: 5 of 5 notes.",
    )
