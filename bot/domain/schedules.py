"""What servers and players have asked the bot to send them, and when."""

from __future__ import annotations

from dataclasses import dataclass
from datetime import date, datetime, time
from enum import StrEnum
from zoneinfo import ZoneInfo

from bot.domain.days import DAY, close_of, day_of, start_of

CLAIM_SECONDS = 90
"""How long a process that has claimed a message is left to send it, before it is thought dead."""
_NONCE_SECONDS = 180
"""Discord drops a message whose nonce it has seen in "the past few minutes"."""
MOST_UNHEEDED = 7


@dataclass(frozen=True, slots=True)
class LocalHour:
    hour: int = 1
    time_zone: str = "UTC"

    def turns(self, day: date) -> list[float]:
        """When the clocks there show this hour during the deal of `day`.

        That is once, unless a clock change carries the hour across 00:00 UTC: then one deal has
        no turn, or two. An hour that a change skips comes when the clocks jump.
        """
        zone = ZoneInfo(self.time_zone)
        moments = (
            datetime.combine(local_day, time(self.hour), zone).timestamp()
            for local_day in (day - DAY, day, day + DAY)
        )
        return [moment for moment in moments if day_of(moment) == day]

    def has_come(self, now: float) -> bool:
        """Whether today's deal has had a turn."""
        return any(turn <= now for turn in self.turns(day_of(now)))

    def first_turn_from(self, day: date) -> float:
        return (self.turns(day) or self.turns(day + DAY))[0]

    def next_turn(self, now: float, last_served: date | None) -> float:
        """In the past, if today's is owed. `last_served` is the last deal to have had its turn."""
        today = day_of(now)
        if last_served is None or last_served < today:
            return self.first_turn_from(today)
        second_turns = (turn for turn in self.turns(today)[1:] if turn > now)
        return next(second_turns, self.first_turn_from(today + DAY))


def post_time(turn: float) -> float:
    """A post waits until the day before has closed, and its podium is final."""
    return max(turn, close_of(day_of(turn) - DAY))


def may_be_a_repeat(claimed_at: float | None, day: date, now: float) -> bool:
    """Whether a process died while sending `day`'s message, too long ago for a nonce to help."""
    return claimed_at is not None and start_of(day) <= claimed_at < now - _NONCE_SECONDS


class Stopped(StrEnum):
    """Why a reminder turned itself off. The values are stored."""

    UNDELIVERABLE = "undeliverable"
    UNHEEDED = "unheeded"


@dataclass(frozen=True, slots=True)
class Reminder:
    player_id: int
    hour: int | None = None
    """None while it is off."""
    time_zone: str = "UTC"
    locale: str | None = None
    """That of the player's Discord app when they last changed it."""
    channel_id: int | None = None
    """Their DM, once it has been opened."""
    reminded_day: date | None = None
    """The last deal that needs no more reminding."""
    unheeded: int = 0
    """How many have been sent since the player was last found to have played."""
    stopped: Stopped | None = None
    claimed_at: float | None = None

    @property
    def when(self) -> LocalHour | None:
        return None if self.hour is None else LocalHour(self.hour, self.time_zone)
