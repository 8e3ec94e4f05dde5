"""What the first release stored and sent must work for ever. Never regenerate its files."""

import json
import re
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from bot.chat.client import Client
from bot.chat.request import Request
from bot.chat.social import leaderboard
from bot.domain import actions
from bot.domain.records import Visitor
from bot.services.account import stats, visitors
from bot.services.game import play
from bot.storage import games
from engine.moves import DRAW
from tests.bot.chat.guest import Guest
from tests.bot.world import WIN, current, do, open_app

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


ANSWERS = {
    r"board:.*:(draw|skip)": "Moves 15 .*Drew 10♦",
    r"board:.*:hint(:yes)?": "Hint: .*wins?",
    r"board:.*:more": "count as help",
    r"board:.*:move:QH-4": "Moves 15 .*Q♥ → K♠",
    r"board:.*:move": "Moves 90 .*9♦ → 10♣",
    r"board:.*:show": "Moves 89 .*Your move",
    r"board:.*:undo": "Moves 12 .*Undone",
    r"board:.*:redo": "Moves 15 .*Redone",
    r"board:.*:restart": "Moves 0 .*Back to the deal",
    r"board:.*:resign": r"Resign this game\?",
    r"board:.*:resign:yes": "Game over",
    r"board:.*:check": "It wins from here",
    r"board:.*:rewind": "you can still win",
    r"board:.*:switch": "Challenge .*Moves 30",
    r"(board|ended):.*:new": "dealing over it counts as a loss",
    r"board:.*:settings|set:.*": r"\*\*Settings",
    r"board:.*:help|help:playing": r"\*\*Playing",
    r"board:.*:pile:7": "Now tap where it goes",
    r"board:.*:finish": "Moves 104 .*You won",
    r"ended:.*:share": "Daily Klondike .*100 moves",
    r"ended:.*:leaderboard": "Your dailies.*Mon 7 Dec.*Sun 6 Dec",
    r"ended:.*:review": "Deal 1.*Review.*could be won.* move 14",
    r"ended:.*:replay": "two's game.*3 of 52 home",
    r"ended:.*:replay:solved": "How this deal can be won",
    r"ended:.*:challenge": "two.* challenges you",
    r"ended:.*:try:13": "Practice .*Moves 13 ",
    r"daily": "Daily Mon 7 Dec .*You won",
    r"daily:2026-12-06": "Daily Sun 6 Dec 2026 · Practice",
    r"leaderboard:.*:tab:day:.*": "Mon 7 Dec .*🥇 ..one.*4,190 points.*🥈",
    r"leaderboard:.*:day:day:.*": "Sun 6 Dec .*🥇 ..one.*4,210 points.*🥈",
    r"leaderboard:.*:week:.*": "week of Mon 7 Dec.*1 clean win.*1 helped win",
    r"leaderboard:.*:month:.*": "December 2026.*2 clean wins.*2 helped wins",
    r"leaderboard:.*:all:.*": "all time.*2 clean wins.*2 helped wins",
    r"leaderboard:.*:streak:.*": "in a row.*2 days.*2 days",
    r"leaderboard:.*:time:.*": "Best time.*3:20",
    r"leaderboard:.*:score:.*": "Best score.*4,190",
    r"leaderboard:.*:bankroll:.*": "Vegas bankroll",
    r"history:1": "Your dailies",
    r"play": "Moves 89 .*Back to your game",
    r"resume:.*": "Moves 14 .*Back to your game",
    r"deal:.*": "Standard, draw 3\n.*Moves 0 .*New deal",
    r"achievements:.*": "Achievements of one.*🏅 ..First win",
    r"challenge:.*": "your own challenge",
    r"challenge-table:.*": "one.* challenges you.*104 moves",
    r"help:rules": r"\*\*Rules",
    r"help:scoring": r"\*\*Standard scoring",
    r"help:typing": r"\*\*Typing",
    r"help:strategy": r"\*\*Strategy",
    r"help:daily": r"\*\*The daily",
    r"privacy|hide:0": r"\*\*Your data",
    r"export": "Everything stored about you",
    r"erase": "cannot be undone",
    r"erase:yes": "has been deleted",
}
"""What each kind of button must answer, on the database as the first release left it."""


def guest(app, who):
    player = Guest(app)
    player.visitor = who
    return player


async def test_every_kind_of_button_that_was_sent_does_what_it_did(old, tmp_path, clock):
    await old.close()
    by_id = {who.id: who for who in (ONE, TWO, THREE)}
    for number, press in enumerate(RELEASE["presses"]):
        copy = shutil.copy(tmp_path / "release-1.db", tmp_path / f"{number}.db")
        app = await open_app(f"sqlite:///{copy}", clock, seed=9)
        player, parts = guest(app, by_id[press["player"]]), press["id"].split(":")
        if parts[0] == "board":  # Aimed at a game in play, or it would only be shown as stale.
            _, game = await visitors.find_with_game(app, player.visitor, int(parts[1]))
            game = await player.record() if game.outcome else game
            parts[1:3] = str(game.id), str(game.revision)
        await player.follow(":".join(parts), *press["values"])
        (wanted,) = [text for kind, text in ANSWERS.items() if re.fullmatch(kind, press["id"])]
        assert re.search(wanted, player.text, re.DOTALL), (press, player.text)
        if parts[0] == "set":
            stored = getattr(await visitors.find(app, player.visitor), parts[1])
            assert stored == (press["values"][0] if press["values"] else parts[2] == "1")
        await app.close()


async def test_a_whole_game_is_won_on_the_first_releases_buttons_with_no_move_added(old):
    player = guest(old, THREE)
    await player.follow("set:autoplay:0")
    await player.new(1)
    for move in WIN:
        game = await player.record()
        verb = "draw" if move == DRAW else f"move:{move}"
        await player.follow(f"board:{game.id}:{game.revision}:{verb}")
    assert "You won" in player.text
    assert (await player.record()).game.line() == WIN


async def test_every_command_option_and_choice_is_still_offered(old):
    check_commands(Client(old).tree, RELEASE["commands"])


def check_commands(tree, released):
    offered = {
        f"{group['name']} {command['name']}": {o["name"]: o for o in command.get("options", ())}
        for group in (each.to_dict(tree) for each in tree.get_commands())
        for command in group["options"]
    }
    for name, options in released.items():
        assert all(new["name"] in options for new in offered[name].values() if new["required"])
        for option, (kind, choices) in options.items():
            assert offered[name][option]["type"] == kind
            assert set(choices) <= {c["value"] for c in offered[name][option].get("choices", ())}
