"""`klondike doctor`: whether this machine is ready to run the bot. It is safe beside a live one."""

from __future__ import annotations

import asyncio
import sys
from collections.abc import Awaitable
from typing import TypeVar

import aiohttp
import discord
from aiohttp import web

from bot.chat.client import Client, invite_link, point_at
from bot.chat.transport import registration
from bot.domain.errors import SetupError, StorageError
from bot.runtime import logs, settings
from bot.runtime.listening import PortInUse, listening
from bot.runtime.settings import Settings
from bot.services.app import App
from bot.storage import inspection
from bot.storage.database import Database
from engine import Board, Deal, KlondikeError

T = TypeVar("T")

_DISCORD_SECONDS = 20
_MOST_NAMED = 5
_WINNABLE_DEAL = 1


class _Pending(Exception):
    """Something is not as it should be, and the bot's next start puts it right."""


class _Onlooker(Client):
    """Logs in, which is two HTTP requests, and changes nothing."""

    async def setup_hook(self) -> None:
        pass


async def examine() -> bool:
    """Print a line for each check, and return whether all of them passed."""
    try:
        settings = Settings.load()
    except SetupError as error:
        _report("FAILED", "settings", str(error))
        # With a setting unread, these could reach the wrong database or the wrong server.
        for name in ("database", "token", "commands"):
            _report("skipped", name, "This needs the settings.")
        passed = [False]
    else:
        logs.configure(settings)
        _report("ok", "settings", _settings_source())
        passed = [
            await _check("database", _database(settings.database_url)),
            await _check_discord(settings),
        ]
        if settings.table_port:
            passed.append(await _check("table", _table(settings, settings.table_port)))
    passed.append(await _check("solver", _solver()))
    return all(passed)


async def _check(name: str, check: Awaitable[str]) -> bool:
    try:
        _report("ok", name, await check)
    except _Pending as pending:
        _report("pending", name, str(pending))
        return True
    except KlondikeError as error:
        _report("FAILED", name, str(error))
    except Exception as error:  # Its text is a library's, and might quote a secret.
        _report("FAILED", name, f"Unexpected {type(error).__name__}.")
    else:
        return True
    return False


def _report(status: str, name: str, text: str) -> None:
    head = f"{status:<8}{name:<10}"
    print(head + text.replace("\n", "\n" + " " * len(head)), flush=True)


def _settings_source() -> str:
    file = settings.ENV_FILE.absolute()
    return f"From the environment{' and' if file.is_file() else '; there is no'} {file}."


async def _database(url: str) -> str:
    async with inspection.connected(url) as db:
        name, schema = inspection.name_of(db), None
        try:
            if not inspection.is_absent(db):
                async with db.read() as connection:
                    schema = await inspection.read_schema(connection)
                    await inspection.check_integrity(connection)
            await inspection.check_writable(db)
        except StorageError as error:
            raise SetupError(f"{name}: {error}") from None
    if schema is None or schema.found is None:
        return f"{name}: no games yet. The first start sets it up."
    if schema.is_current:
        return f"{name}: up to date."
    return f"{name}: schema {schema.found}. The next start upgrades it, so back it up first."


async def _table(settings: Settings, port: int) -> str:
    """It asks nothing of the public address, which may not lead back here from this machine."""
    host = settings.table_host
    lines = [f"Pass {settings.table_url} on to {host}, port {port}."]
    try:
        async with listening(web.Application(), host, port, "TABLE", most_connections=1):
            pass
    except PortInUse:
        lines.append("That port is in use, which is right only if the bot is running.")
    if not str(settings.table_url).startswith("https:"):
        lines.append("Without https://, it is only for players on this machine or network.")
    return "\n".join(lines)


async def _check_discord(settings: Settings) -> bool:
    """It opens no gateway session, which would spend one of the day's 1,000."""
    point_at(settings.discord_api_url, settings.discord_gateway_url)
    async with _Onlooker(App(Database("sqlite://"))) as client:  # That database is never opened.
        if await _check("token", _token(client, settings)):
            return await _check("commands", _commands(client))
    _report("skipped", "commands", "This needs the token.")
    return False


async def _token(client: Client, settings: Settings) -> str:
    if settings.discord_token is None:
        raise SetupError("DISCORD_TOKEN is not set. See docs/discord.md.")
    await _ask_discord(client.login(settings.discord_token.get_secret_value()))
    application = client.application
    assert application, "set by login"
    if application.interactions_endpoint_url:
        raise SetupError("Clear the portal's Interactions Endpoint URL, or no command will arrive.")
    if application.bot_require_code_grant:
        raise SetupError("Turn off the portal's Requires OAuth2 Code Grant, or invites will fail.")
    lines = [f"Accepted for {application.name}.", f"Invite it with {invite_link(application.id)}"]
    if application.user_integration_config is None:
        lines.append("Turn on User Install in the portal, for play where the bot is not a member.")
    if application.guild_integration_config is None:
        lines.append("Turn on Guild Install in the portal, or no server can invite the bot.")
    return "\n".join(lines)


async def _commands(client: Client) -> str:
    assert client.application, "set by login"
    await registration.prepare(client.tree, client.application)
    if names := await _ask_discord(registration.differences(client.tree)):
        more = f" and {len(names) - _MOST_NAMED} more" if len(names) > _MOST_NAMED else ""
        raise _Pending(
            f"Missing or different at Discord: {', '.join(names[:_MOST_NAMED])}{more}.\n"
            "The next start registers them. If it does not, its log says why."
        )
    return "Discord has the same ones as this release."


async def _ask_discord(request: Awaitable[T]) -> T:
    try:
        return await asyncio.wait_for(request, _DISCORD_SECONDS)
    except discord.LoginFailure:
        raise SetupError("Discord rejected DISCORD_TOKEN. Reset it in the portal.") from None
    except discord.HTTPException as error:
        raise SetupError(f"Not checked: Discord answered with HTTP {error.status}.") from None
    except discord.RateLimited:
        raise SetupError("Not checked: Discord answered with HTTP 429.") from None
    except (aiohttp.ClientError, OSError) as error:
        cause = type(error).__name__
        raise SetupError(f"Not checked: Discord is out of reach ({cause}).") from None


async def _solver() -> str:
    if sys.stderr.isatty():
        print("(Loading the solver. After an install, it is compiled first.)", file=sys.stderr)
    try:
        from engine.solver import solve, warm_up
    except ImportError as error:
        raise SetupError(f"It cannot be loaded: {error}") from None
    warm_up()
    board = Board.deal(Deal.numbered(_WINNABLE_DEAL))
    moves = solve(board, seconds=10).moves
    if not board.play_all(moves).won:
        raise SetupError(f"It found no win of deal {_WINNABLE_DEAL}, which has one.")
    return f"Won deal {_WINNABLE_DEAL} in {len(moves)} moves."
