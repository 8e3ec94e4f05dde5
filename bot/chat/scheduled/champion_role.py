"""The calls to Discord that find a server's champion, and move the role."""

from __future__ import annotations

from dataclasses import dataclass

import discord

from bot.chat.scheduled import error_codes
from bot.chat.scheduled.outbox import ScheduledMessage, Turn
from bot.chat.social.permissions import problem_with_role
from bot.domain.server import RoleChange, RoleProblem
from bot.services.app import App
from bot.services.social import champions


async def decisions(client: discord.Client, app: App) -> list[ScheduledMessage]:
    return [
        _Decision(app, guild, decision)
        for decision in await champions.to_decide(app)
        if (guild := client.get_guild(decision.guild_id)) and not guild.unavailable
    ]


async def changes(client: discord.Client, app: App) -> list[ScheduledMessage]:
    return [
        _Change(app, guild, change)
        for change in await champions.owed(app)
        if (guild := client.get_guild(change.guild_id)) and not guild.unavailable
    ]


@dataclass(slots=True)
class _Decision:
    """It changes nothing in Discord, so it needs no claim."""

    app: App
    guild: discord.Guild
    decision: champions.Decision

    async def claim(self) -> bool:
        return True

    async def run(self, turn: Turn) -> None:
        candidates = await champions.candidates(self.app, self.decision)
        for player_id in candidates:
            await turn()
            if member := await _member(self.guild, player_id):
                holds = member.get_role(self.decision.role_id) is not None
                await champions.crown(self.app, self.decision, candidates, player_id, holds=holds)
                return
        await champions.crown(self.app, self.decision, candidates, None)

    async def refused(self, fault: discord.HTTPException) -> None:
        """The leader is crowned, and any trouble in giving them the role is told to the admins."""
        candidates = await champions.candidates(self.app, self.decision)
        await champions.crown(self.app, self.decision, candidates, next(iter(candidates), None))

    async def put_back(self) -> None:
        pass


@dataclass(slots=True)
class _Change:
    app: App
    guild: discord.Guild
    change: RoleChange

    async def claim(self) -> bool:
        return await champions.claim(self.app, self.change)

    async def run(self, turn: Turn) -> None:
        change, role = self.change, discord.Object(self.change.role_id)
        problem = problem_with_role(self.guild, role.id)
        if problem and (change.give or problem is RoleProblem.DELETED):
            await champions.dropped(self.app, change, problem if change.give else None)
            return
        await turn()
        member = await self.guild.fetch_member(change.player_id)
        if (member.get_role(role.id) is not None) != change.give:
            await turn()
            await (member.add_roles if change.give else member.remove_roles)(role)
        await champions.made(self.app, change)

    async def refused(self, fault: discord.HTTPException) -> None:
        problem: RoleProblem | None
        if fault.code in error_codes.NOT_A_MEMBER:
            problem = None
        elif fault.code == error_codes.NEEDS_TWO_FACTOR:
            problem = RoleProblem.TWO_FACTOR
        else:
            problem = RoleProblem.NOT_GIVEN if self.change.give else RoleProblem.NOT_TAKEN_BACK
        await champions.dropped(self.app, self.change, problem)

    async def put_back(self) -> None:
        await champions.put_back(self.app, self.change)


async def _member(guild: discord.Guild, player_id: int) -> discord.Member | None:
    try:
        return await guild.fetch_member(player_id)
    except discord.NotFound as fault:
        if fault.code not in error_codes.NOT_A_MEMBER:
            raise
        return None
