"""Keeping the slash commands that Discord lists the same as the ones that the bot has."""

from __future__ import annotations

import hashlib
import json
import logging
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

import discord
from discord import app_commands

from bot.chat.transport.translator import CommandTranslator
from bot.storage import notes
from bot.storage.database import Database

log = logging.getLogger(__name__)

Tree = app_commands.CommandTree[Any]
_Payload = Mapping[str, Any]
_SLASH_COMMAND, _ENTRY_POINT = 1, 4


async def prepare(tree: Tree, application: discord.AppInfo) -> None:
    """Make the commands as this application's should be, translations and all."""
    _fit_to_installs(tree, application)
    await tree.set_translator(CommandTranslator())


def _fit_to_installs(tree: Tree, application: discord.AppInfo) -> None:
    """Discord refuses a command made for a kind of install that is off in the portal."""
    in_servers = application.guild_integration_config is not None
    by_users = application.user_integration_config is not None
    if in_servers == by_users:  # Both are on, or Discord did not say.
        return
    for command in tree.get_commands():
        installs, contexts = command.allowed_installs, command.allowed_contexts
        assert installs and contexts, "each of our commands states them"
        installs.guild, installs.user = installs.guild and in_servers, installs.user and by_users
        # Only a user's own install reaches their DMs with others.
        contexts.private_channel = contexts.private_channel and by_users
        if not installs.guild and not installs.user:
            tree.remove_command(command.name)


async def differences(tree: Tree) -> list[str]:
    """The commands that Discord lacks, has in another form, or has and should not."""
    return _differences(await _payload(tree), await _listed(tree))


async def register(tree: Tree, db: Database) -> None:
    """Send the commands if they have changed, here or at Discord, since they were last sent."""
    ours, listed = await _payload(tree), await _listed(tree)
    # The digest covers what `differences` does not compare, such as translations.
    digest = hashlib.sha256(json.dumps(ours, sort_keys=True).encode()).hexdigest()
    application_id = tree.client.application_id
    key = f"commands {application_id}"
    async with db.read() as connection:
        last_sent = await notes.get(connection, key)
    if digest == last_sent and not _differences(ours, listed):
        return
    # Turning Activities on makes an Entry Point command, and Discord refuses a list that leaves
    # it out, as that of `tree.sync` would.
    kept = [command for command in listed if command.get("type") == _ENTRY_POINT]
    await tree.client.http.bulk_upsert_global_commands(application_id, [*ours, *kept])
    async with db.write() as connection:
        await notes.save(connection, key, digest)
    log.info("The slash commands have been sent to Discord.")


def _differences(payload: Sequence[_Payload], listed: Sequence[_Payload]) -> list[str]:
    ours = dict(entry for command in payload for entry in _outline(command))
    slash_commands = [each for each in listed if each.get("type", _SLASH_COMMAND) == _SLASH_COMMAND]
    theirs = dict(entry for command in slash_commands for entry in _outline(command))
    return sorted(name for name in ours | theirs if ours.get(name) != theirs.get(name))


async def _listed(tree: Tree) -> Sequence[_Payload]:
    # Not `tree.fetch_commands`, whose objects misread a command's installs and contexts.
    listed: list[_Payload] = await tree.client.http.get_global_commands(tree.client.application_id)
    return listed


async def _payload(tree: Tree) -> list[dict[str, Any]]:
    if translator := tree.translator:
        return [await each.get_translated_payload(tree, translator) for each in tree.get_commands()]
    return [each.to_dict(tree) for each in tree.get_commands()]


def _outline(node: _Payload, prefix: str = "/") -> Iterator[tuple[str, object]]:
    """Each command and subcommand by its full name, without the fields that Discord fills in."""
    name, options = prefix + node["name"], node.get("options") or ()
    subcommands = [option for option in options if option["type"] in (1, 2)]
    arguments = [
        (
            *(option[field] for field in ("name", "type", "description")),
            bool(option.get("required")),
            [choice["value"] for choice in option.get("choices") or ()],
        )
        for option in options
        if option not in subcommands
    ]
    places = [sorted(node.get(field) or ()) for field in ("integration_types", "contexts")]
    yield name, (node["description"], arguments, places)
    for subcommand in subcommands:
        yield from _outline(subcommand, f"{name} ")
