"""Starting, stopping and being killed."""

import asyncio
import os
import random
import signal

from bot.storage import games
from tests.process.loopback import THINK, UPDATE, WAIT
from tests.process.payloads import APPLICATION
from tests.process.people import GUILD, WIN, Person, place, shown, until


async def test_a_restart_keeps_buttons_and_commands_and_catches_up_on_servers(discord, bot):
    ann, away, gone = Person(discord, 1), 201 << 22, 202 << 22
    discord.gateway.guilds |= {away: True, gone: True}
    await bot.start()
    for guild in (away, gone):
        await Person(discord, ann.id, guild).deal()
    board = await ann.deal()
    await ann.press(board, "Draw")
    await until(lambda: len(bot.sql("SELECT * FROM servers")) == 3)
    assert await bot.stop() == 0
    assert f"authorize?client_id={APPLICATION}" in bot.log
    assert {command["name"] for command in discord.commands} == {"solitaire", "solitaire-admin"}

    discord.gateway.guilds = {GUILD: True, away: False}
    await bot.start()
    await ann.press(board, "Draw")

    assert place(board)[1] == 2
    assert discord.syncs == 1
    await until(lambda: bot.sql("SELECT * FROM servers WHERE left_at IS NOT NULL"))
    assert {row[0] for row in bot.sql("SELECT id FROM servers WHERE left_at IS NULL")} == {
        GUILD,
        away,
    }
    assert "WARNING" not in bot.log

    await bot.kill()
    bot.sql("UPDATE notes SET value = 'of another release' WHERE key LIKE 'commands %'")
    await bot.start()
    assert discord.syncs == 2


async def test_the_first_start_answers_in_time_and_can_be_stopped_while_compiling(
    discord, bot_with_solver
):
    bot = bot_with_solver
    bot.environment["NUMBA_CACHE_DIR"] = str(bot.directory / "empty")
    await bot.start()
    compiler, ann = await bot.compiler(), Person(discord, 1)

    # A random deal may be deferred until the solver is ready, so only its first answer counts.
    new = await Person(discord, 2).send_slash("solitaire new")
    board = await ann.deal()
    await ann.press(board, "Hint")
    assert "Hint:" in board.content
    await ann.press(board, "Draw")
    await until(lambda: new.kind)

    assert not discord.late
    assert await bot.stop() == 0
    assert "solver is ready" not in bot.log
    assert not compiler.is_running()
    assert bot.log.endswith("Stopped.\n")
    assert "ERROR" not in bot.log


async def test_a_slow_answer_is_deferred_and_ends_as_public_or_private_as_it_should(
    discord, bot_with_solver
):
    bot = await bot_with_solver.launch()
    compiler = await bot.compiler()
    compiler.suspend()
    await bot.connected()
    ann, bob, cat, dan, eve = (Person(discord, number) for number in range(1, 6))
    board = await cat.deal()
    await cat.press(board, "Draw")
    await cat.press(board, "More")
    await dan.deal()
    result = (await dan.slash("solitaire resign")).message

    # Each of these needs the solver.
    waiting = public, private, rewind, review = [
        await ann.send_slash("solitaire new", difficulty="easy"),
        await bob.send_slash("solitaire new", difficulty="easy", private=True),
        await cat.send_press(board, board.button("Rewind")),
        await dan.send_press(result, result.button("Review")),
    ]
    await until(lambda: all(exchange.kind for exchange in waiting))
    discord.fail(taken=True, hang_up=True)
    unsure = await eve.send_slash("solitaire new", difficulty="easy", private=True)
    await until(lambda: unsure.kind)
    assert [exchange.kind for exchange in waiting] == [THINK, THINK, WAIT, WAIT]
    compiler.resume()

    await until(lambda: public.followups)
    assert public.message.files
    assert not public.message.private
    await until(lambda: public.original.id not in discord.messages)
    for exchange in (private, unsure):
        assert (await shown(exchange)).message.files
        assert exchange.message.private
    assert (await shown(rewind)).message is board
    assert "rewind" in board.content.lower()
    assert (await shown(review)).message.private
    assert "Game over" in result.content
    # The bot could not know that its deferral had been taken, until Discord said so.
    assert "40060" in discord.refusals.pop()


async def test_a_wrong_clock_loses_no_press_and_lets_no_old_one_through(discord, bot):
    discord.clock_ahead = -3600
    await bot.start()
    late = await Person(discord, 1, delay=40).send_slash("solitaire new", deal=1)
    await bot.logged("too late")
    assert "10062" in discord.refusals.pop()
    assert not late.kind
    assert not bot.sql("SELECT * FROM games")

    ann = Person(discord, 2)
    board = await ann.deal()
    assert (await ann.press(board, "Draw")).kind == UPDATE


async def test_sigterm_lets_the_replies_in_flight_finish(discord, bot):
    await bot.start()
    ann, bob = Person(discord, 1), Person(discord, 2)
    board = await ann.deal()
    slow = discord.fail(500)  # The bot must stay for a second, to send the reply again.
    again = discord.fail(hold=asyncio.Event())
    press = await ann.send_press(board, board.button("Draw"))
    await slow.met.wait()

    os.killpg(bot.process.pid, signal.SIGTERM)  # To any child too, as systemd sends it.
    await again.met.wait()
    assert "restarting" in (await bob.slash("solitaire new", deal=1)).message.content
    again.hold.set()

    assert await bot.exited() == 0
    assert place((await shown(press)).message)[1] == 1
    assert "Traceback" not in bot.log


async def test_sigterm_stops_a_bot_that_is_opening_a_session(discord, bot):
    """discord.py swallows a cancellation here every time, and at the first READY by chance."""
    callers = []
    async with await asyncio.start_server(lambda _, to: callers.append(to), "127.0.0.1") as silent:
        discord.gateway.url = f"ws://127.0.0.1:{silent.sockets[0].getsockname()[1]}"
        await bot.start()
        await discord.gateway.sessions[0].ask_to_reconnect()
        [caller] = await until(lambda: callers)
        assert await bot.stop() == 0
        caller.close()
    assert bot.log.endswith("Stopped.\n")


async def test_kill_9_under_play_loses_no_answered_move_and_counts_nothing_twice(discord, bot):
    rng, answered, wins = random.Random(9), {}, set()

    def note(board):
        game, answered[game] = place(board)
        return game

    async def play(person):
        await person.slash("solitaire resign")
        while True:
            board = await person.deal(scoring="vegas")
            game = note(board)
            for label in ("Draw", "Undo"):
                await person.press(board, label)
                note(board)
            assert "You won" in (await person.slash("solitaire move", moves=WIN)).message.content
            wins.add(game)

    for _ in range(3):
        await bot.start()
        async with asyncio.TaskGroup() as group:
            players = [group.create_task(play(Person(discord, n))) for n in range(1, 9)]
            goal = len(wins) + rng.randint(1, 12)
            await until(lambda goal=goal: len(wins) >= goal)
            await asyncio.sleep(rng.uniform(0, 0.1))
            await bot.kill()
            for player in players:
                player.cancel()

        assert bot.sql("PRAGMA integrity_check")[0][0] == "ok"
        stored = {row["id"]: games.from_row(row) for row in bot.sql("SELECT * FROM games")}
        assert all(stored[game].revision >= revision for game, revision in answered.items())
        assert all(stored[game].won for game in wins)
        assert all(record.won for record in stored.values() if record.board.won)
        ended = [record for record in stored.values() if record.outcome]
        [totals] = bot.sql("SELECT sum(played), sum(won), sum(bankroll) FROM totals")
        assert tuple(totals) == (
            sum(record.counted for record in ended),
            sum(record.won for record in ended),
            sum(record.total if record.outcome else -52 for record in stored.values()),
        )
