"""Add channels' own games, races, cards that are edited by a reply's token, and the hello."""

import sqlalchemy as sa
from alembic import op

revision = "7"
down_revision = "6"


def _part_of(name: str, parent: str) -> sa.Column[int]:
    link = sa.ForeignKey(f"{parent}.id", ondelete="CASCADE")
    return sa.Column(name, sa.BigInteger(), link, primary_key=True, nullable=False)


def upgrade() -> None:
    op.add_column("games", sa.Column("race_id", sa.BigInteger()))
    in_a_race = sa.text("race_id IS NOT NULL")
    op.create_index(
        "one_game_a_racer",
        "games",
        ["race_id", "player_id"],
        unique=True,
        sqlite_where=in_a_race,
        postgresql_where=in_a_race,
    )
    op.add_column(
        "servers", sa.Column("greeted", sa.Boolean(), nullable=False, server_default=sa.false())
    )
    op.add_column("live_cards", sa.Column("token", sa.Text()))
    op.add_column("live_cards", sa.Column("wakes_at", sa.Double()))
    op.add_column("live_cards", sa.Column("digest", sa.BigInteger()))
    op.create_table(
        "channels",
        _part_of("player_id", "players"),
        sa.Column("guild_id", sa.BigInteger()),
        sa.Column("run", sa.Integer(), nullable=False),
        sa.Column("hints_used", sa.Integer(), nullable=False),
        sa.Column("hinted_at", sa.Double(), nullable=False),
        sa.Column("message_id", sa.BigInteger()),
        sa.Column("used_at", sa.Double(), nullable=False),
    )
    op.create_table(
        "hands",
        _part_of("player_id", "players"),
        _part_of("game_id", "games"),
        sa.Column("taps", sa.Text(), nullable=False),
        sa.Column("pressed_at", sa.Double(), nullable=False),
        sa.Column("moved_at", sa.Double(), nullable=False),
        sa.Column("wish", sa.Text()),
        sa.Column("wished_at", sa.Double(), nullable=False),
    )
    op.create_index("hands_by_game", "hands", ["game_id"])
    op.create_table(
        "races",
        sa.Column("id", sa.BigInteger(), primary_key=True, autoincrement=False),
        sa.Column("guild_id", sa.BigInteger()),
        sa.Column("number", sa.BigInteger(), nullable=False),
        sa.Column("draw", sa.Integer(), nullable=False),
        sa.Column("level", sa.Integer(), nullable=False),
        sa.Column("language", sa.Text(), nullable=False),
        sa.Column("opened_at", sa.Double(), nullable=False),
        sa.Column("closes_at", sa.Double(), nullable=False),
        sa.Column("starts_at", sa.Double()),
        sa.Column("is_settled", sa.Boolean(), nullable=False),
        sa.Column("coach", sa.Text(), nullable=False),
        sa.Column("gathering_in", sa.BigInteger()),
    )
    op.create_index("one_gathering_a_channel", "races", ["gathering_in"], unique=True)
    op.create_table(
        "racers",
        _part_of("player_id", "players"),
        _part_of("race_id", "races"),
        sa.Column("joined_at", sa.Double(), nullable=False),
        sa.Column("locale", sa.Text(), nullable=False),
    )
    op.create_index("racers_by_race", "racers", ["race_id"])
