"""Keeps one menu's choice out of the next menu that an edit puts in its place.

The simulator's page remembers what was chosen under a key made from the menu's place in its
message, so an hour could be sent again as a channel. There is no public way to choose the key.
"""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

import discord


def tell_menus_apart() -> None:
    from simcord.preview import _action_plans, _component_projection

    key_shown, key_pressed = _component_projection._control_key, _action_plans._component_key
    _component_projection._control_key = lambda scope, component, path: key_shown(
        scope, component, _identity(component, path)
    )
    _action_plans._component_key = lambda component, path, message_id: key_pressed(
        component, _identity(component, path), message_id
    )


def _identity(component: Mapping[str, Any], path: str) -> str:
    """A button keeps to its place, so that the keyboard's focus stays on it after a move."""
    is_button = component.get("type") == discord.ComponentType.button.value
    return path if is_button else str(component.get("custom_id", path))
