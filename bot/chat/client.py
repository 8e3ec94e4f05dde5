"""The Discord client: it registers the commands and passes events on."""

from __future__ import annotations

import logging
from collections.abc import Awaitable
from contextlib import suppress
from functools import partial

import aiohttp
import discord
import yarl
from discord import app_commands

from bot.chat.commands import Solitaire
from bot.chat.presses import answer_form, answer_press
from bot.chat.request import unknown
from bot.chat.scheduled import hello, messages, publisher
from bot.chat.scheduled.chores import Chore
from bot.chat.scheduled.outbox import Outbox
from bot.chat.social.admin import Admin
from bot.chat.transport import registration
from bot.chat.transport.dispatcher import Dispatcher
from bot.domain.errors import StorageError
from bot.runtime.drawing import Drawing
from bot.services.account import privacy
from bot.services.app import App
from bot.services.social import daily, servers
from bot.services.together import channel_games

log = logging.getLogger(__name__)

_LONGEST_RATE_LIMIT = 30
"""Seconds that discord.py may wait inside a call. For a longer limit it raises `RateLimited`."""


class Client(discord.AutoShardedClient):
    def __init__(
        self,
        app: App,
        shard_count: int | None = None,
        shard_ids: list[int] | None = None,
        drawing: Drawing | None = None,
        connector: aiohttp.BaseConnector | None = None,
    ) -> None:
        super().__init__(
            intents=discord.Intents(guilds=True),
            allowed_mentions=discord.AllowedMentions.none(),
            max_messages=None,
            max_ratelimit_timeout=_LONGEST_RATE_LIMIT,
            connector=connector,
            shard_count=shard_count,
            shard_ids=shard_ids,  # type: ignore[arg-type]  # None is its default.
        )
        self.app, self.dispatcher = app, Dispatcher(app, drawing or Drawing())
        self.tree = app_commands.CommandTree(self)
        self.tree.add_command(Solitaire(self.dispatcher))
        self.tree.add_command(Admin(self.dispatcher))
        self.tree.error(self._on_command_error)
        self.outbox = Outbox()
        self._guilds_of_last_session: dict[int | None, dict[int, discord.Guild]] = {}
        """By shard, then by id."""
        self._guilds_left: dict[int, dict[int, discord.Guild]] = {}
        """Likewise: those that are still cached, though the shard's new session lacks them."""
        self._shards_behind: set[int] = set()
        """Those whose servers may differ from the stored list."""
        self._has_registered = False
        self._registering = Chore("register the slash commands", self._register, patience=20)
        self._listing = Chore("update the list of servers", self._list_servers, patience=900)
        self.publishing = Chore("update live cards", partial(publisher.publish, self, app), every=1)
        by_token = partial(publisher.publish_by_token, self, app, self.dispatcher.drawing)
        self.racing = Chore("update races", by_token, every=0.5)
        self.chores = [
            self._registering,
            self._listing,
            Chore("read the servers' settings", partial(servers.refresh_limits, app)),
            Chore("send posts and reminders", self._send_what_is_owed, patience=900),
            Chore("prepare the daily", partial(daily.prepare, app), patience=900),
            self.publishing,
            self.racing,
            Chore("delete what has expired", partial(privacy.forget_expired, app)),
            Chore("tidy the database", app.db.tidy),
        ]
        """Each is safe to run at any time, from any process."""

    async def setup_hook(self) -> None:
        assert self.application, "set by login"
        await registration.prepare(self.tree, self.application)
        # If this fails, buttons and the commands that Discord already has go on working.
        await self._registering.run()
        log.info("Invite the bot with %s", invite_link(self._application_id))

    async def do_chores(self) -> bool:
        """Run each chore once, in order, and return whether more is waiting."""
        are_behind = [await chore.run() for chore in self.chores]
        return any(are_behind)

    async def on_interaction(self, interaction: discord.Interaction) -> None:
        if interaction.type is discord.InteractionType.component:
            await answer_press(self.dispatcher, interaction)
        elif interaction.type is discord.InteractionType.modal_submit:
            await answer_form(self.dispatcher, interaction)

    async def on_ready(self) -> None:
        log.info("Ready as %s, in %d servers.", self.user, len(self.guilds))

    async def on_shard_ready(self, shard_id: int) -> None:
        """Catch up on the servers that added or removed the bot while the shard had no session."""
        old = self._guilds_of_last_session.pop(shard_id, {})
        left = {guild.id: guild for guild in self.guilds if guild is old.get(guild.id)}
        self._guilds_left[shard_id] = left
        self._shards_behind.add(shard_id)
        await self._listing.run()

    def note_cached_guilds(self, shard_id: int | None) -> None:
        """Call it before a new session, so that the servers which the bot has left can be told.

        A new session gives a new object for each server that the bot is still in. discord.py
        keeps the old objects of the others in its cache.
        """
        on_shard = {guild.id: guild for guild in self.guilds if guild.shard_id == shard_id}
        self._guilds_of_last_session[shard_id] = on_shard

    async def on_guild_join(self, guild: discord.Guild) -> None:
        await self._record(guild, self._joined(guild))

    async def on_guild_available(self, guild: discord.Guild) -> None:
        """A server that seemed to have gone may only have had an outage."""
        if self.is_ready():  # At the start, `on_shard_ready` notes them all at once.
            await self.on_guild_join(guild)

    async def on_guild_remove(self, guild: discord.Guild) -> None:
        # In an outage this event can come without its flag. The next session shows the truth.
        if not guild.unavailable:
            await self._record(guild, servers.left(self.app, guild.id))

    async def on_guild_channel_delete(self, channel: discord.abc.GuildChannel) -> None:
        await self._forget_channel(channel.id)

    async def on_raw_thread_delete(self, thread: discord.RawThreadDeleteEvent) -> None:
        await self._forget_channel(thread.thread_id)

    async def _forget_channel(self, channel_id: int) -> None:
        with suppress(StorageError):  # It is then deleted once it has lain unused for long enough.
            await channel_games.forget(self.app, channel_id)

    async def _joined(self, guild: discord.Guild) -> None:
        await servers.joined(self.app, self._application_id, guild.id)
        await hello.greet_if_new(self, self.app, guild)

    async def _record(self, guild: discord.Guild, change: Awaitable[None]) -> None:
        """Store that the bot has joined or left a server, or else leave that to the chore."""
        try:
            await change
        except StorageError as error:
            log.error("Could not record joining or leaving a server: %s", error)
            self._shards_behind.add(guild.shard_id)

    async def _list_servers(self) -> None:
        # A shard that has yet to be ready has not been told of all its servers.
        for shard_id in self._shards_behind & self._guilds_left.keys():
            self._shards_behind.discard(shard_id)
            try:
                await self._reconcile(shard_id)
            except BaseException:
                self._shards_behind.add(shard_id)
                raise

    async def _reconcile(self, shard_id: int) -> None:
        def is_ours(guild_id: int) -> bool:
            return (guild_id >> 22) % (self.shard_count or 1) == shard_id

        left = self._guilds_left[shard_id]
        present = {guild.id for guild in self.guilds if guild is not left.get(guild.id)}
        here = list(filter(is_ours, present))
        await servers.reconcile(self.app, self._application_id, here, is_ours)
        for guild in filter(None, map(self.get_guild, here)):
            await hello.greet_if_new(self, self.app, guild)

    async def _register(self) -> None:
        if not self._has_registered:
            await registration.register(self.tree, self.app.db)
            self._has_registered = True

    async def _send_what_is_owed(self) -> bool:
        is_behind = await messages.run_round(self, self.app, self.outbox)
        if fault := self.outbox.halted_by:
            raise fault
        return is_behind

    @property
    def _application_id(self) -> int:
        assert self.application_id, "set by login"
        return self.application_id

    async def _on_command_error(
        self, interaction: discord.Interaction, error: app_commands.AppCommandError
    ) -> None:
        """Reached before any handler: Discord sent a command or an option that is not ours."""
        log.warning("A command could not be read: %s", error)
        if interaction.type is not discord.InteractionType.autocomplete:
            await self.dispatcher.answer(interaction, unknown)


def invite_link(application_id: int) -> str:
    posting = discord.Permissions(view_channel=True, send_messages=True, attach_files=True)
    return discord.utils.oauth_url(application_id, permissions=posting)


def point_at(api_url: str | None, gateway_url: str | None) -> None:
    """Send discord.py to a proxy or a test server. It has no public way to say so."""
    if api_url:
        discord.http.Route.BASE = api_url.rstrip("/")
    if gateway_url:
        discord.gateway.DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(gateway_url)
