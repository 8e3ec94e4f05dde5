"""Bringing a database up to this release's schema."""

from __future__ import annotations

import logging
import time
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

import sqlalchemy as sa
from alembic import command
from alembic.config import Config
from alembic.runtime.migration import MigrationContext
from alembic.script import ScriptDirectory

from bot.domain.errors import StorageError
from bot.storage.schema import metadata

log = logging.getLogger(__name__)

LOCK = 0x4B4C4F4E  # "KLON"
_SCRIPTS = str(Path(__file__).with_name("migrations"))
_SECONDS_BETWEEN_REPORTS = 5


@dataclass(frozen=True, slots=True)
class Schema:
    found: str | None
    """None if the bot has not made its tables here."""
    missing: list[str]
    """The migrations still to apply, oldest first."""

    @property
    def is_current(self) -> bool:
        return not self.missing


@cache
def _known_revisions(folder: str) -> tuple[str, ...]:
    """Oldest first. Listing them loads every migration."""
    return tuple(script.revision for script in ScriptDirectory(folder).walk_revisions())[::-1]


def read_schema(connection: sa.Connection) -> Schema:
    """Raises `StorageError` for a database that this release must leave alone."""
    known = [*_known_revisions(_SCRIPTS)]
    found = MigrationContext.configure(connection).get_current_revision()
    if found is None:
        if set(sa.inspect(connection).get_table_names()) & set(metadata.tables):
            raise StorageError("The database holds another program's tables. Give the bot its own.")
        return Schema(None, known)
    if found not in known:
        raise StorageError(
            f"The database is from a newer release (schema {found}). It was left untouched: "
            "upgrade the bot, or restore a backup."
        )
    return Schema(found, known[known.index(found) + 1 :])


def migrate(connection: sa.Connection) -> None:
    """Apply what is missing. The caller's transaction makes it all or nothing."""
    if connection.dialect.name == "postgresql":
        # Processes that start together take turns, and the later ones find nothing to do.
        connection.exec_driver_sql("SET LOCAL lock_timeout = 0")
        connection.execute(sa.select(sa.func.pg_advisory_xact_lock(LOCK)))
    schema = read_schema(connection)
    if schema.is_current:
        return
    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", _SCRIPTS.replace("%", "%%"))
    if schema.found is None:
        command.upgrade(config, "head")
        return
    started = time.monotonic()
    log.info("Upgrading the database. If this is cut short, the next start does it all again.")
    for step, revision in enumerate(schema.missing, 1):
        log.info("Upgrading: step %d of %d.", step, len(schema.missing))
        command.upgrade(config, revision)
    log.info("The upgrade's steps took %.0f s.", time.monotonic() - started)


def in_batches(
    connection: sa.Connection,
    query: sa.Select[*tuple[Any, ...]],
    key: sa.ColumnElement[Any],
    what: str,
    size: int = 1000,
) -> Iterator[Sequence[sa.Row[*tuple[Any, ...]]]]:
    """The rows of `query`, for a migration that must visit each, with its progress logged.

    `key` is a unique column that the query selects, and `what` names the rows in the plural.
    """
    total = connection.scalar(sa.select(sa.func.count()).select_from(query.subquery()))
    first = query.order_by(key).limit(size)
    done, reported_at, next_batch = 0, -float("inf"), first
    while rows := connection.execute(next_batch).all():
        yield rows
        done += len(rows)
        if done == total or time.monotonic() - reported_at >= _SECONDS_BETWEEN_REPORTS:
            log.info("Upgrading: %s of %s %s.", f"{done:,}", f"{total:,}", what)
            reported_at = time.monotonic()
        next_batch = first.where(key > getattr(rows[-1], str(key.key)))
