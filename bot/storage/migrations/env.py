"""Alembic runs this file. The connection, and its transaction, come from `migrate`."""

from alembic import context

context.configure(connection=context.config.attributes["connection"], render_as_batch=True)
context.run_migrations()
