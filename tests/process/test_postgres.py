"""Two processes, a shard each, on one PostgreSQL database."""

import asyncio
from copy import copy

import pytest

from bot.storage.migrate import LOCK
from tests.process.crowded_board import press_for
from tests.process.payloads import APPLICATION
from tests.process.people import GUILD, PATIENCE, WIN, Person, card_and_aside, place, shown, until
from tests.process.running import Bot

OTHER_GUILD = GUILD + (1 << 22)


@pytest.fixture
async def sql(postgres_url):
    connection = await pytest.importorskip("asyncpg").connect(postgres_url)
    yield connection
    await connection.close()


@pytest.fixture
def solver():
    return True


@pytest.fixture
async def pair(discord, tmp_path, postgres_url, solver):
    discord.gateway.guilds[OTHER_GUILD] = True
    shared = {"DATABASE_URL": postgres_url, "SHARD_COUNT": "2", "LOG_LEVEL": "DEBUG"}
    bots = [Bot(discord, tmp_path, solver=solver, SHARD_IDS=shard, **shared) for shard in "01"]
    yield bots
    for bot in bots:
        await bot.kill()
        assert "Traceback" not in bot.log


def in_both(discord):
    return Person(discord, 1, GUILD), Person(discord, 1, OTHER_GUILD)


async def test_processes_that_start_together_make_one_schema_daily_and_post(discord, pair, sql):
    await sql.execute("SELECT pg_advisory_lock($1)", LOCK)
    migrated = [discord.fail(path="/users/@me", hold=asyncio.Event()) for _ in pair]
    for bot in pair:
        await bot.launch()
    waiting = (
        "SELECT count(*) FROM pg_stat_activity"
        " WHERE wait_event = 'advisory' AND datname = current_database()"
    )
    async with asyncio.timeout(PATIENCE):
        while await sql.fetchval(waiting) < 2:  # noqa: ASYNC110
            await asyncio.sleep(0.02)
        await sql.execute("SELECT pg_advisory_unlock($1)", LOCK)
        for login in migrated:
            await login.met.wait()
    assert await sql.fetchval("SELECT count(*) FROM alembic_version") == 1

    await sql.execute("INSERT INTO servers VALUES ($1, $2, 5)", GUILD, APPLICATION)
    for login in migrated:
        login.hold.set()
    await asyncio.gather(*(bot.connected() for bot in pair))
    entries = await asyncio.gather(*(ann.slash("solitaire daily") for ann in in_both(discord)))
    for bot in pair:
        await bot.logged("The chores are done.")

    assert len({place(entry.message) for entry in entries}) == 1
    dealt = "SELECT count(*) FROM games JOIN dailies USING (day, number)"
    assert await sql.fetchval(dealt) == await sql.fetchval("SELECT count(*) FROM games") == 1
    assert [post.channel_id for post in discord.posts] == [5]
    assert await sql.fetchval("SELECT count(*) FROM servers") == 2


async def test_one_player_in_two_processes_loses_and_doubles_nothing(discord, pair, sql):
    await asyncio.gather(*(bot.start() for bot in pair))
    here, there = both = in_both(discord)
    board = await here.deal(scoring="vegas")

    for revision in range(1, 21):
        presses = [await ann.send_press(copy(board), board.button("Draw")) for ann in both]
        boards = [(await shown(press)).message for press in presses]
        assert [place(each)[1] for each in boards] == [revision, revision]
        assert sum("out of date" in each.content for each in boards) == 1
        board = boards[0]

    # Commands name no revision, so both of a pair are made.
    for revision in range(22, 42, 2):
        undos = await asyncio.gather(*(ann.slash("solitaire undo") for ann in both))
        assert sorted(place(undo.message)[1] for undo in undos) == [revision - 1, revision]

    await there.press((await there.slash("solitaire settings")).message, "Text board")
    assert not (await here.slash("solitaire play")).message.files

    wins = await asyncio.gather(*(ann.slash("solitaire move", moves=WIN) for ann in both))
    assert sum("You won" in win.message.content for win in wins) == 1
    assert tuple(await sql.fetchrow("SELECT played, won, bankroll FROM totals")) == (1, 1, 208)


@pytest.mark.parametrize("solver", [False])
async def test_racers_in_two_processes_who_finish_together_have_one_winner(discord, pair, sql):
    await asyncio.gather(*(bot.start() for bot in pair))
    ann, bob = Person(discord, 1), Person(discord, 2)
    card, _ = await card_and_aside(await ann.slash("solitaire race"))
    await bob.press(card, "Join")
    await sql.execute("UPDATE races SET starts_at = starts_at - 45")
    racers = [ann, Person(discord, 2, OTHER_GUILD)]
    boards = [(await racer.slash("solitaire play")).message for racer in racers]
    playing = "SELECT * FROM games WHERE outcome IS NULL ORDER BY player_id"
    while rows := await sql.fetch(playing):
        presses = zip(racers, boards, map(press_for, rows), strict=True)
        await asyncio.gather(*[shown(await racer.send_press(*press)) for racer, *press in presses])
    await until(lambda: "wins!" in card.content)
    race_id = await sql.fetchval("SELECT id FROM races")
    for racer, board in zip(racers, boards, strict=True):
        await shown(await racer.send_press(board, f"race:{race_id}:board"))
    (winner,) = (n for n, board in enumerate(boards, 1) if "You won the race" in board.content)
    assert f"player{winner} wins!" in card.content


async def test_play_recovers_from_dropped_connections_and_a_read_only_spell(
    discord, bot, sql, postgres_url
):
    bot.environment["DATABASE_URL"] = postgres_url
    await bot.start()
    ann = Person(discord, 1)
    board = await ann.deal()
    name = await sql.fetchval("SELECT current_database()")

    async def reconnect(read_only):
        await sql.execute(f"ALTER DATABASE {name} SET default_transaction_read_only = {read_only}")
        await sql.execute(
            "SELECT pg_terminate_backend(pid, 60000) FROM pg_stat_activity"
            " WHERE datname = current_database() AND pid <> pg_backend_pid()"
        )

    await reconnect(read_only=False)
    await ann.press(board, "Draw")
    assert place(board)[1] == 1

    await reconnect(read_only=True)
    assert "read-only" in (await ann.press(board, "Draw")).message.content

    await reconnect(read_only=False)
    await ann.press(board, "Draw")
    assert place(board)[1] == 2
