"""Which servers are owed the daily post. A post is claimed, sent, and then released."""

from __future__ import annotations

from dataclasses import dataclass
from datetime import date

from bot.domain.days import close_of, day_of
from bot.domain.live_cards import CardKind, LiveCard
from bot.domain.schedules import may_be_a_repeat, post_time
from bot.domain.server import PostProblem, Server
from bot.services.app import App
from bot.services.social import live_cards
from bot.storage import servers


@dataclass(frozen=True, slots=True)
class Post:
    server: Server
    day: date


async def owed(app: App) -> list[Post]:
    """Today's only: the post of a day that has passed would announce a deal that has gone."""
    now = app.clock()
    day = day_of(now)
    async with app.db.read() as connection:
        found = await servers.owed_a_post(
            connection, day, now, lambda when: post_time(when.first_turn_from(day)) <= now
        )
    return [Post(server, day) for server in found]


async def claim(app: App, post: Post) -> bool:
    """Whether the caller, and nobody else, is to send it now."""
    now = app.clock()
    async with app.db.write() as connection:
        if not await servers.claim_post(connection, post.server, post.day, now):
            return False
    if may_be_a_repeat(post.server.claimed_at, post.day, now):
        await sent(app, post)
        return False
    return True


async def sent(app: App, post: Post) -> None:
    async with app.db.write() as connection:
        await servers.release_post(connection, post.server, post.day, None)


async def keep_live(app: App, post: Post, message_id: int, digest: int) -> None:
    """Have the post follow its day until that closes. `digest` is of what it says now."""
    server, day = post.server, post.day
    assert server.channel_id
    follows = (CardKind.DAILY_POST, day.toordinal(), server.id, close_of(day))
    card = LiveCard(message_id, server.channel_id, *follows, changes=1, digest=digest)
    await live_cards.add(app, card)


async def put_back(app: App, post: Post) -> None:
    async with app.db.write() as connection:
        await servers.release_post(connection, post.server, None, None)


async def refused(app: App, post: Post, problem: PostProblem) -> None:
    """A channel that is gone or shut turns posts off, and leaves today's for the next channel."""
    async with app.db.transaction() as connection:
        if problem is PostProblem.REJECTED:
            await servers.release_post(connection, post.server, post.day, problem)
        else:
            await servers.stop_posts(connection, post.server, problem)
            await servers.release_post(connection, post.server, None, None)
