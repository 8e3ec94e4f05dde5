"""Add the table's setting by which one tap moves a card, and a race's departed racers."""

import sqlalchemy as sa
from alembic import op

revision = "8"
down_revision = "7"


def upgrade() -> None:
    op.add_column(
        "players", sa.Column("one_tap", sa.Boolean(), nullable=False, server_default=sa.false())
    )
    op.add_column("races", sa.Column("departed", sa.Text(), nullable=False, server_default="[]"))
