from datetime import UTC, datetime
from functools import cache

import pytest

from bot.chat.social import reminder, zone_list
from bot.chat.social.time_zones import read_zone, zone_name
from bot.chat.social.zone_list import offsets_at, zones_at
from bot.locales import reader_for
from bot.services.social import reminders
from engine.language import reading_as
from tests.bot.chat.guest import Guest

WINTER, SUMMER = datetime(2026, 12, 7, 12, tzinfo=UTC), datetime(2027, 7, 7, 12, tzinfo=UTC)


@pytest.mark.parametrize(
    ("zone", "spellings"),
    [
        ("Europe/Berlin", ["Europe/Berlin", " berlin ", "europe / berlin", "CET", "Germany"]),
        (
            "America/New_York",
            ["new york", "America/New York", "EST", "Eastern Time", "ＮＥＷ-ＹＯＲＫ"],
        ),
        ("America/Los_Angeles", ["pst", "Pacific Standard Time", "los angeles"]),
        ("America/Sao_Paulo", ["São Paulo", "sao paulo"]),
        ("Europe/Istanbul", ["İstanbul", "ISTANBUL"]),
        ("Europe/London", ["London", "UK", "United Kingdom"]),
        ("Europe/Moscow", ["MSK", "МСК"]),
        ("Asia/Tokyo", ["japan", "Tokyo."]),
        ("Asia/Kolkata", ["India", "Kolkata"]),
        ("UTC", ["utc", "GMT", "UTC+0", "+00:00"]),
        ("Etc/GMT-3", ["UTC+3", "gmt +3", "+03:00", "+0300"]),
        ("Etc/GMT+5", ["UTC-5", "UTC−05:00", "GMT-5"]),
    ],
)
def test_a_zone_is_read_as_people_type_it(zone, spellings):
    assert {text: read_zone(text) for text in spellings} == dict.fromkeys(spellings, zone)


def test_an_offset_is_shown_with_the_sign_that_was_typed():
    assert [zone_name(read_zone(text)) for text in ("UTC+3", "UTC-11")] == ["UTC+3", "UTC-11"]


@pytest.mark.parametrize(
    "text",
    [
        *("IST", "Berlim", "Australia", "UTC+25", "../../etc/passwd", "", "Ankara", "Mumbai"),
        *("Granada", "Córdoba", "Santiago", "Georgia", "Petersburg", "x" * 4000),
    ],
    ids=lambda text: text[:20],
)
async def test_an_unknown_or_shared_name_sets_nothing_and_leads_to_the_question(app, text):
    guest = Guest(app, locale="es-ES")
    await guest.follow("reminder-zone", text)
    assert "¿Qué hora es" in guest.text
    assert (await reminders.get(app, guest.visitor)).time_zone == "UTC"


@pytest.mark.parametrize(
    ("locale", "time", "zone"),
    [
        ("en-US", "5:30\u202fPM (Mon)", "Asia/Kolkata"),
        ("en-US", "5:45\u202fPM (Mon)", "Asia/Kathmandu"),
        ("en-US", "4:00\u202fAM (Mon)", "America/Los_Angeles"),
        ("en-US", "2:00\u202fAM (Tue)", "Pacific/Kiritimati"),
        ("de", "13:00 (Mo)", "Europe/Berlin"),
        ("es-ES", "13:00 (lun)", "Europe/Madrid"),
        ("pt-BR", "09:00 (seg.)", "America/Sao_Paulo"),
        ("ru", "15:00 (пн)", "Europe/Moscow"),
        ("tr", "15:00 (Pzt)", "Europe/Istanbul"),
    ],
)
async def test_the_time_now_leads_to_the_likeliest_zone_first(app, clock, locale, time, zone):
    clock.set("2026-12-07 12:00")
    guest = Guest(app, locale=locale)
    await guest.command(reminder.show)
    await guest.press(next(iter(guest.buttons)))
    await guest.choose(time)
    await guest.choose(next(iter(guest.menu)))
    assert (await reminders.get(app, guest.visitor)).time_zone == zone
    assert time in guest.text


async def test_a_time_that_no_clock_shows_any_more_is_asked_for_again(app):
    guest = Guest(app)
    await guest.follow("zone-list:reminder:0", "-150")  # Newfoundland's, in summer.
    assert "What time is it" in guest.text
    assert [len(menu.placeholder) <= 25 for menu in guest.screen.rows[:2]] == [True, True]


def test_zones_are_told_apart_by_their_clock_changes_and_alike_ones_are_one_choice():
    labels = {zone: label for label, zone in zones_at(-7 * 60, WINTER, "en-US")}
    assert labels["America/Denver"].endswith("(clocks change)")
    assert labels["America/Phoenix"].endswith("(no clock changes)")
    assert "America/Boise" not in labels


@cache
def reads_as_itself(zone):
    return read_zone(zone) == zone


remembered_offset = cache(zone_list._offset)
"""A year of each zone's clocks is the same in every language."""


@pytest.mark.parametrize(
    ("locale", "now"),
    [
        *((locale, WINTER) for locale in ("en-US", "de", "es-419", "ru")),
        *((locale, SUMMER) for locale in ("fr", "pt-BR", "tr")),
    ],
)
def test_every_list_fits_a_menu_and_sets_the_zone_that_it_names(locale, now, monkeypatch):
    monkeypatch.setattr(zone_list, "_offset", remembered_offset)
    assert len(offsets_at(now)) <= 50
    with reading_as(reader_for(locale)):
        for offset in offsets_at(now):
            choices = zones_at(offset, now, locale)
            assert 0 < len(dict(choices)) == len(choices) <= 25
            assert all(len(label) <= 100 and label.endswith(")") for label, _ in choices)
            assert all(reads_as_itself(zone) for _, zone in choices)
