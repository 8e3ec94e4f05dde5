import pytest

from bot.chat.social.time_zones import read_zone, zone_name
from bot.domain.errors import Refusal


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
    ("text", "told"),
    [
        ("IST", "Asia/Kolkata"),
        ("Berlim", "Europe/Berlin"),
        ("Australia", "Australia/"),
        ("UTC+5:30", "Type a large city"),
        ("UTC+25", "Type a large city"),
        ("../../etc/passwd", "Type a large city"),
        ("", "Type a large city"),
    ],
)
def test_what_names_no_one_zone_is_refused_with_a_way_on(text, told):
    with pytest.raises(Refusal, match=told):
        read_zone(text)
