from datetime import date, timedelta
from itertools import cycle

import pytest

from engine.language import reading_as
from renderer.charts.results import DailyResult
from renderer.looks import DEFAULT_LOOK, Look, Theme
from renderer.requests import StatsPicture, describe, draw
from tests.renderer.scenes import WORDY_READER, opened

TODAY = date(2026, 12, 25)
FIRST = date(2026, 11, 23)


def render_stats(today, dailies, recent, look=DEFAULT_LOOK):
    return draw(StatsPicture(today, dailies, recent), look)


def stats_alt_text(today, dailies, recent):
    return describe(StatsPicture(today, dailies, recent), DEFAULT_LOOK)


def every_day(today):
    return {today - timedelta(n): result for n, result in zip(range(60), cycle(DailyResult))}


@pytest.mark.parametrize("day", [FIRST, TODAY])
def test_each_kind_of_day_looks_different(day):
    pictures = {render_stats(TODAY, {day: result}, []) for result in DailyResult}
    assert len(pictures | {render_stats(TODAY, {}, [])}) == 4


def test_days_off_the_calendar_and_older_results_are_left_out():
    outside = dict.fromkeys((FIRST - timedelta(1), TODAY + timedelta(1)), DailyResult.WON)
    for show in (render_stats, stats_alt_text):
        assert show(TODAY, outside, [False] + [True] * 20) == show(TODAY, {}, [True] * 20)


def test_the_order_of_results_shows():
    assert render_stats(TODAY, {}, [True, False]) != render_stats(TODAY, {}, [False, True])


@pytest.mark.parametrize("theme", Theme)
def test_a_full_picture_is_small_and_the_size_of_an_empty_one(theme):
    full = render_stats(TODAY, every_day(TODAY), [True, False] * 10, Look(theme))
    assert len(full) < 60_000
    assert opened(full).size == opened(render_stats(TODAY, {}, [])).size


def test_alt_text_names_the_days_and_results():
    dailies = {
        FIRST: DailyResult.WON,
        TODAY: DailyResult.WON,
        date(2026, 12, 1): DailyResult.HELPED,
    }
    assert stats_alt_text(TODAY, dailies, [False, True]) == (
        "Daily deals from 23 Nov to 25 Dec. Won, 2: 23 Nov, 25 Dec. "
        "Won with help, 1: 1 Dec. Recent games: 1 of 2 won. Oldest first: lost, won."
    )


def test_alt_text_says_when_nothing_has_been_played():
    assert stats_alt_text(TODAY, {}, []).endswith("None played. No finished games yet.")


def test_alt_text_fits_on_every_day_of_a_year():
    days = (TODAY + timedelta(n) for n in range(366))
    with reading_as(WORDY_READER):
        assert max(len(stats_alt_text(day, every_day(day), [False] * 20)) for day in days) <= 1024


def test_long_words_follow_the_reader_and_keep_within_the_margins():
    english = render_stats(TODAY, {}, [True, False])
    with reading_as(WORDY_READER):
        wordy = render_stats(TODAY, {}, [True, False])
    assert wordy != english
    for margin in ((0, 0, 16, 720), (824, 0, 840, 720)):
        assert opened(wordy).crop(margin).tobytes() == opened(english).crop(margin).tobytes()
