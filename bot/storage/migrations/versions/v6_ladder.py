"""Add levels for deals and for players, and what the coach has found in finished games."""

import sqlalchemy as sa
from alembic import op

revision = "6"
down_revision = "5"


def _flag(name: str) -> sa.Column[bool]:
    return sa.Column(name, sa.Boolean(), nullable=False, server_default=sa.false())


def _owner() -> sa.Column[int]:
    link = sa.ForeignKey("players.id", ondelete="CASCADE")
    return sa.Column("player_id", sa.BigInteger(), link, primary_key=True, nullable=False)


def upgrade() -> None:
    op.add_column("players", _flag("easy_deals"))
    for name in ("level", "points_before", "points_after"):
        op.add_column("games", sa.Column(name, sa.Integer()))
    op.add_column("games", _flag("first_fall"))
    op.add_column("dailies", sa.Column("level", sa.Integer()))
    op.create_table(
        "ladders",
        _owner(),
        sa.Column("draw", sa.Integer(), primary_key=True),
        sa.Column("points", sa.Integer(), nullable=False),
        sa.Column("owed", sa.Integer(), nullable=False),
        sa.Column("run", sa.Integer(), nullable=False),
    )
    op.create_table(
        "studies",
        _owner(),
        sa.Column("game_id", sa.BigInteger(), primary_key=True),
        sa.Column("accuracy", sa.Double()),
        sa.Column("slips", sa.Text(), nullable=False),
    )
