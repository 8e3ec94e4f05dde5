"""The time zones whose clocks show a given time, by their everyday names, likeliest first."""

from __future__ import annotations

from datetime import datetime, timedelta
from zoneinfo import ZoneInfo

from babel import Locale
from babel.core import get_global
from babel.dates import get_timezone_location

from bot.chat.social.time_zones import all_zones
from bot.domain.days import DAY
from engine.language import reader, say

_MOST_PEOPLE_FIRST = (
    "Kolkata Shanghai Berlin Lagos Nairobi Karachi Jakarta New_York Dhaka Sao_Paulo Maputo Tokyo "
    "Manila Cairo Mexico_City Chicago Moscow Istanbul Riyadh Bangkok Ho_Chi_Minh Tehran London "
    "Paris Rome Madrid Johannesburg Los_Angeles Bogota Seoul Buenos_Aires Algiers Kyiv Abidjan "
    "Accra Lima Tashkent Singapore Caracas Toronto Denver Santiago Almaty Sydney Melbourne "
    "Bucharest Athens Yekaterinburg Dubai Lisbon Novosibirsk Phoenix Manaus Brisbane Auckland "
    "Samara Vancouver Edmonton Vladivostok Irkutsk Perth Halifax Adelaide Honolulu Anchorage"
)
"""The zones that most people live by, roughly in order. Babel has no figures of population."""
_CITIES_IN_LABEL = 3
_LONGEST_LABEL = 100


def offsets_at(now: datetime) -> list[int]:
    """How many minutes ahead of UTC the world's clocks are, in order."""
    return sorted({_offset(zone, now) for zone in _places()})


def zones_at(offset: int, now: datetime, discord_locale: str) -> list[tuple[str, str]]:
    """Each choice's label and zone. Zones with one name and the same clocks are one choice."""
    locale = Locale.parse(reader().language, sep="-")
    zones = [zone for zone in _places() if _offset(zone, now) == offset]
    alike: dict[tuple[str, tuple[int, ...]], list[str]] = {}
    for zone in sorted(zones, key=lambda zone: _rank(zone, discord_locale)):
        coming_year = tuple(_offset(zone, now + DAY * ahead) for ahead in range(366))
        alike.setdefault((_everyday_name(zone, locale), coming_year), []).append(zone)
    choices = []
    for (name, coming_year), members in alike.items():
        best_known = [members[0], *sorted(members[1:], key=_place_by_population)]
        cities = [get_timezone_location(zone, locale, return_city=True) for zone in best_known]
        changes = any(each != offset for each in coming_year)
        labels = [_label(name, cities[:n], changes) for n in range(_CITIES_IN_LABEL, 0, -1)]
        fitting = next((label for label in labels if len(label) <= _LONGEST_LABEL), labels[-1])
        choices.append((fitting[:_LONGEST_LABEL], members[0]))
    return choices


def _label(name: str, cities: list[str], clocks_change: bool) -> str:
    where = ", ".join(cities)
    if clocks_change:
        # Translators: A time zone in a menu. Keep it short: the whole has 100 characters.
        return say("{zone}: {cities} (clocks change)", zone=name, cities=where)
    # Translators: A time zone in a menu. Keep it short: the whole has 100 characters.
    return say("{zone}: {cities} (no clock changes)", zone=name, cities=where)


def _places() -> list[str]:
    """Every zone but the aliases, the fixed offsets and Antarctica's."""
    zones = all_zones().intersection(get_global("zone_territories"))
    return [zone for zone in zones if "/" in zone and not zone.startswith(("Etc/", "Antarctica/"))]


def _offset(zone: str, moment: datetime) -> int:
    return (moment.astimezone(ZoneInfo(zone)).utcoffset() or timedelta()) // timedelta(minutes=1)


def _rank(zone: str, discord_locale: str) -> tuple[bool, bool, int, str]:
    """First the locale's own country, then those that speak its language, then the populous."""
    language, _, region = discord_locale.partition("-")
    home = region or get_global("likely_subtags").get(language, "").rpartition("_")[2]
    country = get_global("zone_territories")[zone]
    spoken = get_global("territory_languages").get(country, {}).get(language, {})
    is_foreign = spoken.get("population_percent", 0) < 50
    return country != home, is_foreign, _place_by_population(zone), zone


def _place_by_population(zone: str) -> int:
    populous, city = _MOST_PEOPLE_FIRST.split(), zone.rpartition("/")[2]
    return populous.index(city) if city in populous else len(populous)


def _everyday_name(zone: str, locale: Locale) -> str:
    """Such as "Pacific Time", or else the country's name.

    Babel's `get_timezone_name` falls back on "India, summer time" in Russian.
    """
    names = locale.meta_zones.get(get_global("meta_zones").get(zone), {}).get("long", {})
    country = locale.territories.get(get_global("zone_territories")[zone], zone)
    return str(names.get("generic") or names.get("standard") or country)
