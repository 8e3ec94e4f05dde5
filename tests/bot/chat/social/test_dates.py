import re
import subprocess
import sys
from datetime import date

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.chat.social.dates import read_date
from bot.domain.errors import Refusal
from engine.language import tell

TODAY = date(2026, 12, 26)


@pytest.mark.parametrize(
    "text",
    [
        *("yesterday", " Yesterday ", "2026-12-25", "2026/12/25", "25 Dec", "dec 25", "25/12"),
        *("25th of December", "December 25, 2026", "25.12.26", "friday", "Fri 25 Dec 2026"),
        *("last friday", "1 day ago", "Yesterday, Fri 25 Dec 2026"),
        *("the 25th of December", "25th", "on the 25th", "25", "Friday the 25th", "a day ago"),
        *("one day ago", "٢٥ Dec", "２５ DEC", "“25 Dec”"),
        *(
            "2\ufe0f\u20e35\ufe0f\u20e3 dec",
            "25dec",
            "25-Dec-26",
            "yesterday, friday",
            "yesterday?",
        ),
    ],
)
def test_a_day_can_be_written_in_many_ways(text):
    assert read_date(text, TODAY) == date(2026, 12, 25)


@pytest.mark.parametrize(
    ("text", "day"),
    [
        ("the 21st of December", date(2026, 12, 21)),
        ("21st", date(2026, 12, 21)),
        ("3rd", date(2026, 12, 3)),
        ("3 Sept", date(2026, 9, 3)),
        ("31st", date(2026, 10, 31)),
        ("two days ago", date(2026, 12, 24)),
        ("the day before yesterday", date(2026, 12, 24)),
        ("twenty one days ago", date(2026, 12, 5)),
        ("2 weeks ago", date(2026, 12, 12)),
        ("٢٤ Dec", date(2026, 12, 24)),
        ("Fri 03/04", date(2026, 4, 3)),
        ("a month ago", date(2026, 11, 26)),
        ("saturday", TODAY),
        ("last saturday", date(2026, 12, 19)),
    ],
)
def test_each_text_is_its_own_day(text, day):
    assert read_date(text, TODAY) == day


@pytest.mark.parametrize("text", ["November", "Nov 2026", "2026-11", "11/2026", "last month"])
def test_a_month_is_a_day_in_it(text):
    assert read_date(text, TODAY).replace(day=1) == date(2026, 11, 1)


def test_a_day_with_no_year_is_the_latest_that_has_passed():
    assert read_date("31 Dec", TODAY) == date(2025, 12, 31)
    assert read_date("29 Feb", TODAY) == date(2024, 2, 29)
    assert read_date("04/04", TODAY) == date(2026, 4, 4)
    assert read_date("31st", date(2026, 3, 1)) == date(2026, 1, 31)


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("03/04", "4 Mar 2026 in some countries and Fri 3 Apr 2026 in others"),
        ("03/04/2026", "ambiguous"),
        ("2026-12-27", "still to come"),
        ("30 Feb", "not a date"),
        *((text, "not a date") for text in ("Dec 32", "13/13", "2025", "last year", "a", "3 days")),
        *((text, "not a date") for text in ("5pm", "at 15", "25 Dec at 15", "9.30", "3 hours ago")),
        *((text, "not a date") for text in ("Dec 25 and 26", "next friday", "25 Dec" + " " * 95)),
        *((text, "not a date") for text in ("0001-01-01", "-1", "monday last week")),
        ("26-12-24", "ambiguous"),
        ("tomorrow", "still to come"),
        ("Mon 25 Dec 2026", "two different days"),
        *((text, "not a date") for text in ("today 25 Dec", "today-1", "last month 15")),
        *((text, "not a date") for text in ("soon", "፩ days ago", "፩ Dec", "yesterday at 1", "11")),
        *((text, "not a date") for text in ("today+1", "1.5 days ago", "yesterday week", "", "th")),
        *((text, "not a date") for text in ("25 Dec 🙂", "25 Dec" + " " * 60 + "x", "12:25", "of")),
    ],
)
def test_a_refusal_gives_the_reason(text, reason):
    with pytest.raises(Refusal) as refusal:
        read_date(text, TODAY)
    assert re.search(reason, tell(refusal.value.args[0]))


@given(st.text() | st.text("0123456789/- decmar", max_size=30))
def test_any_text_is_a_past_day_or_a_refusal(text):
    try:
        assert read_date(text, TODAY) <= TODAY
    except Refusal as refusal:
        assert len(str(refusal)) < 200


def test_the_bot_starts_without_dateparser():
    check = "import sys, bot.chat.client; print('dateparser' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", check], text=True).strip() == "False"


@pytest.mark.parametrize(("text", "why"), [("03/04", "ambiguous"), ("1 Nov", "dealt no daily")])
async def test_a_refused_daily_offers_recent_days_to_practise(ada, clock, text, why):
    await ada.slash("daily")
    clock.set("2026-12-08 12:00")
    refusal = await ada.slash("daily", date=text)
    assert why in refusal.content
    assert "A past daily" in (await ada.choose("Yesterday, Mon 7 Dec 2026", refusal)).content


async def test_a_refused_leaderboard_offers_recent_days_of_the_same_ranking(club, ada):
    refusal = await ada.slash("leaderboard", board="week", date="@everyone")
    assert refusal.ephemeral
    assert "@everyone" not in refusal.content
    await ada.choose("Today, Mon 7 Dec 2026", refusal)
    (shown,) = [m for m in club.channel.history() if "week of Mon 7 Dec 2026" in m.content]
    assert not shown.flags.ephemeral, "it is public, as the command's answer is"
