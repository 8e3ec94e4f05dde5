"""A SQLite file that fails, at the start or under play."""

import socket
import sqlite3
import sys
from contextlib import closing
from unittest.mock import patch

import psutil
import pytest
from discord.gateway import DiscordWebSocket
from discord.http import Route

from bot.cli.run import serve
from bot.domain.errors import SetupError
from bot.runtime.settings import Settings
from bot.storage.database import Database
from tests.process.people import Person, place


@pytest.fixture
async def file(bot):
    database = Database(f"sqlite:///{bot.file}")
    await database.open()
    await database.close()
    return bot.file


def make_newer(bot):
    bot.sql("UPDATE alembic_version SET version_num = 'v99'")


def make_read_only(bot):
    """File modes do not bind root, but SQLite writes to no file with this in its header."""
    header = bytearray(bot.file.read_bytes())
    header[18] = 3
    bot.file.write_bytes(header)


def make_corrupt(bot):
    bot.file.write_bytes(bot.file.read_bytes()[:100].ljust(bot.file.stat().st_size, b"x"))


async def only_line(bot):
    """Why it will not start. It is run in this process, which is quicker."""
    given = {name.lower(): value for name, value in bot.environment.items()}
    settings = Settings(**{name: given[name] for name in Settings.model_fields if name in given})
    with (
        patch.object(Route, "BASE"),
        patch.object(DiscordWebSocket, "DEFAULT_GATEWAY"),
        pytest.raises(SetupError) as raised,
    ):
        await serve(settings)
    assert not bot.discord.requests
    [line] = str(raised.value).splitlines()
    return line


@pytest.mark.parametrize(
    ("spoil", "says"),
    [(make_newer, "newer release"), (make_read_only, "read-only"), (make_corrupt, "damaged")],
)
async def test_an_unusable_file_gets_one_line_and_is_left_as_it_was(bot, file, spoil, says):
    spoil(bot)
    before = file.read_bytes()
    line = await only_line(bot)
    assert says in line
    assert str(file) in line
    assert file.read_bytes() == before


async def test_a_locked_file_gets_one_line(bot, file):
    with closing(sqlite3.connect(file, isolation_level=None)) as other_program:
        other_program.execute("BEGIN IMMEDIATE")
        assert "locked" in await only_line(bot)


async def test_a_server_that_is_down_gets_one_line_without_the_password(bot):
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        url = f"postgresql://ann:hunter2@127.0.0.1:{deaf.getsockname()[1]}/cards"
        bot.environment |= {"DATABASE_URL": url, "LOG_LEVEL": "DEBUG"}
        line = await only_line(bot)
    assert "out of reach" in line
    assert "hunter2" not in line


@pytest.mark.skipif(sys.platform != "linux", reason="sets a limit on another process")
async def test_a_full_disk_refuses_moves_until_there_is_room(discord, bot):
    await bot.start()
    ann = Person(discord, 1)
    board = await ann.deal()
    process, unlimited = psutil.Process(bot.process.pid), psutil.RLIM_INFINITY

    # Room for the bot's log, but not for one more page of the database's own.
    room = bot.file.with_suffix(".db-wal").stat().st_size
    process.rlimit(psutil.RLIMIT_FSIZE, (room, unlimited))
    for refusal in (await ann.press(board, "Draw"), await ann.slash("solitaire resign")):
        assert refusal.message.private
        assert "full" in refusal.message.content
    assert "full" in bot.log

    process.rlimit(psutil.RLIMIT_FSIZE, (unlimited, unlimited))
    await ann.press(board, "Draw")
    assert place(board)[1] == 1
    assert bot.sql("PRAGMA integrity_check")[0][0] == "ok"


async def test_a_damaged_table_fails_what_needs_it_and_play_goes_on(discord, bot, file):
    [[page]] = bot.sql("SELECT rootpage FROM sqlite_master WHERE name = 'totals'")
    [[size]] = bot.sql("PRAGMA page_size")
    with file.open("r+b") as raw:
        raw.seek((page - 1) * size)
        raw.write(b"x" * size)
    await bot.start()
    ann = Person(discord, 1)
    board = await ann.deal()
    await ann.press(board, "Draw")

    refusal = (await ann.slash("solitaire resign")).message
    await ann.press(board, "Draw")

    assert "damaged" in refusal.content
    assert "damaged" in bot.log
    assert place(board)[1] == 2
