"""Dates as people type them. Every word counts, and a doubtful text is never guessed at."""

from __future__ import annotations

import re
from collections.abc import Iterator
from contextlib import suppress
from datetime import date

from bot.chat.request import Request
from bot.chat.social.date_words import ORDINAL, DateTerm, DateWords, Words, date_words
from bot.domain.days import DAY, day_of
from bot.domain.errors import Refusal
from engine.messages import Code, later
from engine.vocabulary import fold
from renderer.words import day_name, reader, say

_FIRST_YEAR = 2000
_LONGEST_TEXT = 100


class BadDate(Code):
    # Translators: Translate the examples too, but for 2026-12-25.
    UNKNOWN = later("“{text}” is not a date I know. Try yesterday, 25 Dec or 2026-12-25.")
    AMBIGUOUS = later(
        "“{text}” is ambiguous: it is {first} in some countries and {second} in others. "
        "Name the month, as in 25 Dec, or write 2026-12-25."
    )
    DISAGREES = later("“{text}” names two different days. The date in it is {day}.")
    FUTURE = later("{day} is still to come. Days change at 00:00 UTC.")


def read_date(text: str, today: date) -> date:
    """A day up to `today`, in English or the reader's language. With no year, the latest."""
    language = date_words(reader().language, reader().catalogue)
    words = language.split(text) if len(text) <= _LONGEST_TEXT else None
    quoted = text[:40]
    if words and (ago := language.days_ago(words)) is not None:
        return today - DAY * ago
    words = language.without_fillers(words or ())
    calendar = _Calendar(language, today)
    has_mark = bool(re.search(r"[^0-9\s]", fold(text)))
    days = calendar.relative(words) or calendar.absolute(words, has_mark)
    if not days:
        days, agreeing = calendar.labelled(words)
        if days and not agreeing:
            raise Refusal(BadDate.DISAGREES(text=quoted, day=days[0]))
        days = agreeing
    if not days:
        raise Refusal(BadDate.UNKNOWN(text=quoted))
    if len(days) > 1:
        raise Refusal(BadDate.AMBIGUOUS(text=quoted, first=days[0], second=days[1]))
    if days[0] > today:
        raise Refusal(BadDate.FUTURE(day=days[0]))
    return days[0]


async def suggest_dates(request: Request, typed: str) -> list[tuple[str, str]]:
    await request.viewer()  # The days are named, and read, in their language.
    today = day_of(request.app.clock())
    recent = (today - DAY * back for back in range(62))
    names = {day: day_name(day) for day in recent}
    names[today] = say("Today, {day}", day=today)
    names[today - DAY] = say("Yesterday, {day}", day=today - DAY)
    wanted = fold(typed)
    found = {day: name for day, name in names.items() if wanted in fold(f"{name} {day}")}
    with suppress(Refusal):
        day = read_date(typed, today)
        found = {day: day_name(day)} | found
    return [(name, str(day)) for day, name in found.items()]


class _Calendar:
    """Each method gives every day that its words could mean, in order."""

    def __init__(self, language: DateWords, today: date) -> None:
        self._language, self._today = language, today

    def relative(self, words: Words) -> list[date]:
        """`yesterday`, `last week`, `Friday` or `vendredi dernier`."""
        language, today = self._language, self._today
        days_back = {
            DateTerm.TOMORROW: -1,
            DateTerm.TODAY: 0,
            DateTerm.YESTERDAY: 1,
            DateTerm.TWO_DAYS_AGO: 2,
            DateTerm.LAST_WEEK: 7,
            DateTerm.LAST_MONTH: today.day,
        }
        if (term := language.term(words)) in days_back:
            return [today - DAY * days_back[term]]
        names = [word for word in words if language.term((word,)) is not DateTerm.LAST]
        if len(names) != 1 or len(words) > 2 or (len(words) == 1 and language.month(names[0])):
            return []
        if (weekday := language.weekday(names[0])) is None:
            return []
        latest = today - DAY * (len(words) - 1)
        return [latest - DAY * ((latest.weekday() - weekday) % 7)]

    def absolute(self, words: Words, has_mark: bool = True) -> list[date]:
        """`25 Dec`, `2026-12-25`, `Nov 2026` (its 1st) or `the 21st`.

        A number up to 12 with no mark beside it could be a month, and is not read.
        """
        if len(words) == 1 and re.fullmatch(f"[0-9]{{1,2}}{ORDINAL}?", words[0]):
            number = int(words[0].removesuffix(ORDINAL))
            recent = (self._today - DAY * back for back in range(62))
            return [day for day in recent if day.day == number and (has_mark or number > 12)][:1]
        days = {day for parts in self._orders(words) if (day := self._day(*parts))}
        if len(days) > 1 and (day_first := self._language.day_comes_first) is not None:
            days = {day for day in days if (str(day.day) == words[0].lstrip("0")) == day_first}
        return sorted(days)

    def labelled(self, words: Words) -> tuple[list[date], list[date]]:
        """The dates in `Yesterday, Fri 25 Dec`, and those of them that the labels agree with."""
        named = None
        for length in range(1, len(words)):
            if self._language.term(words[:length]) and (days := self.relative(words[:length])):
                named, words = days[0], words[length:]
                break
        weekday, days = None, self.absolute(words, has_mark=named is not None)
        for label, rest in ((words[:1], words[1:]), (words[-1:], words[:-1])):
            if label and not days and (weekday := self._language.weekday(label[0])) is not None:
                days = self.absolute(rest) if rest or not named else [named]
        agreeing = [
            day for day in days if named in (None, day) and weekday in (None, day.weekday())
        ]
        return days, agreeing

    @staticmethod
    def _orders(words: Words) -> Iterator[tuple[str, str, str]]:
        """The ways in which the words could be a day, a month and a year."""
        years = [word for word in words if re.fullmatch("[0-9]{4}", word)]
        match words:
            case [digits] if re.fullmatch("20[0-9]{6}", digits):
                yield digits[6:], digits[4:6], digits[:4]
            case [month]:
                yield "1", month if month.isalpha() else "", ""
            case [first, second] if years:
                yield from (("1", first, second), ("1", second, first))
            case [year, month, day] if year in years:
                yield day, month, year
            case [first, second, *year] if len(year) < 2:
                yield from ((first, second, "".join(year)), (second, first, "".join(year)))

    def _day(self, day: str, month: str, year: str) -> date | None:
        month_number = self._language.month(month)
        # French `sept` is a day only beside a month's name, as by itself it is September.
        spelled = self._language.number(day) if month_number else None
        recent = [str(self._today.year - back) for back in range(9)]
        for candidate in [f"20{year}" if len(year) == 2 else year] if year else recent:
            with suppress(ValueError, OverflowError):
                day_number = spelled or int(day.removesuffix(ORDINAL))
                found = date(int(candidate), month_number or int(month), day_number)
                if found.year >= _FIRST_YEAR and (year or found <= self._today):
                    return found
        return None
