"""Databases to copy, and a reading of them that shares no code with the copying."""

import sqlite3
from contextlib import closing
from datetime import date

from bot.storage.inspection import connected
from bot.storage.schema import metadata

_TEXTS = ("a", "B", "é'); -- 🃏", "_", "Z\\n\n")
_VALUES = {
    int: lambda row: row,
    float: lambda row: 1_800_000_000 + row / 7,
    bool: lambda row: row % 2 == 0,
    str: lambda row: f"{_TEXTS[row % len(_TEXTS)]}{row}",
    date: lambda row: date.fromordinal(740_000 + row),
}


def _value(column, row):
    if column.nullable and row % 3 == 0:
        return None
    value = _VALUES[column.type.python_type](row)
    return 2**62 + value if str(column.type) == "BIGINT" else value


async def fill(url, rows=7):
    """Puts `rows` rows into every table, whatever its columns are."""
    async with connected(url) as db:
        await db.open()
    # Through a `Database` that was not opened, which on PostgreSQL writes no receipt.
    async with connected(url) as db, db.transaction() as connection:
        for table in metadata.sorted_tables if rows else ():
            values = [{c.name: _value(c, row) for c in table.c} for row in range(rows)]
            await connection.execute(table.insert(), values)


async def content(url):
    async with connected(url) as db, db.read() as connection:
        return {
            table.name: set(await connection.execute(table.select()))
            for table in metadata.sorted_tables
        }


async def execute(url, statement):
    async with connected(url) as db, db.write() as connection:
        result = await connection.exec_driver_sql(statement)
        return result.all() if statement.startswith("SELECT") else None


def break_an_index(file):
    """Damage that no ordinary query reports."""
    with closing(sqlite3.connect(file)) as connection:
        connection.executescript(
            "CREATE TABLE t (a, b); CREATE INDEX i ON t (a); INSERT INTO t VALUES (1, 2);"
            "PRAGMA writable_schema=ON;"
            "UPDATE sqlite_master SET sql = 'CREATE INDEX i ON t (b)' WHERE name = 'i';"
        )
