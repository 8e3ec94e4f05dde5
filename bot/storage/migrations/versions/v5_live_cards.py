"""Keep a server's data for a while after the bot has left it."""

import sqlalchemy as sa
from alembic import op

revision = "5"
down_revision = "4"


def upgrade() -> None:
    op.add_column("servers", sa.Column("left_at", sa.Double()))
