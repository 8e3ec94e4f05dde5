"""The Discord client: it registers the commands and passes events on."""

from __future__ import annotations

import logging
from collections.abc import Awaitable

import aiohttp
import discord
import yarl
from discord import app_commands

from bot.chat.commands import Solitaire
from bot.chat.presses import answer_form, answer_press
from bot.chat.request import unknown
from bot.chat.scheduled import messages, publisher
from bot.chat.scheduled.outbox import Outbox
from bot.chat.social.admin import Admin
from bot.chat.transport import registration
from bot.chat.transport.dispatcher import Dispatcher
from bot.runtime.drawing import Drawing
from bot.services.account import privacy
from bot.services.app import App
from bot.services.social import daily, servers
from engine import KlondikeError

log = logging.getLogger(__name__)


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

    async def setup_hook(self) -> None:
        assert self.application, "set by login"
        await registration.prepare(self.tree, self.application)
        await registration.register(self.tree, self.app.db)
        log.info("Invite the bot with %s", invite_link(self._application_id))

    async def do_chores(self) -> bool:
        """What falls due by the clock. It is safe to call at any time, from any process.

        Returns whether more is waiting to be sent.
        """
        app = self.app
        await _logging_faults("read the servers' settings", servers.refresh_limits(app))
        sending = messages.run_round(self, app, self.outbox)
        is_behind = await _logging_faults("send posts and reminders", sending)
        await _logging_faults("prepare the daily", daily.prepare(app))
        await _logging_faults("edit live cards", publisher.publish(self, app))
        await _logging_faults("delete what has expired", privacy.forget_expired(app))
        await _logging_faults("tidy the database", app.db.tidy())
        return bool(is_behind)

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
        present = {guild.id for guild in self.guilds if guild is not old.get(guild.id)}

        def is_ours(guild_id: int) -> bool:
            return (guild_id >> 22) % (self.shard_count or 1) == shard_id

        here = list(filter(is_ours, present))
        catch_up = servers.reconcile(self.app, self._application_id, here, is_ours)
        await _logging_faults("update the list of servers", catch_up)

    def note_cached_guilds(self, shard_id: int | None) -> None:
        """Call it before a new session, so that the servers which the bot has left can be told.

        A new session gives a new object for each server that the bot is still in. discord.py
        keeps the old objects of the others in its cache.
        """
        on_shard = {guild.id: guild for guild in self.guilds if guild.shard_id == shard_id}
        self._guilds_of_last_session[shard_id] = on_shard

    async def on_guild_join(self, guild: discord.Guild) -> None:
        await _logging_faults(
            "add a server", servers.joined(self.app, self._application_id, guild.id)
        )

    async def on_guild_remove(self, guild: discord.Guild) -> None:
        # In an outage this event can come without its flag. The next session shows the truth.
        if not guild.unavailable:
            await _logging_faults("delete a server's data", servers.left(self.app, guild.id))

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


async def _logging_faults(task: str, work: Awaitable[object]) -> object:
    try:
        return await work
    except KlondikeError as error:
        log.error("Could not %s: %s", task, error)
    except Exception:
        log.exception("Could not %s", task)
    return None
