"""After any mix of faults, every part works again with no restart."""

import asyncio
import random
import time
from contextlib import suppress
from dataclasses import replace

import aiohttp
import psutil
import pytest

from bot.runtime.listening import free_port
from bot.services.account import visitors
from bot.services.app import App
from bot.services.social import reminders, servers
from bot.storage.database import Database
from tests.bot.table.site import Caller
from tests.bot.world import Clock, visitor
from tests.process.payloads import APPLICATION
from tests.process.people import GUILD, PATIENCE, WIN, Person, place, until
from tests.process.running import Bot

SEED = 1
GUILDS = [GUILD + (number << 22) for number in range(3)]
CHANNELS = [guild + 1 for guild in GUILDS]
REMINDED = [11, 12, 13]
"""Players, whose DMs have the same ids."""
HANG = object()
LIMITED = {"status": 429, "headers": {"Via": "1.1 google"}}
FAULTS = [
    LIMITED,
    LIMITED | {"is_global": True, "retry_after": 20},  # discord.py waits, and is cut short.
    LIMITED | {"is_global": True, "retry_after": 65},  # It raises `RateLimited`.
    {"status": 429},  # A ban, from in front of Discord.
    {"status": 503},
    {"status": 503, "taken": True},
    {"hang_up": True, "taken": True},
    HANG,
]


@pytest.fixture
async def bot(discord, tmp_path):
    """Not yet started, at a time when three posts and three reminders have just fallen due."""
    discord.gateway.guilds |= dict.fromkeys(GUILDS, True)
    clock, table_port = Clock(), str(free_port())
    bot = Bot(
        discord,
        tmp_path,
        program="tests.process.impatient",
        KLONDIKE_TEST_CLOCK_AHEAD=str(clock.now + 3600 - time.time()),
        METRICS_PORT=str(free_port()),
        TABLE_PORT=table_port,
        TABLE_URL=f"http://127.0.0.1:{table_port}",
    )
    app = App(Database(bot.environment["DATABASE_URL"]), clock=clock)
    await app.db.open()
    for guild, channel, player in zip(GUILDS, CHANNELS, map(visitor, REMINDED), strict=True):
        await servers.change(app, APPLICATION, guild, changing(channel_id=channel))
        await visitors.enrol(app, player)
        await reminders.change(app, player, changing(hour=13))
    await app.close()
    yield bot
    await bot.kill()


def changing(**fields):
    return lambda old: replace(old, **fields)


def inject(discord, path, how):
    return discord.fail(path=path, **({"hold": asyncio.Event()} if how is HANG else how))


async def health_says(bot, text):
    """The status of the first answer that holds `text`."""
    url = f"http://127.0.0.1:{bot.environment['METRICS_PORT']}/health"
    async with asyncio.timeout(PATIENCE):
        while True:
            with suppress(aiohttp.ClientError):
                async with aiohttp.request("GET", url) as answer:
                    if text in await answer.text():
                        return answer.status
            await asyncio.sleep(0.05)


async def keep_killing_the_compiler(bot):
    while True:
        with suppress(psutil.NoSuchProcess):
            (await bot.compiler()).kill()
        await asyncio.sleep(0.05)


async def check_that_a_card_catches_up(discord, rng):
    host, guests = Person(discord, 3), [Person(discord, number) for number in (4, 5)]
    await host.deal()
    await host.slash("solitaire resign")
    card = (await host.slash("solitaire challenge")).message
    for how in rng.sample(FAULTS, 3):
        inject(discord, f"/messages/{card.id}", how)
    for guest in guests:
        await guest.press(card, "Play this deal")
        await guest.slash("solitaire move", moves=WIN)
    await until(lambda: "player4" in card.content and "player5" in card.content)
    await until(lambda: not discord.faults)


async def test_after_mixed_faults_every_part_works_and_each_post_has_gone_once(discord, bot):
    rng = random.Random(SEED)
    inject(discord, "/api/channels/", HANG)  # So that this run can send nothing.
    await bot.launch()
    await bot.logged("Serving the table")
    await asyncio.sleep(rng.uniform(0, 0.2))  # Somewhere between logging in and being ready.
    assert await bot.stop() == 0
    discord.faults.clear()
    unanswered = inject(discord, "/api/channels/", HANG)
    await bot.launch()
    await unanswered.met.wait()
    assert await bot.stop() == 0
    discord.commands = []

    for path in ("/oauth2/", "/commands", "/commands", "/gateway/bot"):
        inject(discord, path, rng.choice(FAULTS))
    for how in rng.sample(FAULTS, len(FAULTS)):
        inject(discord, "/api/channels/", how)
    outage = [discord.fail(503, path="/api/channels/") for _ in range(1000)]
    await bot.launch()
    killing = asyncio.create_task(keep_killing_the_compiler(bot))
    assert await health_says(bot, "The solver could not be loaded.") == 503
    assert await health_says(bot, "The bot keeps failing to send posts and reminders.") == 503
    discord.faults = [fault for fault in discord.faults if fault not in outage]
    await until(lambda: discord.posts)  # Which have not waited for the solver.
    killing.cancel()

    ann = Person(discord, 1)
    board = await ann.deal()
    unanswered = inject(discord, "/callback", HANG)
    await ann.send_press(board, board.button("Draw"))
    await unanswered.met.wait()
    table_port = int(bot.environment["TABLE_PORT"])
    silent, connection = await asyncio.open_connection("127.0.0.1", table_port)

    await until(lambda: len(discord.posts) >= len(CHANNELS + REMINDED) and not discord.faults)
    await bot.logged("The solver is ready.")
    await until(lambda: bot.sql("SELECT * FROM dailies"))
    assert await silent.read() == b""
    connection.close()

    await ann.press(board, "Draw")  # The board was out of date, and this brings it up to date.
    await ann.press(board, "Draw")
    assert place(board)[1] == 2
    await ann.press(board, "Hint")
    assert "leads to a win" in board.content
    assert "Daily" in (await Person(discord, 2).slash("solitaire daily")).message.content
    await check_that_a_card_catches_up(discord, rng)
    link = (await ann.slash("solitaire table")).message.controls[0]["url"]
    async with aiohttp.ClientSession() as http:
        origin = bot.environment["TABLE_URL"]
        page = Caller(http, f"{origin}/", origin)
        assert await page.redeem(link) == 200
        await page.do("resume")
        await page.play("D")
    assert await health_says(bot, "ok\n") == 200
    assert {command["name"] for command in discord.commands} == {"solitaire", "solitaire-admin"}
    assert sorted(post.channel_id for post in discord.posts) == sorted(CHANNELS + REMINDED)
    assert "Traceback" not in bot.log
