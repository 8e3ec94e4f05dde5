"""Record the cards that each game's player has seen, and add the new preferences."""

from collections.abc import Mapping
from typing import Any

import sqlalchemy as sa
from alembic import op

from bot.storage.migrate import in_batches
from engine import KlondikeError, Rules
from engine.game import Game
from engine.knowledge import shown_by
from engine.positions import read_piles

revision = "2"
down_revision = "1"

_UNKNOWN_CARDS = 1
"""A bit that is no card's. It makes a game retried without showing anything."""
_READ = ("id", "draw", "passes", "position", "undone", "undos")
_games = sa.table("games", *map(sa.column, (*_READ, "recalled")))


def upgrade() -> None:
    for name in ("auto_turn", "seen_stock", "hints_look"):
        op.add_column(
            "players", sa.Column(name, sa.Boolean(), nullable=False, server_default=sa.true())
        )
    op.add_column("players", sa.Column("language", sa.Text()))
    op.add_column(
        "players", sa.Column("tips_due", sa.Integer(), nullable=False, server_default="0")
    )
    op.add_column(
        "games", sa.Column("recalled", sa.BigInteger(), nullable=False, server_default="0")
    )

    connection = op.get_bind()
    with_undos = sa.select(*(_games.c[name] for name in _READ)).where(_games.c.undos > 0)
    save = (
        _games.update()
        .where(_games.c.id == sa.bindparam("game", type_=sa.BigInteger))
        .values(recalled=sa.bindparam("cards", type_=sa.BigInteger))
    )
    for rows in in_batches(connection, with_undos, _games.c.id, "games with undos"):
        connection.execute(save, [{"game": r.id, "cards": _recalled(r._asdict())} for r in rows])


def _recalled(row: Mapping[str, Any]) -> int:
    """The cards shown by the moves that can still be redone.

    An undo that was redone or played over has left no trace, and may have taken back any card.
    """
    try:
        untraced = _UNKNOWN_CARDS if row["undos"] > row["undone"].count("|") else 0
        if not row["undone"]:
            return untraced
        board = read_piles(row["position"], Rules(row["draw"], row["passes"]))
        game = Game(board, undone=row["undone"])
        while game.undone:
            game = game.redo()
    except (KlondikeError, ValueError, TypeError, AttributeError):
        return _UNKNOWN_CARDS  # A damaged game is reported when its player opens it.
    return untraced | shown_by(game.board) & ~shown_by(board)
