"""Upgrading a database in a process of its own, and reading it with none of the bot's SQL.

python -m tests.bot.storage.upgrading URL [LINE]

With LINE, the process gets `kill -9` as it logs the first line that starts so.
"""

import asyncio
import hashlib
import logging
import os
import signal
import sys
from pathlib import Path

import sqlalchemy as sa

from bot.storage.inspection import connected

ROOT = Path(__file__).parents[3]
KEPT_AS_THEY_ARE = (
    *("players", "members", "games", "totals", "achievements"),
    *("dailies", "challenges", "marks"),
)
_READ_AS = {
    # The upgrade makes a challenger's own game secret. No other game's date may change.
    ("games", "secret_until"): "CASE WHEN kind IN ('casual', 'numbered') "
    "AND id IN (SELECT game_id FROM challenges) THEN NULL ELSE secret_until END"
}


async def upgrade(url, killed_at=""):
    """Returns the exit status and the log."""
    process = await asyncio.create_subprocess_exec(
        *(sys.executable, "-m", __name__, url, killed_at), cwd=ROOT, stdout=asyncio.subprocess.PIPE
    )
    log, _ = await process.communicate()
    return process.returncode, log.decode()


async def columns_of(url):
    """By table."""

    def read(connection):
        schema = sa.inspect(connection)
        tables = schema.get_table_names()
        return {table: [each["name"] for each in schema.get_columns(table)] for table in tables}

    async with connected(url) as db, db.read() as connection:
        return await connection.run_sync(read)


async def digests(url, columns):
    """For each table in `columns`, its number of rows and a digest of those columns."""

    def digest(connection, table, names):
        rows = total = 0
        values = [sa.literal_column(_READ_AS.get((table, name), f'"{name}"')) for name in names]
        for row in connection.execute(sa.select(*values).select_from(sa.table(table))):
            rows += 1
            total += int.from_bytes(hashlib.md5(repr(tuple(row)).encode()).digest())
        return rows, total

    async with connected(url) as db, db.read() as connection:
        return await connection.run_sync(
            lambda sync: {table: digest(sync, table, names) for table, names in columns.items()}
        )


async def standings_of(url, *, upgraded):
    """Each row. The longer leaderboards are re-ranked, so of those, only the numbers of wins."""
    query = "SELECT player_id, guild_id, board, first, second, third, reached_at FROM standings"
    found = {}
    async with connected(url) as db, db.read() as connection:
        for player, guild, board, *keys in await connection.exec_driver_sql(query):
            if board.split()[0] in ("week", "month", "all"):
                clean, retried, helped = (-keys[0] >> shift & 0xFFFFF for shift in (40, 20, 0))
                by_tier = [clean + retried, clean + retried + helped]
                keys = by_tier if upgraded else [-keys[0], -keys[1]]
            if not board.startswith("challenge"):  # The upgrade adds these.
                found[player, guild, board] = keys
    return found


class _Killer(logging.Handler):
    def __init__(self, line):
        super().__init__()
        self._line = line

    def emit(self, record):
        print(record.getMessage(), flush=True)
        if self._line and record.getMessage().startswith(self._line):
            os.kill(os.getpid(), signal.SIGKILL)


async def _main(url, killed_at=""):
    logging.getLogger("bot").setLevel(logging.INFO)
    logging.getLogger("bot").addHandler(_Killer(killed_at))
    async with connected(url) as db:
        await db.open()


if __name__ == "__main__":
    asyncio.run(_main(*sys.argv[1:]))
