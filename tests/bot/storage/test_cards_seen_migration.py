"""Games stored by the first release learn, from their logs, which cards their players saw."""

import shutil
import sqlite3
from contextlib import closing
from dataclasses import replace
from pathlib import Path

import pytest

from bot.domain.records import Kind, Tier
from bot.services.account import visitors
from bot.services.game import dealing
from bot.storage import games
from engine import Rules
from engine.moves import DRAW
from tests.bot.world import open_app, visitor

RELEASED = Path(__file__).parents[2] / "data" / "release-1.db"
ROUND = [DRAW] * 25


@pytest.mark.parametrize(
    ("play", "tier", "stock_known"),
    [
        (lambda game: game.play([DRAW]), Tier.CLEAN, 0),
        (lambda game: game.play([DRAW]).play([DRAW]).undo().undo(), Tier.RETRIED, 2),
        (lambda game: game.play(ROUND).restart(), Tier.RETRIED, 24),
        (lambda game: game.play(ROUND).play([DRAW]).undo(), Tier.CLEAN, 24),
        (lambda game: game.play([DRAW] * 3).undo().play([DRAW]), Tier.RETRIED, 0),
    ],
    ids=["no undo", "two undos", "a restart", "an undo that hid nothing", "an undo played over"],
)
async def test_a_stored_game_is_clean_only_if_its_log_shows_it(
    app, tmp_path, clock, play, tier, stock_known
):
    path = shutil.copy(RELEASED, tmp_path / "old.db")
    with closing(sqlite3.connect(path)) as db, db:
        (owner,) = db.execute("SELECT id FROM players").fetchone()
        columns = [name for _, name, *_ in db.execute("PRAGMA table_info(games)")]
        record = dealing.fresh(app, owner, Kind.PRACTICE, 1, Rules())
        row = games.to_row(replace(record, game=play(record.game)))
        places = ", ".join("?" * len(columns))
        db.execute(f"INSERT INTO games VALUES ({places})", [row[name] for name in columns])

    upgraded = await open_app(f"sqlite:///{path}", clock)
    player, stored = await visitors.find_with_game(upgraded, visitor(owner), record.id)
    await upgraded.close()
    assert stored.tier is tier
    assert sum(card is not None for card in stored.game.knowledge().stock) == stock_known
    assert (player.auto_turn, player.seen_stock, player.tips_due) == (True, True, 0)
