"""What the first release stored and sent must work for ever. Never regenerate its files."""

import json
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from bot.chat import presses
from bot.chat.client import Client
from bot.chat.request import Request
from bot.chat.social import leaderboard
from bot.domain import actions
from bot.domain.records import Visitor
from bot.services import play, stats, visitors
from bot.storage import games
from engine import KlondikeError
from tests.bot.world import current, do, open_app

DATA = Path(__file__).parents[1] / "data"
RELEASE = json.loads((DATA / "release-1.json").read_text(encoding="utf-8"))
ONE, TWO, THREE = (
    Visitor(number, f"player-{name}", RELEASE["guild"] if name != "three" else None, name)
    for number, name in zip(RELEASE["players"], ("one", "two", "three"), strict=True)
)


@pytest.fixture
async def old(tmp_path, clock):
    clock.set("2026-12-07 18:00")
    app = await open_app(f"sqlite:///{shutil.copy(DATA / 'release-1.db', tmp_path)}", clock, seed=9)
    yield app
    await app.close()


async def test_every_stored_game_opens_and_replays_to_its_position(old):
    with closing(
        sqlite3.connect(f"{(DATA / 'release-1.db').as_uri()}?immutable=1", uri=True)
    ) as db:
        stored = db.execute("SELECT id, outcome FROM games").fetchall()
    assert len(stored) == 11
    for game_id, outcome in stored:
        async with old.db.read() as connection:
            record = await games.get(connection, game_id)
        assert record.start.play_all(record.game.line()) == record.board
        assert record.game.restart().board == record.start
        assert record.outcome == outcome


async def test_settings_stats_and_boards_are_as_they_were_left(old):
    two = await visitors.enrol(old, TWO)
    assert (two.theme, two.four_colour, two.left_handed) == ("midnight", True, True)
    assert (two.pile_buttons, two.autoplay) == (True, False)
    assert (await visitors.enrol(old, THREE)).hidden
    figures = await stats.read(old, ONE.id, ONE.id)
    assert [(t.scoring, t.draw, t.won, t.bankroll) for t in figures.totals] == [
        ("standard", 1, 1, 0),
        ("standard", 3, 1, 0),
        ("vegas", 1, 1, 208),
    ]
    assert (figures.streaks.won.length, figures.recent) == (2, [True] * 3)
    assert {"first_win", "vegas_profit", "par"} <= figures.achievements
    board = await leaderboard.command(Request(old, ONE), None, "yesterday", None, None)
    assert board.text.index("🥇 **one**") < board.text.index("🥈 two") < board.text.index("Helped")


async def test_games_left_in_play_go_on(old):
    record = await current(old, ONE)
    assert (await do(old, ONE, actions.Redo())).game.moves > record.game.moves
    assert (await do(old, TWO, actions.Complete())).won
    assert (await play.finished_game(old, TWO, None))[1].number == 1


async def test_every_kind_of_button_that_was_sent_is_still_understood(old):
    by_id = {visitor.id: visitor for visitor in (ONE, TWO, THREE)}
    # Deleting goes last, so that the others still have something to act on.
    for press in sorted(RELEASE["presses"], key=lambda press: press["id"] == "erase:yes"):
        visitor, parts = by_id[press["player"]], press["id"].split(":")
        if parts[0] == "board":  # Brought up to date, or it would only be shown as stale.
            parts[2] = str((await visitors.find_with_game(old, visitor, int(parts[1])))[1].revision)
        try:
            text = (
                await presses.follow(Request(old, visitor), ":".join(parts), *press["values"])
            ).text
        except KlondikeError as refusal:
            text = str(refusal)
        assert text
        assert "does not know" not in text


async def test_every_command_option_and_choice_is_still_offered(old):
    tree = Client(old).tree
    offered = {
        f"{group['name']} {command['name']}": {o["name"]: o for o in command.get("options", ())}
        for group in (each.to_dict(tree) for each in tree.get_commands())
        for command in group["options"]
    }
    for name, options in RELEASE["commands"].items():
        assert all(new["name"] in options for new in offered[name].values() if new["required"])
        for option, (kind, choices) in options.items():
            assert offered[name][option]["type"] == kind
            assert set(choices) <= {c["value"] for c in offered[name][option].get("choices", ())}
