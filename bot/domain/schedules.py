"""What servers and players have asked the bot to send them, and when."""

from __future__ import annotations

from dataclasses import dataclass
from datetime import date, datetime, time
from enum import StrEnum
from zoneinfo import ZoneInfo

from bot.domain.days import DAY, close_of, start_of

CLAIM_SECONDS = 90
"""How long a process that has claimed a message is left to send it, before it is thought dead."""
_NONCE_SECONDS = 180
"""Discord drops a message whose nonce it has seen in "the past few minutes"."""
MOST_UNHEEDED = 7


@dataclass(frozen=True, slots=True)
class LocalHour:
    hour: int = 1
    time_zone: str = "UTC"

    def during(self, day: date) -> float:
        """When the clocks there first show this hour during the deal of `day`.

        An hour that a clock change skips comes when the clocks jump. A change can also push the
        hour just past the deal's end; every deal gets its turn, so it then comes an hour early.
        """
        zone, begins = ZoneInfo(self.time_zone), start_of(day)
        moments = (
            datetime.combine(local_day, time(self.hour), zone).timestamp()
            for local_day in (day - DAY, day, day + DAY, day + 2 * DAY)
        )
        first = next(moment for moment in moments if moment >= begins)
        return first if first < start_of(day + DAY) else first - 3600

    def post_time(self, day: date) -> float:
        """As `during`, but never before the day before has closed and its podium is final."""
        return max(self.during(day), close_of(day - DAY))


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
