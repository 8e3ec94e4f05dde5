from datetime import UTC, date, datetime, timedelta
from zoneinfo import ZoneInfo

import pytest

from bot.domain.days import start_of
from bot.domain.schedules import LocalHour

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
        (19, "America/New_York", "2026-11-01", "23:00"),  # No 19:00 falls within this deal.
    ],
)
def test_a_post_falls_due_at_the_servers_hour(hour, zone, day, utc):
    due = LocalHour(hour, zone).post_time(date.fromisoformat(day))
    assert f"{datetime.fromtimestamp(due, UTC):%F %R}" == f"{day} {utc}"


@pytest.mark.parametrize(
    "zone", ["America/New_York", "Europe/London", "Australia/Lord_Howe", "Pacific/Kiritimati"]
)
def test_every_deal_gets_one_turn_and_all_but_a_clock_changes_are_on_the_hour(zone):
    for hour in range(24):
        moments = {day: LocalHour(hour, zone).during(day) for day in YEAR}
        assert all(0 <= at - start_of(day) < 86400 for day, at in moments.items())
        local = [datetime.fromtimestamp(at, ZoneInfo(zone)) for at in moments.values()]
        assert sum((each.hour, each.minute) != (hour, 0) for each in local) <= 1
