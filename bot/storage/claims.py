"""Letting one process, of however many ask, send what a row is owed."""

import sqlalchemy as sa

from bot.domain.schedules import CLAIM_SECONDS
from bot.storage.database import Connection


def is_free(table: sa.Table, now: float) -> sa.ColumnElement[bool]:
    """Whether a row is unclaimed, or was claimed by a process that must have died."""
    return table.c.claimed_at.is_(None) | (table.c.claimed_at < now - CLAIM_SECONDS)


async def take(
    connection: Connection, table: sa.Table, now: float, *row: sa.ColumnElement[bool]
) -> bool:
    """True for one caller only. `row` picks the row, and only while it is still owed."""
    query = table.update().where(*row, is_free(table, now)).values(claimed_at=now)
    return (await connection.execute(query)).rowcount == 1
