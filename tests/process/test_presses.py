"""One running bot, and what Discord and its players may do to it."""

import asyncio
import sqlite3
from contextlib import closing
from copy import copy

import pytest

from bot.chat.transport.replies import LARGE_UPLOAD
from tests.process.loopback import THINK, UPDATE, WAIT
from tests.process.payloads import TOKEN
from tests.process.people import DM, GROUP, WIN, Person, place, shown, until

pytestmark = pytest.mark.asyncio(loop_scope="module")
SETTINGS = {"LOG_LEVEL": "DEBUG", "solver": False}


def games_of(bot, person):
    return bot.sql("SELECT kind, revision FROM games WHERE player_id = ?", person.id)


def revision(bot, person):
    return games_of(bot, person)[0]["revision"]


async def test_the_winning_press_twice_at_once_is_one_move_and_one_result(running, ann):
    panel = (await ann.slash("solitaire settings")).message
    await ann.press(panel, "Autoplay")
    await ann.deal(scoring="vegas")
    board = (await ann.slash("solitaire move", moves=WIN.rpartition(" ")[0])).message
    last, before = board.button("K♠\ufe0e → home"), place(board)[1]

    presses = [await ann.send_press(copy(board), last) for _ in range(2)]

    for press in presses:
        assert "You won" in (await shown(press)).message.content
    assert revision(running, ann) == before + 1
    totals = running.sql("SELECT played, won, bankroll FROM totals WHERE player_id = ?", ann.id)
    assert [tuple(row) for row in totals] == [(1, 1, 208)]


@pytest.mark.parametrize("private", [False, True])
async def test_a_press_works_after_every_earlier_token_has_expired(running, ann, private):
    board = await ann.deal(private=private)
    await ann.press(board, "Draw")
    for exchange in running.discord.exchanges.values():
        exchange.expired = True

    press = await ann.press(board, "Draw")

    assert press.message is board
    assert (board.private, place(board)[1], len(board.files)) == (private, 2, 1)


@pytest.mark.parametrize(
    "where",
    [
        {"guild_id": 777 << 22, "user_install": True},
        {"guild_id": None, "channel_type": GROUP, "user_install": True},
        {"guild_id": None, "channel_type": DM},
    ],
    ids=["a server without the bot", "a group DM", "the bot's DM"],
)
async def test_a_game_can_be_won_outside_the_bots_servers(running, where):
    guest = Person(running.discord, running.discord.new_id(), **where)
    board = await guest.deal()
    await guest.press(board, "Draw")
    await guest.press(board, "Undo")
    assert place(board)[1] == 2

    result = (await guest.slash("solitaire move", moves=WIN)).message

    assert "You won" in result.content
    assert "1 of 1 won" in (await guest.slash("solitaire stats")).message.alt
    assert not running.sql("SELECT * FROM servers WHERE id = ?", guest.guild_id)


async def test_moves_are_suggested_while_typing(ann):
    await ann.deal()
    typing = await ann.slash("solitaire move", typing=True, moves="")
    assert "AS-F" in [choice["value"] for choice in typing.choices]


@pytest.mark.parametrize("command", ["solitaire juggle", "chess play"])
async def test_a_command_of_another_release_is_answered(ann, command):
    reply = (await ann.slash(command)).message
    assert reply.private
    assert "does not know that" in reply.content


async def test_a_button_of_another_release_is_answered(ann):
    board = await ann.deal()
    reply = (await shown(await ann.send_press(board, "juggle:3"))).message
    assert reply.private
    assert "does not know that" in reply.content
    assert place(board)[1] == 0


@pytest.mark.parametrize(
    "fault",
    [{"status": 500}, {"status": 429, "headers": {"Via": "1.1 google"}}, {"hang_up": True}],
    ids=["500", "429", "connection closed"],
)
async def test_a_reply_is_sent_again_with_its_picture(running, ann, fault):
    board = await ann.deal()
    fault = running.discord.fail(**fault)

    press = await ann.press(board, "Draw")

    assert fault.met.is_set()
    assert press.message is board
    assert place(board)[1] == revision(running, ann) == 1
    [(_, picture)] = board.files
    assert picture.startswith(b"\x89PNG")
    assert picture.endswith(b"IEND\xaeB`\x82")


@pytest.mark.parametrize(("status", "code"), [(404, 10062), (400, 40060), (429, 0)])
async def test_after_a_lost_reply_the_next_press_shows_the_move(running, ann, status, code):
    board = await ann.deal()
    running.discord.fail(status, code)
    warnings = running.log.count("did not take a reply")
    lost = await ann.send_press(board, board.button("Draw"))
    await until(lambda: running.log.count("did not take a reply") > warnings)

    await ann.press(board, "Draw")

    assert "out of date" in board.content
    assert place(board)[1] == revision(running, ann) == 1
    assert sum(lost.token in path for *_, path in running.discord.requests) == 1


async def test_a_reply_that_discord_rejects_is_replaced_by_a_notice(running, ann):
    board = await ann.deal()
    running.discord.fail(400, 200000)
    reply = (await ann.press(board, "Draw")).message
    assert reply.private
    assert "Your game is saved" in reply.content
    assert revision(running, ann) == 1


async def test_a_slow_answer_to_one_reply_holds_up_no_other(running, ann, bob):
    hers, his = await ann.deal(), await bob.deal()
    slow = running.discord.fail(hold=asyncio.Event())
    held = await ann.send_press(hers, hers.button("Draw"))
    await slow.met.wait()

    await bob.press(his, "Draw")
    again = (await ann.slash("solitaire draw")).message

    assert (place(his)[1], place(again)[1], held.kind) == (1, 2, None)
    slow.hold.set()
    assert (await shown(held)).kind == UPDATE


async def test_where_uploads_are_refused_the_same_screens_come_as_text(running, ann):
    discord, barred = running.discord, Person(running.discord, ann.id, 300 << 22)
    with_picture = await ann.deal()
    discord.without_uploads.add(barred.guild_id)

    board = (await barred.slash("solitaire play")).message
    assert (board.files, board.rows) == ([], with_picture.rows)
    assert board.content.startswith(with_picture.content.splitlines()[0])
    assert "Stock" in board.content

    press = await barred.press(board, "Draw")
    assert (press.message, place(board)[1], board.files) == (board, 1, [])
    assert sum(press.token in path for *_, path in discord.requests) == 1
    assert (await barred.slash("solitaire settings")).message.rows
    export = await barred.press((await barred.slash("solitaire privacy")).message, "Export")
    assert "in a DM" in export.message.content
    assert (await ann.slash("solitaire play")).message.files


async def test_a_large_upload_is_never_part_of_the_first_answer(running, ann):
    await ann.deal()
    result = (await ann.slash("solitaire move", moves=WIN)).message

    replays = [await ann.slash("solitaire replay"), await ann.press(result, "Replay")]

    assert [replay.kind for replay in replays] == [THINK, WAIT]
    assert all(len(replay.message.files[0][1]) > LARGE_UPLOAD for replay in replays)


async def test_a_press_40_seconds_old_does_nothing(running, ann):
    board, late = await ann.deal(), Person(running.discord, ann.id, delay=40)
    dropped = running.log.count("too late")

    presses = [await late.send_press(board, board.button("Draw"))]
    presses.append(await late.send_slash("solitaire daily"))

    await until(lambda: running.log.count("too late") == dropped + 2)
    assert [tuple(row) for row in games_of(running, ann)] == [("numbered", 0)]
    assert not [path for *_, path in running.discord.requests if presses[0].token in path]


async def auto_complete(person):
    """The result, which an edit with the film of the finish is to follow."""
    await person.deal()
    await person.press((await person.slash("solitaire settings")).message, "Autoplay")
    board = (await person.slash("solitaire move", moves=" ".join(WIN.split()[:-4]))).message
    old_button = board.button("More")
    return board, await person.press(board, "Auto-complete"), old_button


async def move_on(person, message, old_button):
    """Have the message show a new game."""
    await person.deal()
    return await person.send_press(message, old_button)


async def test_a_film_that_is_drawn_late_leaves_a_newer_screen_alone(running, ann, bob):
    his, *_ = await auto_complete(bob)
    await until(lambda: his.files[0][0].endswith(".gif"))
    films = running.children("renderer.worker")[-1]
    films.suspend()
    message, finish, old_button = await auto_complete(ann)
    await shown(await move_on(ann, message, old_button))
    newer = copy(message)

    films.resume()
    await bob.press(his, "Replay")  # Which is drawn after her film.

    assert message == newer
    assert sum(finish.token in path for *_, path in running.discord.requests) == 1


async def test_a_newer_screen_waits_for_a_film_that_is_being_uploaded(running, ann):
    upload = running.discord.fail(path="/messages/@original", hold=asyncio.Event())
    message, _, old_button = await auto_complete(ann)
    await upload.met.wait()

    press = await move_on(ann, message, old_button)
    await until(lambda: press.kind)
    upload.hold.set()

    assert (await shown(press)).kind == WAIT
    await until(lambda: "You won" not in message.content)
    assert message.files[0][0].endswith(".png")


async def test_no_token_reaches_the_log(running, ann):
    board = await ann.deal()
    running.discord.fail(hang_up=True)
    running.discord.fail(400, 50035)
    lost = await ann.send_press(board, board.button("Draw"))
    await until(lambda: not running.discord.faults)
    await ann.slash("solitaire play")

    assert "did not reach Discord" in running.log
    for secret in (TOKEN, lost.token, "PyNaCl"):
        assert secret not in running.log


@pytest.mark.parametrize("how", ["drop", "ask_to_reconnect"])
async def test_a_session_is_resumed_with_the_press_that_it_missed(running, ann, how):
    gateway, board = running.discord.gateway, await ann.deal()
    identifies, resumes = len(gateway.identifies), gateway.resumes

    await getattr(gateway.sessions[0], how)()
    await ann.press(board, "Draw")

    assert place(board)[1] == 1
    await until(lambda: gateway.resumes == resumes + 1)
    assert len(gateway.identifies) == identifies


def servers_left(bot):
    return [row[0] for row in bot.sql("SELECT id FROM servers WHERE left_at IS NOT NULL")]


async def test_play_goes_on_in_a_new_session_which_notices_a_removal(running, ann):
    gateway, board, gone = running.discord.gateway, await ann.deal(), 201 << 22
    await gateway.join(gone)
    await until(lambda: running.sql("SELECT * FROM servers WHERE id = ?", gone))

    del gateway.guilds[gone]
    await gateway.sessions[0].invalidate()
    await until(lambda: gateway.sessions[0].id)
    await ann.press(board, "Draw")

    assert place(board)[1] == 1
    await until(lambda: gone in servers_left(running))
    assert running.sql("SELECT * FROM members WHERE player_id = ?", ann.id)


async def test_a_server_is_left_on_removal_but_not_in_an_outage_and_keeps_its_data(running, ann):
    gateway, away, gone = running.discord.gateway, 202 << 22, 203 << 22
    for guild in (away, gone):
        await gateway.join(guild)
        await Person(running.discord, ann.id, guild).deal()

    await gateway.outage(away)
    await gateway.outage_unflagged(away)
    await gateway.kick(gone)

    await until(lambda: gone in servers_left(running))
    assert away not in servers_left(running)
    kept = running.sql("SELECT guild_id FROM members WHERE player_id = ?", ann.id)
    assert {row[0] for row in kept} == {away, gone}
    await gateway.join(gone)
    await until(lambda: gone not in servers_left(running))
    assert revision(running, ann) == 0


async def test_an_unreadable_game_is_left_alone_and_its_owner_can_deal_anew(running, ann, bob):
    hers, his = await ann.deal(), await bob.deal()
    await ann.press(hers, "Draw")
    game = place(hers)[0]
    running.sql("UPDATE games SET log = 'scribble' WHERE id = ?", game)
    [damaged] = running.sql("SELECT * FROM games WHERE id = ?", game)

    refusal = (await ann.press(hers, "Draw")).message
    await bob.press(his, "Draw")
    fresh = await ann.deal()
    await ann.press(fresh, "Draw")

    assert refusal.private
    assert "damaged" in refusal.content
    assert place(his)[1] == place(fresh)[1] == 1
    assert running.sql("SELECT * FROM games WHERE id = ?", game) == [damaged]
    assert f"Game {game} cannot be read" in running.log


async def test_a_locked_database_refuses_moves_and_still_shows_boards(running, ann, bob):
    hers, _ = await ann.deal(), await bob.deal()
    with closing(sqlite3.connect(running.file, 60, isolation_level=None)) as other_program:
        other_program.execute("BEGIN IMMEDIATE")
        press = await ann.send_press(hers, hers.button("Draw"))
        assert (await bob.slash("solitaire play")).message.files
        refusal = (await shown(press)).message

    assert refusal.private
    assert "locked" in refusal.content
    await ann.press(hers, "Draw")
    assert place(hers)[1] == 1
