"""Dates as people type them."""

from __future__ import annotations

import calendar
import re
import unicodedata
from collections.abc import Sequence
from contextlib import suppress
from datetime import date

from bot.chat.request import Request
from bot.domain.days import DAY, day_of
from bot.domain.errors import Refusal
from renderer.words import day_name

_MONTHS = [name.lower() for name in calendar.month_name]
_WEEKDAYS = [name.lower() for name in calendar.day_name]
_FIRST_YEAR = 2000


def read_date(text: str, today: date) -> date:
    """A day up to `today`. Without a year, the latest day that fits."""
    words = re.findall(r"[0-9]+|[^\W\d_]+", unicodedata.normalize("NFKC", text[:60]).lower())
    words = [word for word in words if word not in ("st", "nd", "rd", "th", "of")]
    if relative := _relative(words, today):
        return relative
    if words and _named(words[0], _WEEKDAYS) is not None:
        words = words[1:]
    readings = sorted({_day(*parts, today) for parts in _orders(words)} - {date.min})
    if len(readings) > 1:
        first, second = (f"{day.day} {day:%B}" for day in readings)
        raise Refusal(
            f"“{text[:20]}” is ambiguous: it is {first} in some countries and {second} in others. "
            "Name the month, as in 25 Dec, or write 2026-12-25."
        )
    if not readings:
        raise Refusal(f"“{text[:20]}” is not a date I know. Try yesterday, 25 Dec or 2026-12-25.")
    if readings[0] > today:
        raise Refusal(f"{day_name(readings[0])} is still to come. Days change at 00:00 UTC.")
    return readings[0]


async def suggest_dates(request: Request, typed: str) -> list[tuple[str, str]]:
    today = day_of(request.app.clock())
    prefixes = {today: "Today, ", today - DAY: "Yesterday, "}
    recent = (today - DAY * back for back in range(62))
    names = {day: prefixes.get(day, "") + day_name(day) for day in recent}
    found = {day: name for day, name in names.items() if typed.lower() in f"{name} {day}".lower()}
    with suppress(Refusal):
        day = read_date(typed, today)
        found = {day: day_name(day)} | found
    return [(name, str(day)) for day, name in found.items()]


def _relative(words: list[str], today: date) -> date | None:
    match words:
        case ["today", *_]:  # What follows is the rest of a suggestion's label.
            return today
        case ["yesterday", *_]:
            return today - DAY
        case [count, "day" | "days", "ago"] if count.isdigit() and len(count) < 4:
            return today - DAY * int(count)
        case ["last", "week"]:
            return today - 7 * DAY
        case ["last", "month"]:
            return today - DAY * today.day
        case [name] | ["last", name] if (weekday := _named(name, _WEEKDAYS)) is not None:
            latest = today - DAY * (len(words) - 1)
            return latest - DAY * ((latest.weekday() - weekday) % 7)
    return None


def _orders(words: list[str]) -> list[tuple[str, str, str]]:
    """The ways in which the words could be a day, a month and a year. A month means its 1st."""
    if len(words) == 1 and words[0].isalpha():
        return [("1", words[0], "")]
    if len(words) == 2 and any(re.fullmatch("[0-9]{4}", word) for word in words):
        return [("1", words[0], words[1]), ("1", words[1], words[0])]
    if len(words) == 3 and len(words[0]) == 4 and words[0].isdigit():
        return [(words[2], words[1], words[0])]
    if len(words) not in (2, 3):
        return []
    first, second, year = (*words, "")[:3]
    return [(first, second, year), (second, first, year)]


def _day(day: str, month: str, year: str, today: date) -> date:
    """`date.min` if there is no such day."""
    latest = [str(today.year - back) for back in range(5)]
    for candidate in [f"20{year}" if len(year) == 2 else year] if year else latest:
        with suppress(ValueError, OverflowError):
            found = date(int(candidate), _named(month, _MONTHS) or int(month), int(day))
            if found.year >= _FIRST_YEAR and (year or found <= today):
                return found
    return date.min


def _named(word: str, names: Sequence[str]) -> int | None:
    return next(
        (n for n, name in enumerate(names) if len(word) > 2 and name.startswith(word)), None
    )
