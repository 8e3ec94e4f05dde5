"""What the bot sends by the clock: daily posts, reminders and the champion's role.

Each message carries a nonce, so that Discord drops a repeat of one that got through unnoticed.
"""

from __future__ import annotations

import random
from dataclasses import dataclass
from datetime import date

import discord

from bot.chat.live import digest_of
from bot.chat.scheduled import champion_role, error_codes
from bot.chat.scheduled.daily_post import announcement
from bot.chat.scheduled.outbox import CALLS_A_SECOND, Outbox, ScheduledMessage, Turn
from bot.chat.social import reminder
from bot.chat.social.server_language import reader_of
from bot.chat.transport.replies import message_parts
from bot.domain.server import PostProblem
from bot.locales import reader_for
from bot.services.app import App
from bot.services.social import clock_changes, daily, posts, reminders
from engine.language import reading_as

_MOST_A_ROUND = 1000
"""Of each kind, so that a crowd of reminders holds up a post for only a minute or so."""
_POST_PROBLEMS = {
    error_codes.UNKNOWN_CHANNEL: PostProblem.CHANNEL_DELETED,
    error_codes.MISSING_ACCESS: PostProblem.FORBIDDEN,
    error_codes.MISSING_PERMISSIONS: PostProblem.FORBIDDEN,
}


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
    await clock_changes.owe_second_turns(app)
    to_post: list[ScheduledMessage] = [
        _Post(client, app, post)
        for post in await posts.owed(app)
        if (post.server.id >> 22) % count in shards
    ]
    due = await reminders.owed(app, _MOST_A_ROUND) if 0 in shards else []
    to_remind: list[ScheduledMessage] = [_Reminder(client, app, each) for each in due]
    to_decide = await champion_role.decisions(client, app)
    is_behind = await _send(outbox, to_post, to_remind, to_decide)
    if outbox.halted_by:
        return False
    return await _send(outbox, await champion_role.changes(client, app)) or is_behind


async def _send(outbox: Outbox, *kinds: list[ScheduledMessage]) -> bool:
    """Send a round's share of each kind, and return whether more is waiting."""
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
            screen = await announcement(self.app, server.id, day)
        await turn()
        channel = self.client.get_partial_messageable(server.channel_id)
        message = await channel.send(nonce=_nonce(server.channel_id, day), **message_parts(screen))
        await posts.keep_live(self.app, self.post, message.id, digest_of(screen))
        await posts.sent(self.app, self.post)

    async def refused(self, fault: discord.HTTPException) -> None:
        if fault.code in error_codes.PASSING:
            await self.put_back()
        else:
            problem = _POST_PROBLEMS.get(fault.code, PostProblem.REJECTED)
            await posts.refused(self.app, self.post, problem)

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
            await reminders.opened(self.app, self.due.reminder, channel_id)
        with reading_as(reader_for(self.due.language, self.due.reminder.locale)):
            parts = message_parts(reminder.message(self.due))
        await turn()
        channel = self.client.get_partial_messageable(channel_id)
        await channel.send(nonce=_nonce(channel_id, self.due.day), **parts)
        await reminders.sent(self.app, self.due)

    async def refused(self, fault: discord.HTTPException) -> None:
        # A stored DM is no use once the database has been moved to another application.
        is_lost = fault.code in (error_codes.UNKNOWN_CHANNEL, error_codes.MISSING_ACCESS)
        if fault.code in error_codes.TAKES_NO_DMS:
            await reminders.undeliverable(self.app, self.due.reminder)
        elif fault.code in error_codes.PASSING:
            await self.put_back()
        elif is_lost and self.due.reminder.channel_id:
            await reminders.lost_channel(self.app, self.due)
        else:
            await reminders.skipped(self.app, self.due)

    async def put_back(self) -> None:
        await reminders.put_back(self.app, self.due)


def _nonce(channel_id: int, day: date) -> str:
    """At most 25 characters, which is Discord's limit."""
    return f"{channel_id:x}{day:%Y%m%d}"
