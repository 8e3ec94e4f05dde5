from dataclasses import replace

import discord
import simcord

from bot.cli.demo_client import DemoClient
from bot.services.account import visitors
from bot.services.social import reminders
from tests.bot.dailies import lay_out
from tests.bot.world import open_app, visitor


async def test_a_dm_a_post_elsewhere_and_a_new_role_are_each_told_once_in_the_demos_channel(
    sqlite_url, clock
):
    app = await open_app(sqlite_url, clock)
    await lay_out(app, days=2)
    client = DemoClient(app, shard_count=1)
    async with simcord.run(client, shard_count=1) as env:
        guild = env.create_guild()
        channel, role = guild.create_text_channel("cards"), guild.create_role("Champion")
        ada = guild.add_member(env.create_user("ada"))
        other = guild.create_text_channel("other")
        await env.settle()
        await client.watch(channel.id, [ada], [other])
        await client.get_partial_messageable(other.id).send("Hello")
        await visitors.enrol(app, visitor(ada.id))
        await reminders.change(app, visitor(ada.id), lambda old: replace(old, hour=13))
        await (await client.guilds[0].fetch_member(ada.id)).add_roles(discord.Object(role.id))
        clock.set("2026-12-07 13:00")
        for _ in range(2):
            await client.do_chores()
        copy, post, news = channel.history()
    await app.close()
    assert "A copy of a DM to ada\n🃏" in copy.content
    assert copy.components
    assert f"A copy of a post in {other.mention}\nHello" in post.content
    assert "now has the role Champion" in news.content
