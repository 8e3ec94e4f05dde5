"""The daily's calendar, which is UTC wherever the bot runs."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping
from datetime import UTC, date, datetime, time, timedelta
from typing import NamedTuple

from bot.domain.records import Outcome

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


def monday_of(day: date) -> date:
    return day - DAY * day.weekday()


class Streak(NamedTuple):
    length: int = 0
    best: int = 0
    expires_at: int = 0
    """When it is too late to keep it up."""

    def at(self, now: float) -> int:
        return self.length if now < self.expires_at else 0


def streak_of_wins(outcomes: Mapping[date, Outcome | None]) -> Streak:
    """A loss ends it at once. A daily that is unplayed or unfinished ends it by closing."""
    streak = _streak((day for day in outcomes if outcomes[day] is Outcome.WON), close_of)
    last_ended = max((day for day in outcomes if outcomes[day]), default=None)
    is_broken = last_ended is not None and outcomes[last_ended] is Outcome.LOST
    return Streak(best=streak.best) if is_broken else streak


def streak_of_days_played(days: Iterable[date]) -> Streak:
    """A daily can be begun only on its own day, so this lapses an hour before a winning streak."""
    return _streak(days, lambda day: start_of(day + DAY))


def _streak(days: Iterable[date], deadline_of: Callable[[date], int]) -> Streak:
    length, best, last = 0, 0, None
    for day in sorted(days):
        length = length + 1 if last == day - DAY else 1
        best, last = max(best, length), day
    return Streak(length, best, deadline_of(last + DAY)) if last else Streak()
