from datetime import date

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.chat.social.dates import read_date
from bot.domain.errors import Refusal

TODAY = date(2026, 12, 26)


@pytest.mark.parametrize(
    "text",
    [
        *("yesterday", " Yesterday ", "2026-12-25", "2026/12/25", "25 Dec", "dec 25", "25/12"),
        *("25th of December", "December 25, 2026", "25.12.26", "friday", "Fri 25 Dec 2026"),
        *("last friday", "1 day ago", "Yesterday, Fri 25 Dec 2026"),
    ],
)
def test_a_day_can_be_written_in_many_ways(text):
    assert read_date(text, TODAY) == date(2026, 12, 25)


@pytest.mark.parametrize("text", ["November", "Nov 2026", "2026-11", "11/2026", "last month"])
def test_a_month_is_a_day_in_it(text):
    assert read_date(text, TODAY).replace(day=1) == date(2026, 11, 1)


def test_a_day_with_no_year_is_the_latest_that_has_passed():
    assert read_date("31 Dec", TODAY) == date(2025, 12, 31)
    assert read_date("29 Feb", TODAY) == date(2024, 2, 29)
    assert read_date("04/04", TODAY) == date(2026, 4, 4)


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("03/04", "4 March in some countries and 3 April in others"),
        ("03/04/2026", "ambiguous"),
        ("2026-12-27", "still to come"),
        ("30 Feb", "not a date"),
        ("0001-01-01", "not a date"),
        ("soon", "not a date"),
    ],
)
def test_a_refusal_gives_the_reason(text, reason):
    with pytest.raises(Refusal, match=reason):
        read_date(text, TODAY)


@given(st.text() | st.text("0123456789/- decmar", max_size=30))
def test_any_text_is_a_past_day_or_a_refusal(text):
    try:
        assert read_date(text, TODAY) <= TODAY
    except Refusal as refusal:
        assert len(str(refusal)) < 200
