from datetime import UTC, date, datetime, timedelta
from itertools import pairwise
from zoneinfo import ZoneInfo

import pytest

from bot.domain.schedules import LocalHour, post_time

YEAR = [date(2026, 1, 1) + timedelta(n) for n in range(365)]


@pytest.mark.parametrize(
    ("hour", "zone", "day", "utc"),
    [
        (9, "Europe/Berlin", "2026-10-24", "07:00"),
        (9, "Europe/Berlin", "2026-10-25", "08:00"),
        (2, "Europe/Berlin", "2026-03-29", "01:00"),  # Skipped, so when the clocks jump.
        (1, "America/New_York", "2026-11-01", "05:00"),  # It comes twice, and the first counts.
        (8, "Asia/Tokyo", "2026-12-07", "23:00"),
        (9, "Asia/Kolkata", "2026-12-07", "03:30"),
        (6, "Asia/Kolkata", "2026-12-07", "01:00"),  # 00:30, which waits for the podium.
        (0, "UTC", "2026-12-07", "01:00"),
    ],
)
def test_a_post_falls_due_at_the_servers_hour(hour, zone, day, utc):
    due = post_time(LocalHour(hour, zone).first_turn_from(date.fromisoformat(day)))
    assert f"{datetime.fromtimestamp(due, UTC):%F %R}" == f"{day} {utc}"


@pytest.mark.parametrize(
    "zone", ["America/New_York", "Europe/London", "Australia/Lord_Howe", "Pacific/Kiritimati"]
)
def test_each_local_day_has_one_turn_at_the_hour_unless_the_clocks_skip_it(zone):
    for hour in range(24):
        turns = [turn for day in YEAR for turn in LocalHour(hour, zone).turns(day)]
        local = [datetime.fromtimestamp(turn, ZoneInfo(zone)) for turn in turns]
        assert {b.date() - a.date() for a, b in pairwise(local)} == {timedelta(1)}
        skipped = {"America/New_York": 2, "Europe/London": 1, "Australia/Lord_Howe": 2}.get(zone)
        assert sum((each.hour, each.minute) != (hour, 0) for each in local) == (hour == skipped)
