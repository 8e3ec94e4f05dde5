"""What the second release stored and sent must work for ever. Never regenerate its files."""

import json
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from bot.chat.client import Client
from bot.chat.routing import route_of
from bot.domain.records import Visitor
from bot.services import table_sessions, visitors
from bot.storage import games, schema
from engine.moves import format_line
from tests.bot.chat.guest import Guest
from tests.bot.test_released import check_commands
from tests.bot.world import open_app

DATA = Path(__file__).parents[1] / "data"
RELEASE = json.loads((DATA / "release-2.json").read_text(encoding="utf-8"))


async def opened(path, clock):
    clock.now = RELEASE["now"]
    return await open_app(f"sqlite:///{shutil.copy(DATA / 'release-2.db', path)}", clock)


@pytest.fixture
async def old(tmp_path, clock):
    app = await opened(tmp_path, clock)
    yield app
    await app.close()


async def outcome_of(app, press):
    """Whether a press was refused, and the moves of its game afterwards if it is on a board."""
    player, parts, game = Guest(app), press["id"].split(":"), None
    name = f"player{press['player']}"
    player.visitor = Visitor(press["player"], name, press["guild"], name)
    if parts[0] == "board":  # Aimed at its game as that now is, or it would be stale.
        _, game = await visitors.find_with_game(app, player.visitor, int(parts[1]))
        parts[2] = str(game.revision)
    await player.follow(":".join(parts), *press["values"])
    if game:
        _, game = await visitors.find_with_game(app, player.visitor, game.id)
    return {"refused": player.refused, "moves": game and format_line(game.game.line())}


async def test_no_row_is_lost_and_every_game_replays_to_its_position(old):
    uri = f"{(DATA / 'release-2.db').as_uri()}?immutable=1"
    with closing(sqlite3.connect(uri, uri=True)) as db:
        rows = {name: db.execute(f"SELECT * FROM {name}").fetchall() for name in RELEASE["tables"]}
        stored = db.execute("SELECT id, outcome, recalled FROM games").fetchall()
    async with old.db.read() as connection:
        for name, before in rows.items():
            now = await connection.execute(schema.metadata.tables[name].select())
            assert len(now.all()) == len(before) > 0, name
        for game_id, outcome, recalled in stored:
            record = await games.get(connection, game_id)
            assert record.start.play_all(record.game.line()) == record.board
            assert (record.outcome, record.game.recalled) == (outcome, recalled)


async def test_a_table_session_goes_on(old):
    assert (await table_sessions.session_of(old, RELEASE["session"])).visitor.id == 1


async def test_every_kind_of_button_that_was_sent_does_what_it_did(tmp_path, clock):
    for number, press in enumerate(RELEASE["presses"]):
        assert route_of(":".join([press["id"], *press["values"]])), press
        if "outcome" in press:  # The others need an admin's interaction, or a long think.
            app = await opened(tmp_path / f"{number}.db", clock)
            assert await outcome_of(app, press) == press["outcome"], press
            await app.close()


async def test_every_command_option_and_choice_is_still_offered(old):
    check_commands(Client(old).tree, RELEASE["commands"])
