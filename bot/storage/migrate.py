"""Bringing a database up to this release's schema."""

from pathlib import Path

import sqlalchemy as sa
from alembic import command
from alembic.config import Config
from alembic.runtime.migration import MigrationContext
from alembic.script import ScriptDirectory

from bot.domain.errors import StorageError
from bot.storage.schema import metadata

LOCK = 0x4B4C4F4E  # "KLON"


def migrate(connection: sa.Connection) -> None:
    """Apply what is missing. The caller's transaction makes it all or nothing."""
    if connection.dialect.name == "postgresql":
        # Processes that start together take turns, and the later ones find nothing to do.
        connection.exec_driver_sql("SET LOCAL lock_timeout = 0")
        connection.execute(sa.select(sa.func.pg_advisory_xact_lock(LOCK)))
    config = Config(attributes={"connection": connection})
    location = str(Path(__file__).with_name("migrations"))
    config.set_main_option("script_location", location.replace("%", "%%"))
    found = MigrationContext.configure(connection).get_current_revision()
    known = {script.revision for script in ScriptDirectory.from_config(config).walk_revisions()}
    if found is None and set(sa.inspect(connection).get_table_names()) & set(metadata.tables):
        raise StorageError("The database holds another program's tables. Give the bot its own.")
    if found is not None and found not in known:
        raise StorageError(
            f"The database is from a newer release (schema {found}). It was left untouched: "
            "upgrade the bot, or restore a backup."
        )
    command.upgrade(config, "head")
