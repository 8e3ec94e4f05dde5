"""`klondike demo`: this same bot, in a browser page that simulates Discord on loopback."""

from __future__ import annotations

import asyncio
import logging
import signal
import sys
import webbrowser
from contextlib import suppress
from datetime import UTC, datetime
from itertools import count
from pathlib import Path
from typing import TYPE_CHECKING

import discord

from bot.chat.client import Client
from bot.chat.scheduled import hello
from bot.cli.demo_client import DemoClient
from bot.cli.demo_menus import tell_menus_apart
from bot.cli.demo_time import DemoClock, DemoCommands
from bot.domain.errors import SetupError
from bot.runtime.listening import free_port
from bot.runtime.settings import sqlite_url
from bot.runtime.tasks import in_the_background
from bot.services.account import visitors
from bot.services.app import App
from bot.storage import notes
from bot.storage import players as stored_players
from bot.storage.database import Database
from bot.table.server import serving_table

if TYPE_CHECKING:
    import simcord
    from simcord.preview import Preview

_PATIENCE = 600
"""Seconds that the page waits for a reply. The first daily waits for the solver to compile."""
_CHORES_EVERY = 20
_PORT_NOTE = "demo table port"
_WELCOME = (
    "**This is the Klondike demo.** Type `/solitaire play` to play, or `/solitaire table` to drag "
    "the cards. **Viewing as** switches between two players and an admin, who can play "
    "`/solitaire together` or `/solitaire race`. `/demo next-day` moves on a day."
)
_HOW_TO_START = (
    "The demo is running, and Ctrl+C stops it. On a first start, hints and the daily wait a minute "
    "for the solver.\nOpen this link, and type / there for the commands:\n"
)


async def serve(database: Path, port: int | None, *, browser: bool) -> None:
    try:
        import simcord
    except ImportError:
        raise SetupError('The demo needs an extra: pip install ".[demo]"') from None
    logging.getLogger("bot").setLevel(logging.WARNING)  # So that no news buries the link.
    tell_menus_apart()
    db = Database(sqlite_url(database))
    clock = DemoClock(db)
    app = App(db, clock=clock)
    client = DemoClient(app, shard_count=1)
    commands = DemoCommands(client, clock)
    client.tree.add_command(commands)
    is_stopping = False
    try:
        await db.open()
        is_first_start = not await clock.load()
        table_port = await _table_port(db)
        app.table_url = f"http://127.0.0.1:{table_port}/"
        # Started out here, or the simulator would count it as the bot's work and wait for it.
        app.solver.start()
        async with (
            serving_table(app, client.dispatcher.drawing, "127.0.0.1", table_port),
            simcord.run(client, shard_count=1, settle_timeout=_PATIENCE) as env,
        ):
            channel, other, people = await _furnish(env, client, is_first_start=is_first_start)
            await client.watch(channel.id, people, [other])
            preview = env.preview(
                channel, viewers=people, layout="channel", port=port, presentation_time=clock.now
            )
            async with preview as page, in_the_background(_do_chores(env, client, page)):
                # The page counts "closes in 5 hours" from this.
                commands.on_moved = lambda: setattr(page, "capture_time", clock.now)
                await _show(page, browser=browser)
                is_stopping = True
    except simcord.SetupError:
        if not is_stopping:  # The simulator objects to being stopped in the middle of a press.
            raise
    except OSError as error:
        raise SetupError(f"The demo cannot listen on port {port}: {error.strerror}.") from None
    finally:
        await app.close()


async def _table_port(db: Database) -> int:
    """The same as last time if that is free, so that a table which is still open reconnects."""
    async with db.write() as connection:
        port = free_port(preferred=int(await notes.get(connection, _PORT_NOTE) or 0))
        await notes.save(connection, _PORT_NOTE, str(port))
    return port


async def _furnish(
    env: simcord.Env, client: Client, *, is_first_start: bool
) -> tuple[simcord.ChannelHandle, simcord.ChannelHandle, list[simcord.MemberActor]]:
    """A server with the channel that is shown, another, and its people.

    The simulator gives out ids in order, so new things go last, or stored games lose their owners.
    """
    guild = env.create_guild("Klondike demo")
    channel = guild.create_text_channel("solitaire")
    players = [guild.add_member(env.create_user(name)) for name in ("player-one", "player-two")]
    powers = discord.Permissions(manage_guild=True, manage_roles=True)
    managers = guild.create_role("Admins", permissions=powers)
    admin = guild.add_member(env.create_user("admin"), roles=[managers])
    guild.create_role("Champion")
    other = guild.create_text_channel("general")
    await env.settle()
    await client.get_partial_messageable(channel.id).send(_WELCOME)
    if is_first_start:
        await hello.greet(client, client.app, client.guilds[0])
        await admin.slash(channel, "solitaire-admin channel", channel=channel)
    # A deal may cost a Vegas stake, so none is made unasked but a new player's first.
    app, first = client.app, players[0]
    if not await _has_played(app, first) or await visitors.game_to_resume(app, first.id):
        await first.slash(channel, "solitaire play")
    return channel, other, [*players, admin]


async def _has_played(app: App, person: simcord.MemberActor) -> bool:
    async with app.db.read() as connection:
        return await stored_players.get(connection, person.id) is not None


async def _do_chores(env: simcord.Env, client: Client, page: Preview) -> None:
    import simcord

    is_page_behind, chores_due = False, 0
    for second in count():
        requests, solver = len(env.http_requests), client.app.solver
        # The chores would wait for the solver, and live cards with them.
        if second >= chores_due and (solver.ready or solver.has_failed):
            chores_due = second + _CHORES_EVERY
            await client.do_chores()
        else:
            await client.publishing.run()
            await client.racing.run()
        sent = (call.path for call in env.http_requests[requests:] if call.method != "GET")
        is_page_behind |= any(path.startswith(("/channels/", "/webhooks/")) for path in sent)
        # The page counts "starts in 5 seconds" from this.
        page.capture_time = datetime.fromtimestamp(client.app.clock(), UTC)
        if is_page_behind:
            with suppress(simcord.SetupError):  # A press is under way, so try next time.
                await page.refresh()
                is_page_behind = False
        await asyncio.sleep(1)


async def _show(page: Preview, *, browser: bool) -> None:
    """Until the page is closed, or the process is told to stop."""
    closed = asyncio.ensure_future(page.wait_closed())
    for number in (signal.SIGINT, signal.SIGTERM):
        with suppress(NotImplementedError):
            asyncio.get_running_loop().add_signal_handler(number, closed.cancel)
    print(_HOW_TO_START, file=sys.stderr, flush=True)
    print(page.url, flush=True)
    if browser:
        await asyncio.to_thread(webbrowser.open, page.url)
    await asyncio.wait([closed])
