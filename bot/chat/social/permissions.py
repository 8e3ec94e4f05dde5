"""Whether the bot can post in a channel, and whether it may hand out a role."""

from __future__ import annotations

import discord

from bot.domain.server import RoleProblem
from engine.language import say


def missing_to_post(interaction: discord.Interaction, channel_id: int) -> list[str] | None:
    """The names of the permissions that the bot lacks there, or None if it cannot tell."""
    guild = interaction.client.get_guild(interaction.guild_id or 0)
    channel = guild.get_channel(channel_id) if guild else None
    if guild and guild.me and channel:
        allowed = channel.permissions_for(guild.me)
    elif channel_id == interaction.channel_id:
        allowed = interaction.app_permissions
    else:
        return None
    needed = {
        # Translators: This and the next are permissions, as Discord's settings name them.
        say("View Channel"): allowed.view_channel,
        say("Send Messages"): allowed.send_messages,
    }
    return [name for name, is_allowed in needed.items() if not is_allowed]


def problem_with_role(guild: discord.Guild, role_id: int) -> RoleProblem | None:
    """Asked when the role is chosen, and again before each time that it is given.

    Discord hides the overwrites of a channel that the bot cannot view, so a role that passes may
    still open one. That is why whoever chooses it must pass `may_give`.
    """
    role = guild.get_role(role_id)
    if role is None:
        return RoleProblem.DELETED
    if role.is_default() or role.managed:
        return RoleProblem.RESERVED
    opened = (channel.overwrites_for(role).pair()[0] for channel in guild.channels)
    if role.permissions.value or any(allowed.value for allowed in opened):
        return RoleProblem.HAS_PERMISSIONS
    if not guild.me or not guild.me.guild_permissions.manage_roles:
        return RoleProblem.NO_MANAGE_ROLES
    return RoleProblem.TOO_HIGH if role >= guild.me.top_role else None


def may_give(guild: discord.Guild, user: discord.User | discord.Member, role_id: int) -> bool:
    """Whether Discord would let this member give the role by hand."""
    if user.id == guild.owner_id:
        return True
    if not isinstance(user, discord.Member) or not (role := guild.get_role(role_id)):
        return False
    return user.guild_permissions.manage_roles and role < user.top_role
