"""A server's settings. The values of the enums are stored."""

from __future__ import annotations

from collections.abc import Collection
from dataclasses import dataclass, field
from datetime import date
from enum import StrEnum

from bot.domain.schedules import LocalHour


class PublicGames(StrEnum):
    ANYWHERE = "anywhere"
    CHOSEN = "chosen"
    NOWHERE = "nowhere"


class PostProblem(StrEnum):
    CHANNEL_DELETED = "channel_deleted"
    FORBIDDEN = "forbidden"
    REJECTED = "rejected"


class RoleProblem(StrEnum):
    DELETED = "deleted"
    RESERVED = "reserved"
    HAS_PERMISSIONS = "has_permissions"
    NO_MANAGE_ROLES = "no_manage_roles"
    TOO_HIGH = "too_high"
    TWO_FACTOR = "two_factor"
    NOT_GIVEN = "not_given"
    NOT_TAKEN_BACK = "not_taken_back"


@dataclass(frozen=True, slots=True)
class Server:
    id: int
    channel_id: int | None = None
    """Of the daily post, if it is on."""
    when: LocalHour = field(default_factory=LocalHour)
    announced_day: date | None = None
    claimed_at: float | None = None
    """When a process began to send the post, until it has finished."""
    problem: PostProblem | None = None
    public_games: PublicGames = PublicGames.ANYWHERE
    public_channels: tuple[int, ...] = ()
    role_id: int | None = None
    """For the week's champion."""
    role_problem: RoleProblem | None = None
    language: str | None = None
    """The admins' choice. None follows `locale`."""
    locale: str | None = None
    """The server's own, as Discord last gave it."""

    def allows_public_game(self, channel_and_parent: Collection[int]) -> bool:
        if self.public_games is PublicGames.CHOSEN:
            return any(channel in self.public_channels for channel in channel_and_parent)
        return self.public_games is PublicGames.ANYWHERE


@dataclass(frozen=True, slots=True)
class RoleChange:
    """The champion's role, yet to be given to a player or taken from them."""

    guild_id: int
    player_id: int
    role_id: int
    give: bool
