"""Choosing an hour, and a time zone as people type it."""

from __future__ import annotations

import asyncio
import difflib
import re
import unicodedata
import zoneinfo
from collections.abc import Callable
from functools import cache
from urllib.parse import unquote

from babel import Locale
from babel.core import get_global

from bot.chat import wording
from bot.chat.routing import Route
from bot.chat.screen import Form, Menu, Screen
from bot.domain.errors import Refusal
from engine.messages import Code, later
from renderer.words import reader, say

_LONGEST = 60
_ABBREVIATIONS = {
    "utc gmt z zulu": ("UTC",),
    "bst uk": ("Europe/London",),
    "wet west": ("Europe/Lisbon",),
    "cet cest mez mesz": ("Europe/Berlin",),
    "eet eest": ("Europe/Athens",),
    "msk": ("Europe/Moscow",),
    "et est edt eastern": ("America/New_York",),
    "ct cdt central": ("America/Chicago",),
    "mt mst mdt mountain": ("America/Denver",),
    "pt pst pdt pacific": ("America/Los_Angeles",),
    "brt": ("America/Sao_Paulo",),
    "jst": ("Asia/Tokyo",),
    "kst": ("Asia/Seoul",),
    "aest aedt": ("Australia/Sydney",),
    "nzst nzdt": ("Pacific/Auckland",),
    "cst": ("America/Chicago", "Asia/Shanghai"),
    "ist": ("Asia/Kolkata", "Europe/Dublin", "Asia/Jerusalem"),
}
"""Somebody who types EST means New York's clocks, which change, and not the fixed zone EST."""
_ONE_CLOCK_IN_PRACTICE = {"DE": ["Europe/Berlin"], "CN": ["Asia/Shanghai"], "UA": ["Europe/Kyiv"]}


class Why(Code):
    UNKNOWN = later(
        "I do not know the time zone “{text}”. Type a large city near you, such as Berlin or "
        "New York."
    )
    WHICH = later("“{text}” does not name one time zone. Try {zones}.")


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


def ask_for_zone(answer: Route) -> Screen:
    form = Form(say("Time zone"), say("A large city near you"), "Berlin, New York, UTC+3", answer)
    return Screen(say("I was too slow to open the form. Press again."), fresh=True, form=form)


async def typed_zone(quoted: str) -> tuple[str | None, str]:
    """The zone that a form's text names, or else None and why not."""
    try:
        return await asyncio.to_thread(read_zone, unquote(quoted)), ""
    except Refusal as refusal:
        return None, wording.error_text(refusal)


def read_zone(text: str) -> str:
    """The name in the time zone database of a zone, city, country, abbreviation or offset."""
    text = unicodedata.normalize("NFKC", text[:_LONGEST]).strip().replace("−", "-")
    offset = re.fullmatch(r"(?i)(?:utc|gmt)?\s*([+-])\s*([0-9]{1,2})(?::?00)?", text)
    if offset:
        hours = -int(offset[1] + offset[2])
        zone = f"Etc/GMT{hours:+}" if hours else "UTC"
        if zone in _zones():
            return zone
    known = _names(reader().language)
    key = _folded(text)
    zones = known.get(key) or known.get(re.sub("(standard|daylight)?time$", "", key), ())
    if len(zones) == 1:
        return zones[0]
    close = difflib.get_close_matches(key, known, n=3, cutoff=0.8)
    if zones := zones or tuple(dict.fromkeys(known[name][0] for name in close)):
        raise Refusal(Why.WHICH(text=text, zones=tuple(map(zone_name, zones[:5]))))
    raise Refusal(Why.UNKNOWN(text=text))


@cache
def _zones() -> frozenset[str]:
    return frozenset(zoneinfo.available_timezones() - {"localtime", "Factory"})


@cache
def _names(language: str) -> dict[str, tuple[str, ...]]:
    """The zones that each name may mean. Later entries take the place of earlier ones."""
    found: dict[str, tuple[str, ...]] = {}
    locales = [Locale.parse(each, sep="-") for each in (language, "en")]
    for locale in locales:
        for zone, names in locale.time_zones.items():
            if "city" in names and zone in _zones():
                found[_folded(names["city"])] = (zone,)
    by_country = get_global("territory_zones")
    current = {zone for zones in by_country.values() for zone in zones}
    for zone in sorted(_zones(), key=lambda zone: (zone in current, zone)):
        found[_folded(zone)] = (zone,)
        if not zone.startswith("Etc/"):
            found[_folded(zone.rpartition("/")[2])] = (zone,)
    for country, zones in (dict(by_country) | _ONE_CLOCK_IN_PRACTICE).items():
        usable = tuple(zone for zone in zones if zone in _zones())
        for locale in locales:
            if usable and country in locale.territories:
                found[_folded(locale.territories[country])] = usable
    for names, zones in _ABBREVIATIONS.items():
        found |= dict.fromkeys(names.split(), zones)
    return found


def _folded(text: str) -> str:
    """Without case, accents, spaces or punctuation, but for a sign before a number."""
    letters = unicodedata.normalize("NFKD", text).casefold().replace("ı", "i")
    return "".join(re.findall(r"[^\W_]|[+-](?=\d)", letters))
