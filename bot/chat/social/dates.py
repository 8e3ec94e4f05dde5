"""Dates as people type them, read by dateparser.

Left to itself it finds a date in nearly anything: `Dec 32` is in 1932, and `5pm` is yesterday. So
it is held to the forms listed here, and a doubtful text is refused.
"""

from __future__ import annotations

import asyncio
import re
from collections.abc import Callable
from contextlib import suppress
from datetime import date, datetime, time

from bot.chat import wording
from bot.chat.request import Request
from bot.chat.routing import Route
from bot.chat.screen import Menu, Screen
from bot.chat.social.date_words import COUNTED, WEEKDAYS, date_words
from bot.domain.days import DAY, day_of
from bot.domain.errors import Refusal
from bot.locales import ENGLISH
from engine.messages import Code, later
from engine.vocabulary import fold
from renderer.words import Reader, day_name, reader, say

_FIRST_YEAR = 2000
_LONGEST_TEXT = 100
_DAYS_IN_MENU = 25
_FORMS = ("%d %B %Y", "%d %B %y", "%B %d %Y", "%Y %m %d", "%B %Y", "%Y %B", "%Y %m", "%m %Y")
_DAY_FIRST = (*_FORMS, "%d %m %Y", "%d %m %y")
_MONTH_FIRST = (*_FORMS, "%m %d %Y", "%m %d %y")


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
        request.was_refused = True
        options = [(name, route(day)) for day, name in _recent_names(today).items()]
        menu = Menu(say("Choose a day"), options[:_DAYS_IN_MENU])
        return Screen(wording.error_text(refusal), [menu])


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
    if len(text) > _LONGEST_TEXT:
        raise Refusal(DateRefusal.UNKNOWN(text=quoted))
    found = _days_meant(text, today, reader())
    if reader().language != "en" and any(sign.isalpha() for sign in text):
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
    """In one language. Every part of "Yesterday, Fri 25 Dec" must agree."""
    language = date_words(who)
    english = language.in_english(text)
    counted = re.match(COUNTED, english)
    named = _parsed(counted[0], today) if counted else set()
    words = english[counted.end() if counted else 0 :].split()
    weekdays = {WEEKDAYS.index(word) for word in words if word in WEEKDAYS}
    rest = " ".join(word for word in words if word not in WEEKDAYS)
    if not rest and named:
        days = named
    elif rest in ("", "last"):
        latest = today - DAY if rest else today
        days = {latest - DAY * ((latest.weekday() - weekday) % 7) for weekday in weekdays}
    elif re.fullmatch("[0-9]{1,2}", rest):
        # By itself, "11" could be a month, and "a" is no number.
        is_a_day = re.search(r"\d", text) and (int(rest) > 12 or not text.strip().isdigit())
        fitting = [day for day in _recent(today) if is_a_day and day.day == int(rest)]
        days = set(fitting[:1])
    else:
        day_first = _written(rest, _DAY_FIRST, today)
        month_first = _written(rest, _MONTH_FIRST, today)
        if not day_first and re.fullmatch(r"\s*\d+\.\d\d\s*", text):
            days = set()  # "9.30" is a time of day.
        elif who.language != "en" and day_first and month_first:
            days = day_first if language.is_day_first else month_first
        else:  # Speakers of English disagree about the order.
            days = day_first | month_first
    agreeing = {day for day in days if named <= {day} and weekdays <= {day.weekday()}}
    if days and not agreeing:
        raise Refusal(DateRefusal.DISAGREES(text=text[:40], day=min(days)))
    return agreeing


def _written(english: str, forms: tuple[str, ...], today: date) -> set[date]:
    """The day, if any, that `english` writes. With no year, the latest: 29 Feb may be 8 back."""
    if len(english.split()) > 3:  # No form is longer, and trying them all is slow.
        return set()
    years = range(today.year, today.year - 9, -1)
    candidates = (_parsed(f"{english} {year}", today, forms) for year in years)
    past = (days for days in candidates if days and max(days) <= today)
    return _parsed(english, today, forms) or next(past, set())


def _parsed(english: str, today: date, forms: tuple[str, ...] = ()) -> set[date]:
    """The day, if there is one, that `english` writes in one of `forms`, or counts from today."""
    import dateparser  # Here, so that the bot starts without it.

    settings = {
        "PARSERS": ["custom-formats" if forms else "relative-time"],
        "RELATIVE_BASE": datetime.combine(today, time()),
        "PREFER_DAY_OF_MONTH": "first" if forms else "current",
        "TIMEZONE": "UTC",
    }
    moment = dateparser.parse(english, list(forms), ["en"], settings=settings)
    return {moment.date()} if moment else set()


def _recent(today: date) -> list[date]:
    """Today first, and far enough back to hold a 31st."""
    return [today - DAY * back for back in range(62)]


def _recent_names(today: date) -> dict[date, str]:
    names = {day: day_name(day) for day in _recent(today)}
    names[today] = say("Today, {day}", day=today)
    names[today - DAY] = say("Yesterday, {day}", day=today - DAY)
    return names
