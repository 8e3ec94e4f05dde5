"""A Discord that refuses the bot, or is not there."""

import asyncio
import signal
import time

import pytest

from bot.services.gateway_budget import INTERVAL
from tests.process.payloads import APPLICATION
from tests.process.people import Person


@pytest.mark.parametrize(
    ("token", "says"), [("", "DISCORD_TOKEN is not set"), ("wrong", "rejected DISCORD_TOKEN")]
)
async def test_a_missing_or_wrong_token_gets_one_line(discord, bot, token, says):
    bot.environment["DISCORD_TOKEN"] = token
    await bot.launch()
    assert await bot.exited() != 0
    [line] = bot.log.splitlines()
    assert says in line
    assert not discord.gateway.identifies


@pytest.mark.parametrize(("code", "says"), [(4004, "DISCORD_TOKEN"), (4011, "SHARD_COUNT")])
async def test_a_gateway_that_will_never_accept_the_bot_is_tried_once(discord, bot, code, says):
    discord.gateway.close_code = code
    await bot.launch()
    assert await bot.exited() != 0
    assert says in bot.log.splitlines()[-1]
    assert "Traceback" not in bot.log
    assert len(discord.gateway.identifies) == 1


async def test_an_outage_at_start_is_waited_out_with_growing_pauses(discord, bot):
    discord.fail(503, path="/users/@me")
    discord.fail(503, path="/gateway/bot")
    discord.gateway.down = True
    await bot.launch()
    await bot.logged("Failed to connect")
    discord.gateway.down = False
    await bot.connected()

    assert (await Person(discord, 1).deal()).files
    first, second, third = (at for at, _, path in discord.requests if path.endswith("/users/@me"))
    assert second - first >= 1
    assert third - second >= 2
    assert "Traceback" not in bot.log
    assert "Unclosed" not in bot.log


async def test_a_failed_sync_is_tried_again_and_keeps_the_entry_point_command(discord, bot):
    entry_point = {"name": "launch", "description": "", "type": 4, "handler": 2}
    discord.commands = [entry_point | {"id": "9", "integration_types": [0]}]
    discord.fail(400, 50035, path="/commands")
    await bot.start()
    await bot.logged("The slash commands have been sent")
    assert [each["name"] for each in discord.commands] == ["solitaire", "solitaire-admin", "launch"]


async def test_the_solver_starts_while_discord_is_down(discord, bot_with_solver):
    discord.fail(path="/users/@me", hold=asyncio.Event())
    await bot_with_solver.launch()
    assert await bot_with_solver.compiler()
    assert not discord.gateway.identifies


async def test_a_bot_restarted_too_often_waits_before_it_connects(discord, bot):
    await bot.start()
    await bot.kill()
    key = f"sessions {APPLICATION}"
    [[full_at]] = bot.sql("SELECT value FROM notes WHERE key = ?", key)
    assert float(full_at) > time.time()
    bot.sql("UPDATE notes SET value = ? WHERE key = ?", str(time.time() + 20 * INTERVAL), key)

    await bot.launch()
    await bot.logged("connected very often")

    bot.process.send_signal(signal.SIGINT)
    assert await bot.exited() == 0
    assert len(discord.gateway.identifies) == 1


async def test_the_last_sessions_that_discord_allows_are_not_spent(discord, bot):
    discord.starts |= {"remaining": 2, "reset_after": 100}
    await bot.launch()
    await bot.logged("only 2 more connections")
    assert not discord.gateway.identifies

    discord.starts["remaining"] = 1000
    await bot.connected()
