import asyncio
from pathlib import Path

import pytest

from bot.cli.backup import back_up
from bot.cli.copy import copy
from bot.domain.errors import SetupError
from bot.storage import copying
from bot.storage.schema import metadata
from engine.moves import DRAW
from tests.bot.cli.databases import break_an_index, content, execute, fill
from tests.bot.world import WIN, Clock, current, deal, make, open_app, visitor

UNUSED = "postgresql://ada:s3cret@/games?host=no-such-socket"
TABLES = "SELECT tablename FROM pg_tables WHERE schemaname = 'public'"


@pytest.fixture(autouse=True)
def small_batches(monkeypatch):
    monkeypatch.setattr(copying, "BATCH", 3)


def test_every_table_can_be_copied_by_its_rows_alone():
    """Rows are read in the order of a key, and no sequence is carried over."""
    for table in metadata.sorted_tables:
        assert len(table.primary_key), table
        assert table.autoincrement_column is None, table


async def test_the_command_copies_every_row(klondike, sqlite_url, postgres_url):
    await fill(sqlite_url)
    target = postgres_url.replace("postgresql:", "postgres:")
    status, out, _ = await asyncio.to_thread(klondike, "copy", "klondike.db", target)
    assert status == 0
    assert all(f" 7  {name}\n" in out for name in metadata.tables)
    assert await content(postgres_url) == await content(sqlite_url)


async def test_a_player_goes_on_where_they_were(sqlite_url, postgres_url):
    ada, app = visitor(2**62), await open_app(sqlite_url, Clock())
    await deal(app, ada, 1)
    await make(app, ada, WIN)
    await deal(app, ada, 2)
    saved = await make(app, ada, [DRAW])
    await app.close()
    await copy(sqlite_url, postgres_url)
    app = await open_app(postgres_url, Clock())
    try:
        assert (await current(app, ada)) == saved
        assert (await make(app, ada, [DRAW])).revision > saved.revision
    finally:
        await app.close()


async def test_a_backup_of_postgresql_is_restored_by_copying_it_back(postgres_url):
    await fill(postgres_url)
    before, file = await content(postgres_url), await back_up(postgres_url, Path())
    await execute(postgres_url, "DROP SCHEMA public CASCADE")
    await execute(postgres_url, "CREATE SCHEMA public")
    await copy(str(file), postgres_url)
    assert await content(postgres_url) == before


async def test_a_target_with_empty_tables_is_filled(sqlite_url, postgres_url):
    await fill(sqlite_url)
    await fill(postgres_url, rows=0)
    assert await copy(sqlite_url, postgres_url) == dict.fromkeys(metadata.tables, 7)


async def test_a_target_with_data_is_left_as_it_was(sqlite_url, postgres_url):
    await fill(sqlite_url)
    await fill(postgres_url, rows=1)
    before = await content(postgres_url)
    with pytest.raises(SetupError, match="already holds data"):
        await copy(sqlite_url, postgres_url)
    assert await content(postgres_url) == before


async def test_a_copy_that_differs_in_one_value_is_undone(sqlite_url, postgres_url):
    await fill(sqlite_url)
    await fill(postgres_url, rows=0)
    await execute(postgres_url, "ALTER TABLE games ALTER started_at TYPE real")
    with pytest.raises(SetupError, match="table games differs"):
        await copy(sqlite_url, postgres_url)
    assert not any((await content(postgres_url)).values())


@pytest.mark.parametrize("damage", ["day = 'soon'", "draw = 'one'", "log = char(65, 0)"])
async def test_a_damaged_value_is_traced_to_its_table(sqlite_url, postgres_url, damage):
    await fill(sqlite_url)
    await execute(sqlite_url, f"UPDATE games SET {damage}")
    with pytest.raises(SetupError, match="Table games has a value"):
        await copy(sqlite_url, postgres_url)
    assert await execute(postgres_url, TABLES) == []


async def test_a_source_from_a_newer_release_is_refused(sqlite_url):
    await fill(sqlite_url)
    await execute(sqlite_url, "UPDATE alembic_version SET version_num = 'future'")
    with pytest.raises(SetupError, match=r"SOURCE: .* newer release"):
        await copy(sqlite_url, UNUSED)


async def test_a_damaged_source_is_refused(sqlite_url):
    await fill(sqlite_url)
    break_an_index("klondike.db")
    with pytest.raises(SetupError, match=r"SOURCE: .* damaged"):
        await copy(sqlite_url, UNUSED)


@pytest.mark.parametrize(
    ("source", "target", "said"),
    [
        ("missing.db", UNUSED, "SOURCE: The database file does not exist"),
        (UNUSED, "missing.db", "SOURCE must be a SQLite file"),
        ("missing.db", "sqlite:///other.db", "TARGET must be postgresql://"),
        ("missing.db", "postgres://ada:s3cret@db:port/games", "TARGET: has a port"),
    ],
)
def test_wrong_arguments_get_one_line_and_make_no_file(klondike, tmp_path, source, target, said):
    status, _, err = klondike("copy", source, target)
    assert (status, err.count("\n")) == (2, 1)
    assert said in err
    assert "s3cret" not in err
    assert not list(tmp_path.iterdir())
