"""Hours, and time zones by name. A name is matched exactly or not at all."""

from __future__ import annotations

import re
import unicodedata
import zoneinfo
from collections.abc import Callable
from functools import cache

from babel import Locale
from babel.core import get_global

from bot.chat.routing import Route
from bot.chat.screen import Menu
from engine.language import reader

_LONGEST = 60
_ABBREVIATIONS = {
    "utc gmt z zulu": "UTC",
    "bst uk": "Europe/London",
    "wet west": "Europe/Lisbon",
    "cet cest mez mesz": "Europe/Berlin",
    "eet eest": "Europe/Athens",
    "msk мск": "Europe/Moscow",
    "et est edt eastern": "America/New_York",
    "ct cdt central": "America/Chicago",
    "mt mst mdt mountain": "America/Denver",
    "pt pst pdt pacific": "America/Los_Angeles",
    "brt": "America/Sao_Paulo",
    "jst": "Asia/Tokyo",
    "kst": "Asia/Seoul",
    "aest aedt": "Australia/Sydney",
    "nzst nzdt": "Pacific/Auckland",
}
"""Somebody who types EST means New York's clocks, which change, and not the fixed zone EST."""
_ONE_CLOCK_IN_PRACTICE = {"DE": ["Europe/Berlin"], "CN": ["Asia/Shanghai"], "UA": ["Europe/Kyiv"]}
_AMBIGUOUS = (
    "cordoba cordoue cordova кордова granada grenade guadalupe larioja merida мерида santiago "
    "сантьяго lapaz sanjuan sanluis georgia georgie georgetown petersburg питерсберг stjohns "
    "santarem vincennes davis palmer stanley monticello victoria center east north south"
)
"""Each is the name of a zone, and also of a well-known place with other clocks."""


def hour_menu(placeholder: str, route: Callable[[int], Route], chosen: int | None) -> Menu:
    options = [(hour_name(hour), route(hour)) for hour in range(24)]
    return Menu(placeholder, options, None if chosen is None else route(chosen))


def hour_name(hour: int) -> str:
    return f"{hour:02}:00"


def zone_name(zone: str) -> str:
    """The database's fixed zones have the opposite sign to the one that people use."""
    if fixed := re.fullmatch(r"Etc/GMT([+-])(\d+)", zone):
        return f"UTC{'-' if fixed[1] == '+' else '+'}{fixed[2]}"
    return zone.replace("_", " ")


def read_offset(text: str) -> int | None:
    """The minutes ahead of UTC in a text such as `UTC+5:30`."""
    text = unicodedata.normalize("NFKC", text[:_LONGEST]).strip().replace("−", "-")
    found = re.fullmatch(r"(?i)(?:utc|gmt)?\s*([+-])\s*([0-9]{1,2})(?::?([0-5][0-9]))?", text)
    return int(f"{found[1]}1") * (int(found[2]) * 60 + int(found[3] or 0)) if found else None


def read_zone(text: str) -> str | None:
    """The one zone that a zone's name, a city, a country, an abbreviation or an offset means."""
    if (offset := read_offset(text)) is not None:
        zone = f"Etc/GMT{-offset // 60:+}" if offset else "UTC"
        return zone if offset % 60 == 0 and zone in all_zones() else None
    known, key = _names(reader().language), _folded(text[:_LONGEST])
    return known.get(key) or known.get(re.sub("(standard|daylight)?time$", "", key))


@cache
def all_zones() -> frozenset[str]:
    return frozenset(zoneinfo.available_timezones() - {"localtime", "Factory"})


@cache
def _names(language: str) -> dict[str, str | None]:
    """Each name's zone, or None if it has several. Later entries take the place of earlier ones."""
    found: dict[str, str | None] = {}
    locales = [Locale.parse(each, sep="-") for each in (language, "en")]
    for locale in locales:
        for zone, names in locale.time_zones.items():
            if "city" in names and zone in all_zones():
                found[_folded(names["city"])] = zone
    current = get_global("zone_territories")
    for zone in sorted(all_zones(), key=lambda zone: (zone in current, zone)):
        found[_folded(zone)] = zone
        if not zone.startswith("Etc/"):
            found[_folded(zone.rpartition("/")[2])] = zone
    for country, zones in (dict(get_global("territory_zones")) | _ONE_CLOCK_IN_PRACTICE).items():
        usable = [zone for zone in zones if zone in all_zones()]
        for locale in locales:
            if usable and country in locale.territories:
                found[_folded(locale.territories[country])] = None if usable[1:] else usable[0]
    for names, zone in _ABBREVIATIONS.items():
        found |= dict.fromkeys(names.split(), zone)
    return found | dict.fromkeys(_AMBIGUOUS.split())


def _folded(text: str) -> str:
    """Without case, accents, spaces or punctuation, but for a sign before a number."""
    letters = unicodedata.normalize("NFKD", text).casefold().replace("ı", "i")
    return "".join(re.findall(r"[^\W_]|[+-](?=\d)", letters))
