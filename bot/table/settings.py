"""The settings that bear on the table. They are the player's own, so chat follows them too."""

from __future__ import annotations

from dataclasses import replace
from typing import Any, get_args

from bot.domain.records import Player
from bot.locales import languages
from bot.presenters import settings as words
from bot.services.account import visitors
from bot.services.app import App
from bot.table import commands
from bot.table.replies import Json
from engine.language import say
from renderer.looks import Theme

_SWITCHES: tuple[str, ...] = get_args(commands.Switch)


async def change(app: App, player_id: int, command: commands.ChangeSettings) -> None:
    values: dict[str, Any] = {str(name): on for name, on in command.switches.items()}
    if command.theme:
        values["theme"] = command.theme.value
    if command.language:
        values["language"] = command.language if command.language in languages() else None
    await visitors.change(app, player_id, lambda player: replace(player, **values))


def values_json(player: Player) -> Json:
    switches = {name: getattr(player, name) for name in _SWITCHES}
    return switches | {"theme": player.theme, "language": player.language or words.AS_DISCORD}


def form_json() -> Json:
    """The words of the page's form."""
    explained = {name: say(text) for name, text in words.EXPLAINED.items()}
    return {
        "switches": {name: explained.get(name) or say(words.NAMES[name]) for name in _SWITCHES},
        "theme": {theme.value: theme.label for theme in Theme},
        "language": words.language_names(languages()),
    }
