"""Add live cards, rank challenges among the standings, and record what is known of a deal."""

import re
from typing import Any

import sqlalchemy as sa
from alembic import op

from bot.storage.migrate import in_batches

revision = "5"
down_revision = "4"

_RANKS = "A23456789TJQK"
_NOT_WON, _PLAYED_LATE, _NEVER = 2, 3, 2**62


def _table(name: str, columns: str) -> sa.TableClause:
    return sa.table(name, *map(sa.column, columns.split()))


_games = _table(
    "games",
    "id player_id kind challenge_id secret_until acted_at seconds helped recalled outcome "
    "position log",
)
_challenges = _table("challenges", "id game_id closes_at guild_id channel_id message_id")
_players = _table("players", "id hidden")
_members = _table("members", "player_id guild_id removed")
_standings = _table(
    "standings", "player_id guild_id board first second third reached_at seconds expires_at"
)


def upgrade() -> None:
    op.add_column("servers", sa.Column("left_at", sa.Double()))
    op.add_column(
        "games", sa.Column("revealed", sa.Boolean(), nullable=False, server_default=sa.false())
    )
    op.create_index("games_by_deal", "games", ["number"])
    op.add_column(
        "challenges", sa.Column("posted_at", sa.Double(), nullable=False, server_default="0")
    )
    connection = op.get_bind()
    _add_live_cards(connection)
    _keep_challengers_deals_secret(connection)
    _rank_challenges(connection)
    _copy_to_servers(connection)


def _add_live_cards(connection: sa.Connection) -> None:
    live_cards = op.create_table(
        "live_cards",
        sa.Column("message_id", sa.BigInteger(), primary_key=True, autoincrement=False),
        sa.Column("channel_id", sa.BigInteger(), nullable=False),
        sa.Column("kind", sa.Text(), nullable=False),
        sa.Column("subject_id", sa.BigInteger(), nullable=False),
        sa.Column("topic_id", sa.BigInteger(), nullable=False),
        sa.Column("ends_at", sa.Double(), nullable=False),
        sa.Column("changes", sa.BigInteger(), nullable=False),
        sa.Column("changes_shown", sa.BigInteger(), nullable=False),
        sa.Column("not_before", sa.Double(), nullable=False),
    )
    op.create_index("live_cards_by_topic", "live_cards", ["kind", "topic_id"])
    # The last recorded action stands for the present, so that long-closed cards are left alone.
    now = connection.scalar(sa.select(sa.func.max(_games.c.acted_at))) or 0
    placed = _challenges.select().where(
        _challenges.c.message_id.is_not(None), _challenges.c.closes_at > float(now)
    )
    cards = {
        card.message_id: {
            "message_id": card.message_id,
            "channel_id": card.channel_id,
            "kind": "challenge",
            "subject_id": card.id,
            "topic_id": card.game_id,
            "ends_at": card.closes_at,
            "changes": 0,
            "changes_shown": 0,
            "not_before": 0,
        }
        for card in connection.execute(placed)
    }
    op.bulk_insert(live_cards, list(cards.values()))


def _keep_challengers_deals_secret(connection: sa.Connection) -> None:
    of_this_game = _challenges.c.game_id == _games.c.id
    closes_at = sa.select(sa.func.max(_challenges.c.closes_at)).where(of_this_game)
    challengers = _games.update().where(
        _games.c.id.in_(sa.select(_challenges.c.game_id)), _games.c.kind.in_(["casual", "numbered"])
    )
    connection.execute(challengers.values(secret_until=closes_at.scalar_subquery()))


def _rank_challenges(connection: sa.Connection) -> None:
    card, game = _challenges.c, _games.c
    challenged = _games.select().where(game.id.in_(sa.select(card.game_id)))
    for batch in in_batches(connection, challenged, game.id, "challenges", size=100):
        ids = [first.id for first in batch]
        entries = sa.select(_games, card.game_id, card.guild_id).where(card.game_id.in_(ids))
        firsts = connection.execute(entries.where(game.id == card.game_id)).all()
        attempts = connection.execute(entries.where(game.challenge_id == card.id)).all()
        best: dict[tuple[int, str], dict[str, int]] = {}
        for row in (*firsts, *attempts):
            name = f"challenge {row.game_id}"
            for board in [name] if row.guild_id else [name, f"{name} outside"]:
                best.setdefault((row.player_id, board), _keys(row))
        own = [
            {"player_id": player, "guild_id": 0, "board": board, **keys}
            for (player, board), keys in best.items()
        ]
        connection.execute(_standings.insert(), own)


def _copy_to_servers(connection: sa.Connection) -> None:
    row = _standings.c
    columns = [_members.c.guild_id if each is row.guild_id else each for each in row]
    copies = sa.select(*columns).where(
        row.guild_id == 0,
        row.board.like("challenge %"),
        _members.c.player_id == row.player_id,
        _players.c.id == row.player_id,
        ~_members.c.removed,
        ~_players.c.hidden,
    )
    connection.execute(_standings.insert().from_select(list(row), copies))


def _keys(game: Any) -> dict[str, int]:
    """A win by tier, moves and time; any other game by cards home."""
    # Version 1.x let an attempt be played on after the close.
    is_late = game.id != game.game_id and game.acted_at > game.secret_until
    if game.outcome == "won" and not is_late:
        tier = 1 if game.helped else 0 if game.recalled else -1
        first, second, third = tier, game.log.count(":"), int(game.seconds)
    else:
        tops = re.findall(r"(\w)[CDHS]", "".join(re.findall(r"home:([^|]*)", game.position)))
        home = sum(_RANKS.find(rank) + 1 for rank in tops)
        first, second, third = _PLAYED_LATE if is_late else _NOT_WON, -home, 0
    keys = {"first": first, "second": second, "third": third}
    return keys | {"reached_at": round(game.acted_at * 1000), "seconds": 0, "expires_at": _NEVER}
