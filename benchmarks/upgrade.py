"""A database of 100,000 games from the first release, upgraded whole and killed part-way.

python -m benchmarks.upgrade [--games N] [--postgres URL] [--short]

That release's own services play about 1,000 games (`released_players.py`), and their rows are
repeated under new ids, in the same three servers. Its own `klondike copy` fills PostgreSQL: `URL`
is a server on which a database may be made. `--short` kills the upgrade once, not three times.
"""

import argparse
import asyncio
import os
import shutil
import sqlite3
import subprocess
import sys
import tempfile
import time
import uuid
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, closing
from pathlib import Path

import sqlalchemy as sa

from benchmarks.gauges import missed, report
from benchmarks.released import released_source
from bot.storage import games, schema
from bot.storage.inspection import connected
from bot.storage.migrate import in_batches
from tests.bot.storage.upgrading import KEPT_AS_THEY_ARE, columns_of, digests, standings_of, upgrade

KILLS = ("The upgrade's steps took", "Upgrading: 1,000 of", "Upgrading: step 2")
"""Log lines: just before the commit, in the middle of a step, and between two steps."""
_IDS = ("id", "player_id", "game_id", "challenge_id")
_PER_PLAYER = ("players", "members", "games", "totals", "achievements", "challenges", "standings")


def as_released(*args: object) -> None:
    environment = os.environ | {"PYTHONPATH": str(released_source())}
    command = [sys.executable, "-P", *map(str, args)]
    subprocess.run(command, env=environment, check=True, stdout=subprocess.DEVNULL)


def released_database(count: int) -> Path:
    """It is kept for the next run."""
    file = released_source().with_name(f"released-{count}.db")
    if not file.exists():
        with tempfile.TemporaryDirectory(dir=file.parent) as folder:
            partial = Path(folder, "klondike.db")
            as_released(Path(__file__).with_name("released_players.py"), partial)
            repeat_rows(partial, count)
            partial.rename(file)
    return file


def repeat_rows(file: Path, count: int) -> None:
    with closing(sqlite3.connect(file)) as db, db:
        [[played]] = db.execute("SELECT count(*) FROM games")
        db.execute("CREATE TEMP TABLE copies (n)")
        db.executemany("INSERT INTO copies VALUES (?)", zip(range(1, -(-count // played))))
        for table in _PER_PLAYER:
            names = [column[1] for column in db.execute(f"PRAGMA table_info({table})")]
            values = ", ".join(f"{c} + 1000 * n" if c in _IDS else f'"{c}"' for c in names)
            db.execute(f"INSERT INTO {table} SELECT {values} FROM copies, {table}")


@asynccontextmanager
async def on_sqlite(file: Path) -> AsyncIterator[str]:
    with tempfile.TemporaryDirectory() as folder:
        yield f"sqlite:///{shutil.copy(file, folder)}"


@asynccontextmanager
async def on_postgresql(file: Path, server: str) -> AsyncIterator[str]:
    name = f"klondike_{uuid.uuid4().hex}"
    url = sa.make_url(server).set(database=name).render_as_string(hide_password=False)
    async with connected(server) as db, db.write() as connection:
        await connection.exec_driver_sql(f"CREATE DATABASE {name}")
        try:
            as_released("-m", "bot", "copy", file, url)
            yield url
        finally:
            await connection.exec_driver_sql(f"DROP DATABASE {name} WITH (FORCE)")


async def readable_games(url: str) -> int:
    """How many this release loads. One that fails its checksum raises."""

    def load(connection: sa.Connection) -> int:
        batches = in_batches(connection, schema.games.select(), schema.games.c.id, "games")
        return sum(bool(games.from_row(row._mapping)) for rows in batches for row in rows)

    async with connected(url) as db, db.read() as connection:
        return await connection.run_sync(load)


async def measure(name: str, url: str, kills: tuple[str, ...]) -> None:
    columns = await columns_of(url)
    before = await digests(url, columns)
    standings = await standings_of(url, upgraded=False)
    rows = {table: count for table, (count, _) in before.items()}
    report(
        name, ", ".join(f"{rows[table]:,} {table}" for table in ("games", "players", "standings"))
    )
    for line in kills:
        status, _ = await upgrade(url, killed_at=line)
        is_same = (await columns_of(url), await digests(url, columns)) == (columns, before)
        report("  killed", f"at “{line}”", "as it was", status == -9 and is_same)
    started = time.perf_counter()
    status, log = await upgrade(url)
    figure = (
        f"{time.perf_counter() - started:.1f} s, with {len(log.splitlines())} lines of progress"
    )
    report("  upgraded in", figure, "done", status == 0)
    after = await digests(url, {table: columns[table] for table in KEPT_AS_THEY_ARE})
    changed = [table for table in after if after[table] != before[table]]
    if await standings_of(url, upgraded=True) != standings:
        changed.append("standings")
    report(
        "  tables that lost or changed a value", ", ".join(changed) or "none", "none", not changed
    )
    loaded = await readable_games(url)
    report("  games that load", f"{loaded:,}", "all", loaded == rows["games"])


async def run(args: argparse.Namespace) -> None:
    file, kills = released_database(args.games), KILLS[:1] if args.short else KILLS
    async with on_sqlite(file) as url:
        await measure("SQLite", url, kills)
    if args.postgres:
        async with on_postgresql(file, args.postgres) as url:
            await measure("PostgreSQL", url, kills)


def main() -> int:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.upgrade")
    parser.add_argument("--games", type=int, default=100_000)
    parser.add_argument("--postgres", metavar="URL")
    parser.add_argument("--short", action="store_true")
    asyncio.run(run(parser.parse_args()))
    return 1 if missed else 0


if __name__ == "__main__":
    sys.exit(main())
