"""Rank dailies by tier and moves, and add servers' settings, reminders, shares and champions."""

import sqlalchemy as sa
from alembic import op

revision = "3"
down_revision = "2"


def upgrade() -> None:
    _add_columns()
    _add_tables()


def _add_columns() -> None:
    for table, name in (("dailies", "coached"), ("games", "shown")):
        op.add_column(
            table, sa.Column(name, sa.Boolean(), nullable=False, server_default=sa.false())
        )
    op.add_column("challenges", sa.Column("invited_id", sa.BigInteger()))
    op.create_index("challenges_by_game", "challenges", ["game_id"])
    for column in (
        sa.Column("hour", sa.Integer(), nullable=False, server_default="1"),
        sa.Column("time_zone", sa.Text(), nullable=False, server_default="UTC"),
        sa.Column("claimed_at", sa.Double()),
        sa.Column("public_games", sa.Text(), nullable=False, server_default="anywhere"),
        sa.Column("public_channels", sa.Text(), nullable=False, server_default=""),
        sa.Column("role_id", sa.BigInteger()),
        sa.Column("role_problem", sa.Text()),
        sa.Column("crowned_week", sa.Date()),
        sa.Column("language", sa.Text()),
        sa.Column("locale", sa.Text()),
    ):
        op.add_column("servers", column)


def _add_tables() -> None:
    op.create_table(
        "reminders",
        sa.Column("player_id", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.Column("hour", sa.Integer()),
        sa.Column("time_zone", sa.Text(), nullable=False),
        sa.Column("locale", sa.Text()),
        sa.Column("channel_id", sa.BigInteger()),
        sa.Column("reminded_day", sa.Date()),
        sa.Column("unheeded", sa.Integer(), nullable=False),
        sa.Column("stopped", sa.Text()),
        sa.Column("claimed_at", sa.Double()),
        sa.ForeignKeyConstraint(["player_id"], ["players.id"], ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("player_id"),
    )
    op.create_table(
        "shares",
        sa.Column("player_id", sa.BigInteger(), nullable=False),
        sa.Column("day", sa.Date(), nullable=False),
        sa.Column("guild_id", sa.BigInteger(), nullable=False),
        sa.ForeignKeyConstraint(["player_id"], ["players.id"], ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("player_id", "day", "guild_id"),
    )
    op.create_table(
        "champions",
        sa.Column("guild_id", sa.BigInteger(), nullable=False),
        sa.Column("player_id", sa.BigInteger(), nullable=False),
        sa.Column("role_id", sa.BigInteger(), nullable=False),
        sa.Column("reigning", sa.Boolean(), nullable=False),
        sa.Column("applied", sa.Boolean(), nullable=False),
        sa.Column("claimed_at", sa.Double()),
        sa.PrimaryKeyConstraint("guild_id", "player_id", "role_id"),
    )
