"""The daily's calendar, which is UTC wherever the bot runs."""

from __future__ import annotations

from collections.abc import Iterable
from datetime import UTC, date, datetime, time, timedelta
from typing import NamedTuple

DAY = timedelta(days=1)
_GRACE = 3600


def day_of(now: float) -> date:
    return datetime.fromtimestamp(now, UTC).date()


def start_of(day: date) -> int:
    return int(datetime.combine(day, time(), UTC).timestamp())


def close_of(day: date) -> int:
    """A daily begun on its day can be won until an hour past the day's end."""
    return start_of(day + DAY) + _GRACE


def first_open_day(now: float) -> date:
    return day_of(now - _GRACE)


class Streak(NamedTuple):
    length: int = 0
    best: int = 0
    expires_at: int = 0
    """When the next day's board closes, and the streak can no longer be kept up."""

    def at(self, now: float) -> int:
        return self.length if now < self.expires_at else 0


def streak_of(days_won: Iterable[date]) -> Streak:
    length, best, last = 0, 0, None
    for day in sorted(days_won):
        length = length + 1 if last == day - DAY else 1
        best, last = max(best, length), day
    return Streak(length, best, close_of(last + DAY)) if last else Streak()
