"""Add the links and sessions of the browser table."""

import sqlalchemy as sa
from alembic import op

revision = "4"
down_revision = "3"


def upgrade() -> None:
    op.create_table(
        "table_sessions",
        sa.Column(
            "player_id",
            sa.BigInteger(),
            sa.ForeignKey("players.id", ondelete="CASCADE"),
            primary_key=True,
            autoincrement=False,
        ),
        sa.Column("digest", sa.Text(), nullable=False),
        sa.Column("opened", sa.Boolean(), nullable=False),
        sa.Column("expires_at", sa.Double(), nullable=False),
        sa.Column("guild_id", sa.BigInteger()),
        sa.Column("locale", sa.Text(), nullable=False),
    )
    op.create_index("table_sessions_by_digest", "table_sessions", ["digest"], unique=True)
