"""Rank dailies by tier and moves, and add servers' settings, reminders, shares and champions."""

from collections import defaultdict

import sqlalchemy as sa
from alembic import op

from bot.storage.migrate import in_batches

revision = "3"
down_revision = "2"

_games = sa.table(
    "games",
    *map(
        sa.column, ("player_id", "kind", "outcome", "helped", "recalled", "par", "seconds", "log")
    ),
    sa.column("day", sa.Date),
)
_standings = sa.table(
    "standings", *map(sa.column, ("player_id", "guild_id", "board", "first", "second", "third"))
)
_players = sa.table("players", sa.column("id", sa.BigInteger))
_servers = sa.table("servers", sa.column("problem"))
_notes = sa.table("notes", sa.column("key"), sa.column("value"))
_IS_DAILY = sa.text("kind = 'daily'")
_A_CLEAN_WIN, _A_RETRIED_WIN, _A_HELPED_WIN = 2**40, 2**20, 1


def upgrade() -> None:
    _add_columns()
    _add_tables()
    _store_problems_as_codes()
    _keep_the_order_of_days_begun()
    _recount_the_longer_leaderboards()


def _store_problems_as_codes() -> None:
    problem = _servers.c.problem
    code = sa.case(
        (problem.like("%was deleted%"), "channel_deleted"),
        (problem.like("%lacks permission%"), "forbidden"),
        else_="rejected",
    )
    op.execute(_servers.update().where(problem.is_not(None)).values(problem=code))


def _keep_the_order_of_days_begun() -> None:
    last = op.get_bind().scalar(sa.select(sa.func.max(_games.c.day)).where(_IS_DAILY))
    if last:
        op.execute(_notes.insert().values(key="last_day_ranked_by_score", value=str(last)))


def _recount_the_longer_leaderboards() -> None:
    """Every past win counts as it would today: by its tier, its moves over par and its time."""
    connection, big = op.get_bind(), sa.BigInteger
    log, standing = _games.c.log, _standings.c
    moves = sa.func.length(log) - sa.func.length(sa.func.replace(log, ":", ""))
    facts = (
        _games.c[name] for name in ("player_id", "day", "helped", "recalled", "par", "seconds")
    )
    wins = sa.select(*facts, moves).where(_IS_DAILY, _games.c.outcome == "won")
    is_longer = standing.board.like("week %") | standing.board.like("month %")
    copies = sa.select(standing.player_id, standing.guild_id, standing.board).where(
        is_longer | (standing.board == "all")
    )
    save = (
        _standings.update()
        .where(standing.player_id == sa.bindparam("player", type_=big))
        .where(standing.guild_id == sa.bindparam("guild", type_=big))
        .where(standing.board == sa.bindparam("name", type_=sa.Text))
        .values(first=sa.bindparam("wins", type_=big))
        .values(second=sa.bindparam("over_par", type_=big), third=sa.bindparam("time", type_=big))
    )
    for players in in_batches(connection, sa.select(_players), _players.c.id, "players"):
        span = (sa.literal(players[0].id, big), sa.literal(players[-1].id, big))
        sums: dict[tuple[int, str], dict[str, int]] = defaultdict(
            lambda: {"wins": 0, "over_par": 0, "time": 0}
        )
        won = connection.execute(wins.where(_games.c.player_id.between(*span)))
        for player, day, helped, recalled, par, seconds, length in map(list, won):
            worth = _A_HELPED_WIN if helped else _A_RETRIED_WIN if recalled else _A_CLEAN_WIN
            for name in (f"week {day:%G-%V}", f"month {day:%Y-%m}", "all"):
                sums[player, name]["wins"] -= worth
                sums[player, name]["over_par"] += length - (par or 0)
                sums[player, name]["time"] += int(seconds)
        listed = connection.execute(copies.where(standing.player_id.between(*span))).all()
        if rows := [
            {"player": player, "guild": guild, "name": name} | sums[player, name]
            for player, guild, name in listed
        ]:
            connection.execute(save, rows)


def _add_columns() -> None:
    for table, name in (("dailies", "coached"), ("games", "shown")):
        op.add_column(
            table, sa.Column(name, sa.Boolean(), nullable=False, server_default=sa.false())
        )
    op.add_column("challenges", sa.Column("invited_id", sa.BigInteger()))
    op.create_index("challenges_by_game", "challenges", ["game_id"])
    is_addressed = sa.text("invited_id IS NOT NULL")
    op.create_index(
        "challenges_by_invited",
        "challenges",
        ["invited_id"],
        sqlite_where=is_addressed,
        postgresql_where=is_addressed,
    )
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
