"""What the second release stored and sent must work for ever. Never regenerate its files."""

import json
import re
import shutil
import sqlite3
from contextlib import closing
from dataclasses import astuple, replace
from itertools import groupby
from pathlib import Path
from types import SimpleNamespace

import discord
import pytest

from bot.chat.client import Client
from bot.chat.screen import Menu
from bot.domain import actions
from bot.domain.server import PublicGames
from bot.services.account import stats, table_sessions, visitors
from bot.services.game import play
from bot.services.help import studies
from bot.services.social import challenge_places, servers
from bot.storage import challenges, games, schema
from engine import Rules
from engine.moves import format_line
from renderer.looks import Theme
from tests.bot.chat.guest import Guest
from tests.bot.test_released import check_commands
from tests.bot.world import WIN, deal, make, open_app
from tests.process.payloads import APPLICATION
from tests.process.people import GUILD

DATA = Path(__file__).parents[1] / "data"
RELEASE = json.loads((DATA / "release-2.json").read_text(encoding="utf-8"))


@pytest.fixture
async def old(tmp_path, clock):
    clock.now = RELEASE["now"]
    app = await open_app(f"sqlite:///{shutil.copy(DATA / 'release-2.db', tmp_path)}", clock)
    app.table_url = "https://table.example/"
    yield app
    await app.close()


async def test_no_row_is_lost_and_every_game_replays_to_its_position(old):
    uri = f"{(DATA / 'release-2.db').as_uri()}?immutable=1"
    with closing(sqlite3.connect(uri, uri=True)) as db:
        rows = {name: db.execute(f"SELECT * FROM {name}").fetchall() for name in RELEASE["tables"]}
        stored = db.execute("SELECT id, outcome, recalled FROM games").fetchall()
    async with old.db.read() as connection:
        for name, before in rows.items():
            now = await connection.execute(schema.metadata.tables[name].select())
            kept = [row for row in now if not getattr(row, "board", "").startswith("challenge")]
            assert len(kept) == len(before) > 0, name
        for game_id, outcome, recalled in stored:
            record = await games.get(connection, game_id)
            assert record.start.play_all(record.game.line()) == record.board
            assert (record.outcome, record.game.recalled) == (outcome, recalled)


async def test_the_upgrade_ranks_each_challenges_games_as_playing_them_does(old):
    standings = schema.standings
    rows = standings.select().where(standings.c.board.like("challenge %"))
    async with old.db.transaction() as connection:
        upgraded = set(await connection.execute(rows))
        await connection.execute(standings.delete())
        for row in await connection.execute(schema.challenges.select()):
            card = await challenges.get(connection, row.id)
            await challenge_places.post(connection, card, await games.get(connection, card.game_id))
        for game_id in await connection.scalars(schema.games.select()):
            await challenge_places.post_attempt(connection, await games.get(connection, game_id))
        assert set(await connection.execute(rows)) == upgraded != set()


async def test_stats_stay_whole_and_everyone_starts_on_the_ladder_at_level_1(old):
    uri = f"{(DATA / 'release-2.db').as_uri()}?immutable=1"
    with closing(sqlite3.connect(uri, uri=True)) as db:
        before = db.execute("SELECT * FROM totals ORDER BY player_id, scoring, draw").fetchall()
    for player_id, rows in groupby(before, key=lambda row: row[0]):
        found = await stats.read(old, player_id, player_id)
        assert [astuple(each) for each in found.totals] == [row[1:] for row in rows]
        assert not found.levels
        studied = await studies.complete(old, await studies.read(old, player_id), player_id)
        assert not studied.unstudied
    who = Guest(old, before[0][0]).visitor
    assert (await deal(old, who)).ladder_points == 0


async def test_a_table_session_goes_on(old):
    assert (await table_sessions.session_of(old, RELEASE["session"])).visitor.id == 1


ANSWERS = {
    r"board:.*:draw": "Moves 1 .*Drew 2♦",
    r"board:.*:next": "Moves 3 .*Drew 3 times, to 3♣",
    r"board:.*:hint": "Helped.*Hint: A♠ → home",
    r"board:.*:more": r"count as help.*\[Resign\]",
    r"board:.*:tap:9D-2": "Moves 5 .*9♦ → 10♣",
    r"board:.*:tap": "Moves 147 .*5♦ → 6♣",
    r"board:.*:piles:7": "Now tap where it goes",
    r"board:.*:show": "Moves 0 .*Your move",
    r"board:.*:undo": "nothing to undo",
    r"board:.*:redo": "Moves 3 .*Redone",
    r"board:.*:restart": "Moves 0 .*Back to the deal",
    r"board:.*:resign": r"Resign this game\?",
    r"board:.*:check": "Yes, you can still win",
    r"board:.*:rewind": "No need to rewind",
    r"board:.*:switch": "Practice .*Moves 31 ",
    r"(board|ended):.*:new": r"dealing over it counts as a loss.*\[Give it up and deal\]",
    r"board:.*:rules|rules:open:.*": "Rules for your next deal",
    r"board:.*:settings|set:(?!language).*": r"\*\*Settings",
    r"board:.*:help": r"^\*\*Playing",
    r"board:.*:table": r"Drag the cards.*https://table\.example/#[\w-]+",
    r"ended:.*:share": "Daily Klondike · Fri 11 Dec.*220 moves",
    r"ended:.*:leaderboard|leaderboard:.*:day:.*": "Fri 11 Dec.*🥇 ..player2.*220 moves.*player1",
    r"ended:.*:review": "Deal 1544892601009525.*Review.*could still have won",
    r"ended:.*:moment:95": r"Review: \d of \d.*Better was|Review.*with no mistake",
    r"ended:.*:overview:146": r"Review.*You won in ..220 moves",
    r"ended:.*:try:146": "Fri 11 Dec 2026 · Practice .*Moves 146 .*Play on from here",
    r"ended:.*:replay": "player1's game.*1 of 52 home.*ReplayFilm",
    r"ended:.*:show:2": "That replay has been shown already",
    r"ended:.*:challenge": "player1.. challenges you.*1 of 52 home",
    r"challenge:.*": "your own challenge",
    r"challenge-table:.*": "player2.. challenges you.*Closes <t:1797649201:R>",
    r"challenge-with:.*": "player2.. challenges you.*Closes <t:1797584400:R>",
    r"play": "Moves 4 .*Back to your game",
    r"daily": "Daily Sat 12 Dec .*One attempt",
    r"compare:2026-12-10": "Thu 10 Dec.*You.*0 of 52 home.*The coach.*Par 145",
    r"watch:2026-12-10:par": "The coach's game.*Thu 10 Dec.*145 moves.*ReplayFilm",
    r"leaderboard:.*:time:.*": "Best time · Draw 1, unlimited passes.*🥇 player1.*197 moves",
    r"achievements:2": "Achievements of player2.*🏅 ..Quick hands",
    r"help:daily": r"^\*\*The daily",
    r"set:language": r"\*\*Configuración",
    r"reminder": "Daily reminder.*On, at 23:00 in Asia/Tokyo",
    r"reminder-hour": "Daily reminder.*On, at 05:00 in Asia/Tokyo",
    r"reminder-ask-zone": "Form: Time zone reminder-zone",
    r"reminder-zone": r"Daily reminder.*\[Time zone: Europe/Berlin\]",
    r"reminder-stop": r"Daily reminder..\nOff",
    r"privacy": r"Your data.*\[Hide me from others\]",
    r"hide:1": r"Your data.*\[Show me to others\]",
    r"export": r"Everything stored about you.*\.json",
    r"erase": r"cannot be undone.*\[Yes, delete everything\]",
    r"erase:1": "has been deleted",
    r"admin:post": r"at 20:00, Asia/Tokyo time.*\[Choose an hour\]",
    r"admin:games": r"\[Where are games public\?\]",
    r"admin:champion": r"\[Choose a role\]",
    r"admin:language": r"\[Language\].*\[Language\]",  # The tab, and its menu.
    r"admin-channel": "In <#5> at 20:00",
    r"admin-hour": "at 08:00, Asia/Tokyo time",
    r"admin-ask-zone": "Form: Time zone admin-zone",
    r"admin-zone": "at 20:00, Europe/Berlin time",
    r"admin-public": "Anywhere, unless",
    r"admin-public-in": "In <#5>, threads included",
    r"admin-role": "<@&5> goes to last week's leader",
    r"admin-language": "others are in: Español",
    # The games that these name have since ended or gone. Tests below aim them at others.
    r"board:.*:(hint|resign):1": "out of date, so nothing moved",
    r"board:.*:finish": "dealt over or deleted",
    r"deal:.*|resume:.*": "Deal 1\n.*Back to your game",
}
"""What each kind of button must answer, on the database as the second release left it."""


class PlainRole(int):
    """A role with no permissions. Its number is its place in the server's list."""

    managed, permissions = False, discord.Permissions.none()

    def is_default(self):
        return False


def admins_interaction():
    """From the owner of a server where the bot may post anywhere and give out roles."""
    everything = discord.Permissions.all()
    guild = SimpleNamespace(
        unavailable=False,
        owner_id=1,
        features=["COMMUNITY"],
        channels=[],
        me=SimpleNamespace(guild_permissions=everything, top_role=PlainRole(99)),
        get_channel=lambda _: SimpleNamespace(permissions_for=lambda _: everything),
        get_role=PlainRole,
    )
    return SimpleNamespace(
        user=discord.Object(1),
        permissions=everything,
        application_id=APPLICATION,
        guild_id=GUILD,
        guild_locale=None,
        client=SimpleNamespace(get_guild=lambda _: guild),
    )


async def returning(app, number, guild=GUILD):
    """One of the stored players. One who had chosen another language now reads English."""
    player = Guest(app, number, guild)
    if await visitors.find(app, player.visitor):
        await player.prefer(language=None)
    return player


def recorded(pattern):
    (press,) = [press for press in RELEASE["presses"] if re.fullmatch(pattern, press["id"])]
    return press


def aimed_at(game, press):
    """The id of a board's button, with the game and revision of `game` in the place of its own."""
    return f"board:{game.id}:{game.revision}:{press['id'].split(':', 3)[3]}"


def all_shown(player):
    """The last screen as text: its words, its controls in brackets, and whatever else it has."""
    screen = player.screen
    menus = [row.placeholder for row in screen.rows if isinstance(row, Menu)]
    parts = [
        player.text,
        *(f"[{label}]" for label in [*player.buttons, *menus]),
        screen.picture and type(screen.picture).__name__,
        screen.upload and screen.upload.name,
        screen.link and screen.link.url,
        screen.form and f"Form: {screen.form.title} {screen.form.route.id}",
    ]
    return "\n".join(filter(None, parts))


@pytest.mark.parametrize("press", RELEASE["presses"], ids=lambda press: press["id"])
async def test_every_kind_of_button_that_was_sent_does_what_it_did(old, press):
    player, game = await returning(old, press["player"], press["guild"]), None
    if press["id"].startswith("admin"):
        player.interaction = admins_interaction()
    if press["id"].startswith("board:"):  # Aimed at its game as that now is, or it would be stale.
        _, game = await visitors.find_with_game(old, player.visitor, int(press["id"].split(":")[1]))
    await player.follow(aimed_at(game, press) if game else press["id"], *press["values"])

    (wanted,) = [text for kind, text in ANSWERS.items() if re.fullmatch(kind, press["id"])]
    assert re.search(wanted, all_shown(player), re.DOTALL), all_shown(player)
    if "outcome" in press:  # What the second release itself did with this press.
        if game:
            _, game = await visitors.find_with_game(old, player.visitor, game.id)
        moves = game and format_line(game.game.line())
        assert {"refused": player.refused, "moves": moves} == press["outcome"]


async def test_each_settings_button_changes_its_own_setting_and_no_other(old):
    player = await returning(old, 2)
    for press in (press for press in RELEASE["presses"] if press["id"].startswith("set:")):
        _, setting, value = [*press["id"].split(":"), *press["values"]]
        wanted = {"0": False, "1": True}.get(value, value)
        other = {"theme": Theme.CLASSIC, "language": None}.get(setting, not wanted)
        await player.prefer(**{setting: other})
        before = await visitors.find(old, player.visitor)
        await player.follow(press["id"], *press["values"])
        assert await visitors.find(old, player.visitor) == replace(before, **{setting: wanted})


async def test_the_undo_button_takes_back_a_stored_move(old):
    player = await returning(old, 1)
    before = await player.record()
    await player.follow(aimed_at(before, recorded("board:.*:undo")))
    assert (await player.record()).game.taps() == before.game.taps()[:-1]


@pytest.mark.parametrize(("verb", "answer"), [("hint", "Helped.*Hint: "), ("resign", "Game over")])
async def test_a_button_that_confirms_is_not_asked_about_again_in_the_daily(old, verb, answer):
    player = await returning(old, 1)
    await player.follow("daily")
    await player.follow(aimed_at(await player.record(), recorded(f"board:.*:{verb}:1")))
    assert re.search(answer, player.text, re.DOTALL)


async def test_the_auto_complete_button_wins(old):
    player = await returning(old, 1)
    await player.do(actions.Restart())
    nearly_won = await make(old, player.visitor, WIN[:-3])
    await player.follow(aimed_at(nearly_won, recorded("board:.*:finish")))
    assert (await player.record()).won


async def test_the_button_that_deals_over_a_game_gives_it_up(old):
    player = await returning(old, 1)
    before = await player.record()
    await player.follow(re.sub(r"\d+", str(before.id), recorded("deal:.*")["id"], count=1))
    _, given_up = await visitors.find_with_game(old, player.visitor, before.id)
    dealt = await player.record()
    assert given_up.outcome == "lost"
    assert (dealt.rules, dealt.proved, dealt.private, dealt.outcome) == (
        Rules(1),
        True,
        False,
        None,
    )


async def test_the_keep_playing_button_goes_back_to_the_game_that_it_names(old):
    player = await returning(old, 1)
    waiting = await player.record()
    await player.follow("daily")
    await player.follow(re.sub(r"\d+", str(waiting.id), recorded("resume:.*")["id"]))
    assert await player.record() == waiting


async def test_a_challenges_button_deals_its_cards_to_another_player(old):
    player, press = await returning(old, 1), recorded("challenge:.*")
    await player.follow(press["id"])
    attempt = await player.record()
    assert (f"challenge:{attempt.challenge_id}", attempt.number) == (press["id"], 3205006223080237)


async def test_the_show_everyone_button_posts_a_replay_that_has_not_been_shown(old):
    player = await returning(old, 1)
    _, game = await play.finished_game(old, player.visitor, None)
    button = re.sub(r"\d+:(.*):\d+", rf"{game.id}:\1:{game.revision}", recorded(".*:show:2")["id"])
    assert not (await player.follow(button)).private
    assert re.search("player1's game.*ReplayFilm", all_shown(player), re.DOTALL)


async def test_the_choice_of_anywhere_lifts_a_limit_on_public_games(old):
    admin = await returning(old, 1)
    admin.interaction = admins_interaction()
    for press in (recorded("admin-public-in"), recorded("admin-public")):
        await admin.follow(press["id"], *press["values"])
    assert (await servers.get(old, GUILD)).public_games is PublicGames.ANYWHERE


async def test_the_button_that_confirms_deleting_deletes_the_player(old):
    player = await returning(old, 1)
    await player.follow(recorded("erase")["id"])
    assert await visitors.find(old, player.visitor)
    await player.follow(recorded("erase:1")["id"])
    assert not await visitors.find(old, player.visitor)


async def test_every_command_option_and_choice_is_still_offered(old):
    check_commands(Client(old).tree, RELEASE["commands"])
