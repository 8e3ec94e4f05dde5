# ruff: noqa: ASYNC240 (A test may wait for the disk.)

import asyncio
import os
import re
import socket
import sys
from pathlib import Path

import pytest
import sqlalchemy as sa
from discord.gateway import DiscordWebSocket
from discord.http import Route

from bot.chat.client import Client
from bot.cli.doctor import examine
from bot.runtime.listening import free_port
from bot.services.app import App
from bot.storage.database import Database
from engine.solver import Solution, Verdict
from tests.bot.cli.databases import break_an_index, execute, fill
from tests.process.loopback import Discord
from tests.process.payloads import APPLICATION, TOKEN

ALL_OK = dict.fromkeys(("settings", "database", "token", "commands", "solver"), "ok")
BEFORE_A_START = ALL_OK | {"commands": "pending"}


@pytest.fixture(autouse=True)
async def discord(own_folder, monkeypatch):
    # Set to what they are, so that they are put back afterwards.
    monkeypatch.setattr(Route, "BASE", Route.BASE)
    monkeypatch.setattr(DiscordWebSocket, "DEFAULT_GATEWAY", DiscordWebSocket.DEFAULT_GATEWAY)
    async with Discord() as discord:
        for name, value in discord.environment.items():
            monkeypatch.setenv(name, value)
        yield discord


@pytest.fixture
def doctor(monkeypatch, capsys):
    """Returns what was printed, having checked that just the check `failing` failed."""
    monkeypatch.setattr("bot.runtime.logs.configure", lambda settings: None)

    async def run(failing=None, commands="pending", **settings):
        for name, value in settings.items():
            monkeypatch.setenv(name, value)
        passed, out = await examine(), capsys.readouterr().out
        expected = ALL_OK | {"commands": "skipped" if failing == "token" else commands}
        expected |= {"table": "ok"} if "TABLE_PORT" in os.environ else {}
        assert statuses(out) == expected | ({failing: "FAILED"} if failing else {}), out
        assert passed == (failing is None)
        assert TOKEN not in out
        assert "s3cret" not in out
        return out

    return run


def statuses(out):
    return {name: status for status, name in re.findall(r"(?m)^(\w+) +(\w+)", out)}


async def test_a_fresh_install_passes_without_a_file_made_or_a_session_opened(discord, tmp_path):
    ours = {"PYTHONPATH": str(Path(__file__).parents[3]), "DATABASE_URL": "sqlite:///new/games.db"}
    pipes = {"stdout": asyncio.subprocess.PIPE, "stderr": asyncio.subprocess.PIPE}
    process = await asyncio.create_subprocess_exec(
        sys.executable, "-m", "bot", "doctor", env=os.environ | ours, **pipes
    )
    out, err = (data.decode() for data in await process.communicate())
    assert (process.returncode, statuses(out), err) == (0, BEFORE_A_START, "")
    assert f"oauth2/authorize?client_id={APPLICATION}" in out
    assert re.search(r"Won deal 1 in \d+ moves", out)
    assert {method for _, method, _ in discord.requests} == {"GET"}
    assert not discord.gateway.identifies
    assert not list(tmp_path.iterdir())


def test_a_bad_setting_skips_only_the_checks_that_need_it(klondike, discord, monkeypatch):
    monkeypatch.setenv("RATE_LIMIT", "fast")
    status, out, _ = klondike("doctor")
    assert (status, list(statuses(out).values())) == (2, ["FAILED", *["skipped"] * 3, "ok"])
    assert "RATE_LIMIT" in out
    assert not discord.requests


async def test_the_tables_port_is_tried_and_left_free(doctor):
    port = free_port()
    out = await doctor(TABLE_URL="https://cards.example.org", TABLE_PORT=str(port))
    assert f"Pass https://cards.example.org/ on to 127.0.0.1, port {port}." in out
    with socket.create_server(("127.0.0.1", port)):
        assert "right only if the bot is running" in await doctor()
    assert "TABLE_HOST" in await doctor("table", TABLE_HOST="a" * 64)


async def test_a_database_in_use_is_up_to_date(doctor, database_url):
    await fill(database_url)
    assert "up to date" in await doctor(DATABASE_URL=database_url)


async def test_an_empty_database_is_not_migrated(doctor, database_url):
    await execute(database_url, "CREATE TABLE another_programs (id INTEGER)")
    assert "no games yet" in await doctor(DATABASE_URL=database_url)
    assert "no games yet" in await doctor()


async def test_a_newer_database_fails(doctor, database_url):
    await fill(database_url)
    await execute(database_url, "UPDATE alembic_version SET version_num = 'future'")
    assert "newer release" in await doctor("database", DATABASE_URL=database_url)


async def test_another_programs_tables_fail(doctor, database_url):
    await execute(database_url, "CREATE TABLE games (id INTEGER)")
    assert "another program's" in await doctor("database", DATABASE_URL=database_url)


async def test_damage_is_found_and_the_file_is_left_alone(doctor, sqlite_url):
    await fill(sqlite_url)
    break_an_index("klondike.db")
    before = Path("klondike.db").read_bytes()
    assert "integrity check" in await doctor("database", DATABASE_URL=sqlite_url)
    assert Path("klondike.db").read_bytes() == before


async def test_a_path_through_a_file_fails(doctor):
    Path("file").touch()
    assert "through a file" in await doctor("database", DATABASE_URL="sqlite:///file/games.db")


async def test_a_read_only_folder_fails(doctor, monkeypatch, tmp_path):
    # A change of mode would not stop root, as which CI runs.
    monkeypatch.setattr("os.access", lambda path, *_, **__: path != tmp_path)
    assert "read-only" in await doctor("database")


async def test_a_read_only_server_fails(doctor, postgres_url):
    name = sa.make_url(postgres_url).database
    await execute(postgres_url, f"ALTER DATABASE {name} SET default_transaction_read_only = on")
    assert "read-only" in await doctor("database", DATABASE_URL=postgres_url)


async def test_a_server_out_of_reach_fails_without_its_password(doctor, tmp_path):
    url = f"postgres://ada:s3cret@/games?host={tmp_path}"
    assert "games on a socket" in await doctor("database", DATABASE_URL=url)


@pytest.mark.parametrize(("token", "said"), [("", "is not set"), ("s3cret", "rejected")])
async def test_a_missing_or_wrong_token_fails(doctor, token, said):
    assert said in await doctor("token", DISCORD_TOKEN=token)


async def test_an_outage_is_not_blamed_on_the_token(doctor, discord):
    discord.fail(503, path="/users/@me")
    assert "Not checked: Discord answered with HTTP 503" in await doctor("token")


async def test_a_discord_that_never_answers_is_given_up_on(doctor, discord, monkeypatch):
    monkeypatch.setattr("bot.cli.doctor._DISCORD_SECONDS", 0.05)
    discord.fail(path="/users/@me", hold=asyncio.Event())
    assert "out of reach" in await doctor("token")


@pytest.mark.parametrize(
    ("portal", "failing", "said"),
    [
        ({"interactions_endpoint_url": "https://example.org"}, "token", "Endpoint URL"),
        ({"bot_require_code_grant": True}, "token", "Code Grant"),
        ({"integration_types_config": {"0": {}}}, None, "Turn on User Install"),
    ],
)
async def test_a_wrong_switch_in_the_portal_is_named(doctor, discord, portal, failing, said):
    assert said not in await doctor()
    discord.application |= portal
    assert said in await doctor(failing)


async def start_the_bot():
    app = App(Database("sqlite:///started.db"))
    await app.db.open()
    async with Client(app) as client:
        await client.login(TOKEN)
    await app.close()


@pytest.mark.parametrize(
    ("allowed", "registered"),
    [
        ("01", {"solitaire": [0, 1], "solitaire-admin": [0]}),
        ("0", {"solitaire": [0], "solitaire-admin": [0]}),
        ("1", {"solitaire": [1]}),
    ],
)
async def test_a_start_registers_what_the_portal_allows(doctor, discord, allowed, registered):
    discord.application["integration_types_config"] = {kind: {} for kind in allowed}
    assert "Missing or different at Discord: /solitaire, " in await doctor()
    await start_the_bot()
    await doctor(commands="ok")
    assert {each["name"]: each["integration_types"] for each in discord.commands} == registered
    assert not discord.refusals


async def test_commands_changed_at_discord_are_named_and_a_start_restores_them(doctor, discord):
    await doctor()
    await start_the_bot()
    await start_the_bot()
    assert discord.syncs == 1
    subcommands = discord.commands[0]["options"]
    subcommands.remove(next(each for each in subcommands if each["name"] == "undo"))
    next(each for each in subcommands if each["name"] == "new")["options"].pop()

    assert "at Discord: /solitaire new, /solitaire undo.\n" in await doctor()
    await start_the_bot()
    await doctor(commands="ok")


async def test_a_solver_that_cannot_win_fails(doctor, monkeypatch):
    nothing = Solution(Verdict.UNKNOWN, (), 0, 0)
    monkeypatch.setattr("engine.solver.solve", lambda *_, **__: nothing)
    assert "found no win" in await doctor("solver")
