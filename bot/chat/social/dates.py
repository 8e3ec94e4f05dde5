"""Dates as people type them, read by dateparser.

Left to itself it finds a date in nearly anything: `Dec 32` is in 1932, and `at 15` is the 15th. So
a reading counts only if it accounts for the whole text, and two readings are a refusal.
"""

from __future__ import annotations

import asyncio
import re
from collections.abc import Callable, Mapping
from contextlib import suppress
from datetime import date, datetime, time
from typing import Any

from babel import Locale

from bot.chat import wording
from bot.chat.request import Request
from bot.chat.routing import Route
from bot.chat.screen import Menu, Screen
from bot.domain.days import DAY, day_of
from bot.domain.errors import Refusal
from bot.locales import ENGLISH
from bot.services.social import daily_deals
from engine.language import Reader, day_name, reader, say
from engine.messages import Code, later
from engine.notation.vocabulary import LETTER, NUMBERS, fold, word_list

_FIRST_YEAR = 2000
_LONGEST_TEXT = 100
_DAYS_IN_MENU = 25
_DAYS_SUGGESTED = 62
_PERIODS = ("day", "week", "month")  # Hours and years name no one day.
_FORMS = "%d|%B|%d %B|%B %d|%d %B %Y|%d %B %y|%B %d %Y|%Y %m %d|%B %Y|%Y %B|%m %Y|%Y %m"
_DAY_FIRST = f"{_FORMS}|%d %m|%d %m %Y|%d %m %y".split("|")
_MONTH_FIRST = f"{_FORMS}|%m %d|%m %d %Y|%m %d %y".split("|")
_NOT_A_DATE = r"\d+\.(1[3-9]|[2-5]\d)|0?\d|1[0-2]|- ?\d+"
"""Such as "9.30", which is a time; "11", which may be a month; and "-1"."""
_WORD = rf"[0-9]+|{LETTER}+(?:['-]{LETTER}+)*|[^\s,./\"“”?!-]"  # Other signs count as words.
# Translators: Words that players type as a date.
_TWO_DAYS_AGO = later("day before yesterday, (two days ago)")
# Translators: Words that players type before or after a weekday, as in "last Friday".
_LAST = later("last, past, previous")
# Translators: Words and endings in a typed date that change nothing, as in "on the 21st of May".
_FILLERS = later("on, the, of, in, st, nd, rd, th")


class DateRefusal(Code):
    # Translators: Translate the examples too, but for 2026-12-25.
    UNKNOWN = later("“{text}” is not a date I know. Try yesterday, 25 Dec or 2026-12-25.")
    AMBIGUOUS = later(
        "“{text}” is ambiguous: it is {first} in some countries and {second} in others. "
        "Name the month, as in 25 Dec, or write 2026-12-25."
    )
    DISAGREES = later("“{text}” names two different days. The date in it is {day}.")
    FUTURE = later("{day} is still to come. Days change at 00:00 UTC.")


async def typed_day(request: Request, text: str, route: Callable[[date], Route]) -> date | Screen:
    """The day that `text` names, or else a refusal with a menu of recent days' routes."""
    today = day_of(request.app.clock())
    try:
        return await asyncio.to_thread(read_date, text, today)
    except Refusal as refusal:
        return await with_days_to_choose(request, refusal, route)


async def with_days_to_choose(
    request: Request, refusal: Refusal, route: Callable[[date], Route]
) -> Screen:
    request.was_refused = True
    days = await daily_deals.latest_days(request.app, _DAYS_IN_MENU)
    names = _recent_names(days[0])
    options = [(names.get(day) or day_name(day), route(day)) for day in days]
    return Screen(wording.error_text(refusal), [Menu(say("Choose a day"), options)])


async def suggest_dates(request: Request, typed: str) -> list[tuple[str, str]]:
    await request.viewer()  # The days are named, and read, in their language.
    today, wanted = day_of(request.app.clock()), fold(typed[: _LONGEST_TEXT + 1])
    names = _recent_names(today)
    found = {day: name for day, name in names.items() if wanted in fold(f"{name} {day}")}
    if typed:
        with suppress(Refusal):
            day = await asyncio.to_thread(read_date, typed, today)
            found = {day: day_name(day)} | found
    return [(name, str(day)) for day, name in found.items()]


def read_date(text: str, today: date) -> date:
    """A day up to `today`, in English or the reader's language. With no year, the latest.

    Call it in a thread: the first call loads dateparser.
    """
    quoted = text[:40]
    if len(text) > _LONGEST_TEXT or re.fullmatch(_NOT_A_DATE, fold(text).strip()):
        raise Refusal(DateRefusal.UNKNOWN(text=quoted))
    known = {fold(name): day for day, name in _recent_names(today).items()}
    known |= dict.fromkeys(_listed(_TWO_DAYS_AGO, reader()), today - 2 * DAY)
    if day := known.get(fold(text).strip()):
        return day
    found = _days_meant(text, today, reader())
    if reader().language != "en" and re.search(LETTER, text):
        found |= _days_meant(text, today, ENGLISH)  # French "mar. 22" has a meaning in each.
    days = sorted(found)
    if not days or days[0].year < _FIRST_YEAR:
        raise Refusal(DateRefusal.UNKNOWN(text=quoted))
    if len(days) > 1:
        raise Refusal(DateRefusal.AMBIGUOUS(text=quoted, first=days[0], second=days[1]))
    if days[0] > today:
        raise Refusal(DateRefusal.FUTURE(day=days[0]))
    return days[0]


def _days_meant(text: str, today: date, who: Reader) -> set[date]:
    """The days that `text` could mean in one language."""
    locale = Locale.parse(who.language, sep="-")
    months, weekdays = _names(locale.months), _names(locale.days)
    words, typed_weekdays = [], set()
    for place, word in enumerate(re.findall(_WORD, fold(text))):
        if word in weekdays and (place == 0 or word not in months):  # Spanish "mar" is both.
            typed_weekdays.add(weekdays[word])  # Checked here, as dateparser ignores a wrong one.
        else:
            words.append(word)
    kept = [word for word in words if word not in _listed(_FILLERS, who)]
    if set(kept) <= set(_listed(_LAST, who)):  # "Friday" may be today, but "last Friday" is not.
        week = _back_from(today - DAY if kept else today, 7)
        return {day for day in week if day.weekday() in typed_weekdays}
    # A filler can also be a unit: Spanish "día 1" is the 1st, but "1 día" is a length of time.
    is_a_length = _parse(" ".join(words), who, PARSERS=["relative-time"]).date_obj
    month_starts = {name[:3] for name in months}
    if not is_a_length and all(word.isdecimal() or word[:3] in month_starts for word in kept):
        full_names = locale.months["format"]["wide"]  # Turkish needs its dotless i back.
        written = " ".join(full_names[months[word]] if word in months else word for word in kept)
        days = _written(written, _DAY_FIRST, today, who)
        if not days or not locale.date_formats["short"].pattern.startswith("d"):
            days |= _written(written, _MONTH_FIRST, today, who)
        if re.fullmatch(r"\d\d-\d\d-\d\d", text.strip()):  # Or the year may come first.
            days |= {day for day in _written(written, ["%y %m %d"], today, who) if day <= today}
    else:
        return {day for day in _counted(words, today, who) if typed_weekdays <= {day.weekday()}}
    agreeing = {day for day in days if typed_weekdays <= {day.weekday()}}
    if days and not agreeing:
        raise Refusal(DateRefusal.DISAGREES(text=text[:40], day=min(days)))
    return agreeing


def _written(text: str, forms: list[str], today: date, who: Reader) -> set[date]:
    """The day, if any, that `text` writes in one of `forms`. With no year, the latest that fits."""
    # What the text leaves out comes from the base, whose month has a 31st and year a 29 February.
    base = datetime.combine(date(2000, 1, 1), time())
    found = _parse(text, who, forms, PARSERS=["custom-formats"], RELATIVE_BASE=base)
    if not found.date_obj:
        return set()
    if "year" in found.parts:
        return {found.date_obj.date()}
    days = [day for day in _back_from(today, 8 * 366) if day.day == found.date_obj.day]
    return {max(d for d in days if "month" not in found.parts or d.month == found.date_obj.month)}


def _counted(words: list[str], today: date, who: Reader) -> set[date]:
    """The day, if any, that `words` count from today, as "yesterday" or "two weeks ago" does."""
    base = datetime.combine(today, time())
    settings = {"PARSERS": ["relative-time"], "RELATIVE_BASE": base, "RETURN_TIME_AS_PERIOD": True}

    def read(text: str) -> date | None:
        past = _parse(text, who, PREFER_DATES_FROM="past", **settings)
        future = _parse(text, who, PREFER_DATES_FROM="future", **settings)
        has_direction = past.date_obj and past.date_obj == future.date_obj  # "3 days" has none.
        is_a_day = has_direction and past.period in _PERIODS and not past.date_obj.tzinfo
        return past.date_obj.date() if is_a_day else None

    digits = {w: str(n) for n, term in enumerate(NUMBERS, 1) for w in _listed(term.value, who)}
    text = " ".join(digits.get(word, word) for word in words)
    # dateparser passes over what it has no use for, as in "last month 15" or "yesterday week". It
    # has done so if the day is the same with a number altered, or from one of the words alone.
    others = [f"{text[: n.end()]}1{text[n.end() :]}" for n in re.finditer("[0-9]+", text)]
    others += words if len(words) > 1 else []
    day = read(text)
    return {day} if day and day not in map(read, others) else set()


def _parse(text: str, who: Reader, forms: list[str] | None = None, /, **settings: object) -> Any:
    """dateparser's `DateData`: the `date_obj`, its `period`, and the `parts` that `text` gave."""
    from dateparser import DateDataParser  # Here, so that the bot starts without it.

    settings["TIMEZONE"] = "UTC"
    language = who.language.partition("-")[0]
    parser = DateDataParser(["nb" if language == "no" else language], settings=settings)
    return parser.get_date_data(text, forms)


def _names(table: Mapping[str, Any]) -> dict[str, int]:
    """Babel's months or weekdays, by each name. Portuguese "sexta-feira" is also "sexta"."""
    lists = [widths[width] for widths in table.values() for width in ("wide", "abbreviated")]
    names = {fold(name).rstrip("."): number for each in lists for number, name in each.items()}
    return names | {name.partition("-")[0]: number for name, number in names.items()}


def _listed(words: str, who: Reader) -> list[str]:
    return word_list(who.catalogue.gettext(words))


def _back_from(latest: date, count: int) -> list[date]:
    return [latest - DAY * back for back in range(count)]


def _recent_names(today: date) -> dict[date, str]:
    names = {day: day_name(day) for day in _back_from(today, _DAYS_SUGGESTED)}
    names[today] = say("Today, {day}", day=today)
    names[today - DAY] = say("Yesterday, {day}", day=today - DAY)
    return names
