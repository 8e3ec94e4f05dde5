"""What the bot sends by the clock: daily posts, reminders and the champion's role.

Each message carries a nonce, so that Discord drops a repeat of one that got through unnoticed.
"""

from __future__ import annotations

import random
from dataclasses import dataclass
from datetime import date

import discord

from bot.chat.scheduled.daily_post import announcement
from bot.chat.scheduled.outbox import CALLS_A_SECOND, Outbox, ScheduledMessage, Turn
from bot.chat.social import reminder
from bot.chat.social.permissions import problem_with_role
from bot.chat.social.server_language import reader_of
from bot.chat.transport.replies import message_parts
from bot.domain.server import PostProblem, RoleChange, RoleProblem
from bot.locales import reader_for
from bot.services.app import App
from bot.services.social import champions, daily, posts, reminders
from engine.language import reading_as

_MOST_A_ROUND = 1000
"""Of each kind, so that a crowd of reminders holds up a post for only a minute or so."""
_UNKNOWN_CHANNEL, _UNKNOWN_MEMBER, _UNKNOWN_USER, _MISSING_ACCESS = 10003, 10007, 10013, 50001


async def run_round(client: discord.AutoShardedClient, app: App, outbox: Outbox) -> bool:
    """Send what is owed, and return whether more is waiting.

    A process serves the servers on its own shards, and shard 0 has the reminders, so that all
    the processes of a bot together keep to one pace.
    """
    count = client.shard_count or 1
    shards = client.shard_ids or range(count)
    if 0 not in shards:
        outbox.calls_a_second = CALLS_A_SECOND * len(shards) / count
    await daily.settle_closed_days(app)
    to_post: list[ScheduledMessage] = [
        _Post(client, app, post)
        for post in await posts.owed(app)
        if (post.server.id >> 22) % count in shards
    ]
    to_change: list[ScheduledMessage] = [
        _Role(app, guild, change)
        for change in await champions.owed(app)
        if (guild := client.get_guild(change.guild_id)) and not guild.unavailable
    ]
    due = await reminders.owed(app, _MOST_A_ROUND) if 0 in shards else []
    to_remind: list[ScheduledMessage] = [_Reminder(client, app, each) for each in due]
    kinds = (to_post, to_change, to_remind)
    chosen = [each for kind in kinds for each in random.sample(kind, len(kind))[:_MOST_A_ROUND]]
    return await outbox.run(chosen) and any(len(kind) >= _MOST_A_ROUND for kind in kinds)


@dataclass(slots=True)
class _Post:
    client: discord.Client
    app: App
    post: posts.Post

    async def claim(self) -> bool:
        return await posts.claim(self.app, self.post)

    async def run(self, turn: Turn) -> None:
        server, day = self.post.server, self.post.day
        assert server.channel_id
        with reading_as(reader_of(server, self.client)):
            parts = message_parts(await announcement(self.app, server.id, day))
        await turn()
        channel = self.client.get_partial_messageable(server.channel_id)
        await channel.send(nonce=_nonce(server.channel_id, day), **parts)
        await posts.sent(self.app, self.post)

    async def refused(self, fault: discord.HTTPException) -> None:
        problems = {404: PostProblem.CHANNEL_DELETED, 403: PostProblem.FORBIDDEN}
        await posts.refused(self.app, self.post, problems.get(fault.status, PostProblem.REJECTED))

    async def put_back(self) -> None:
        await posts.put_back(self.app, self.post)


@dataclass(slots=True)
class _Reminder:
    client: discord.Client
    app: App
    due: reminders.Due

    async def claim(self) -> bool:
        claimed = await reminders.claim(self.app, self.due)
        self.due = claimed or self.due
        return claimed is not None

    async def run(self, turn: Turn) -> None:
        player_id, channel_id = self.due.reminder.player_id, self.due.reminder.channel_id
        if channel_id is None:
            await turn()
            channel_id = (await self.client.create_dm(discord.Object(player_id))).id
        with reading_as(reader_for(self.due.language, self.due.reminder.locale)):
            parts = message_parts(reminder.message(self.due))
        await turn()
        channel = self.client.get_partial_messageable(channel_id)
        await channel.send(nonce=_nonce(channel_id, self.due.day), **parts)
        await reminders.sent(self.app, self.due, channel_id)

    async def refused(self, fault: discord.HTTPException) -> None:
        # A stored DM is no use once the database has been moved to another application.
        if self.due.reminder.channel_id and fault.code in (_UNKNOWN_CHANNEL, _MISSING_ACCESS):
            await reminders.lost_channel(self.app, self.due)
        else:
            await reminders.refused(self.app, self.due)

    async def put_back(self) -> None:
        await reminders.put_back(self.app, self.due)


@dataclass(slots=True)
class _Role:
    app: App
    guild: discord.Guild
    change: RoleChange

    async def claim(self) -> bool:
        return await champions.claim(self.app, self.change)

    async def run(self, turn: Turn) -> None:
        change, role = self.change, discord.Object(self.change.role_id)
        problem = problem_with_role(self.guild, role.id)
        if problem and (change.give or problem is RoleProblem.DELETED):
            await champions.dropped(self.app, change, problem if change.give else None)
            return
        await turn()
        member = await self.guild.fetch_member(change.player_id)
        if (member.get_role(role.id) is not None) != change.give:
            await turn()
            await (member.add_roles if change.give else member.remove_roles)(role)
        await champions.made(self.app, change)

    async def refused(self, fault: discord.HTTPException) -> None:
        problem = RoleProblem.NOT_GIVEN if self.change.give else RoleProblem.NOT_TAKEN_BACK
        has_left = fault.code in (_UNKNOWN_MEMBER, _UNKNOWN_USER)
        await champions.dropped(self.app, self.change, None if has_left else problem)

    async def put_back(self) -> None:
        await champions.put_back(self.app, self.change)


def _nonce(channel_id: int, day: date) -> str:
    """At most 25 characters, which is Discord's limit."""
    return f"{channel_id:x}{day:%Y%m%d}"
