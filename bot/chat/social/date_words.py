"""The words that dates are typed in: English, and the reader's language.

Babel supplies the names of months and weekdays, the forms of "3 days ago", and the order of day
and month. The catalogue supplies the few words that Babel lacks, as lists in the form that
`engine.vocabulary` describes.
"""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from datetime import timedelta
from enum import Enum, unique
from functools import lru_cache
from gettext import NullTranslations
from typing import Literal

from babel import Locale, UnknownLocaleError
from babel.dates import format_timedelta, get_date_format, get_day_names, get_month_names

from engine.messages import later
from engine.vocabulary import LETTER, NUMBERS, Term, Vocabulary, fold, word_list

Words = tuple[str, ...]

ORDINAL = "°"
"""Stands after a number in the place of its ending, as in `21°` for "21st"."""


@unique
class DateTerm(Enum):
    # Translators: Words that players type as a date, listed as engine/vocabulary.py says.
    TODAY = later("today, now, this week, this month")
    # Translators: Words that players type as a date.
    YESTERDAY = later("yesterday, last night")
    # Translators: Words that players type as a date.
    TWO_DAYS_AGO = later("day before yesterday, (two days ago)")
    # Translators: Words that players type as a date.
    TOMORROW = later("tomorrow, (the next day)")
    # Translators: Words that players type as a date.
    LAST_WEEK = later("last week, previous week")
    # Translators: Words that players type as a date.
    LAST_MONTH = later("last month, previous month")
    # Translators: Words that players type before or after a weekday, as in "last Friday".
    LAST = later("last, past, previous")
    # Translators: Words in a typed date that change nothing, as in "on the 21st of May".
    FILLER = later("on, the, of, in")


_CARDINALS = (
    "one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen "
    "sixteen seventeen eighteen nineteen twenty"
)
_ORDINALS = (
    "first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth thirteenth "
    "fourteenth fifteenth sixteenth seventeenth eighteenth nineteenth twentieth"
)
_ENGLISH_NUMBERS = {
    **{word: str(n) for n, word in enumerate(_CARDINALS.split(), 1)},
    **{word: f"{n}{ORDINAL}" for n, word in enumerate(_ORDINALS.split(), 1)},
    "thirty": "30",
    "thirtieth": f"30{ORDINAL}",
}
_PUNCTUATION = r"[\s,./\\_·'\"`“”„«»()?!*‐–—-]"
_UNITS: dict[Literal["day", "week"], int] = {"day": 1, "week": 7}
_PLURAL_SAMPLES = (1, 2, 3, 5, 11, 21)
"""Between them, these take every plural form of every language."""


@lru_cache(maxsize=32)
def date_words(language: str, catalogue: NullTranslations) -> DateWords:
    return DateWords(language, catalogue)


class DateWords:
    def __init__(self, language: str, catalogue: NullTranslations) -> None:
        self._locales = [Locale("en")]
        with suppress(UnknownLocaleError, ValueError):
            if (own := Locale.parse(language.replace("-", "_"))).language != "en":
                self._locales.append(own)
        self._vocabulary = Vocabulary.translated(catalogue.gettext)
        self._numbers = {
            word: n for n, term in enumerate(NUMBERS, 1) for word in self._vocabulary.entries(term)
        } | {"a": 1}
        lists = {
            term: word_list(f"{term.value},{catalogue.gettext(term.value)}") for term in DateTerm
        }
        self._fillers = set(lists.pop(DateTerm.FILLER))
        self._terms = {
            self.without_fillers(self.split(phrase) or ()): term
            for term, phrases in lists.items()
            for phrase in phrases
        }
        self._terms.pop((), None)
        self._days_in = dict(self._ago_forms())
        self._months = [self._names(locale, months=True) for locale in self._locales]
        self._weekdays = [self._names(locale, months=False) for locale in self._locales]

    @property
    def day_comes_first(self) -> bool | None:
        """Whether `03/04` is in April. None in English, whose speakers disagree."""
        if len(self._locales) == 1:
            return None
        pattern = get_date_format("short", self._locales[1]).pattern
        return pattern.find("d") < pattern.find("M")

    def split(self, text: str) -> Words | None:
        """The numbers and words of `text`; None if it holds anything else but punctuation."""
        text = re.sub(r"(?:(twenty|thirty)[ -])?([a-z]+)", _in_digits, fold(text))
        ending = self._vocabulary.endings(Term.ORDINAL)
        text = re.sub(rf"(?<=[0-9])(?:[.'-]| (?=\w\w))?{ending}(?!{LETTER})", ORDINAL, text)
        word = rf"[0-9]+{ORDINAL}?|{LETTER}+"
        if re.sub(f"{word}|{_PUNCTUATION}", "", text) or re.match(r"\s*-", text):
            return None
        return tuple(re.findall(word, text))

    def without_fillers(self, words: Words) -> Words:
        return tuple(word for word in words if word not in self._fillers)

    def term(self, words: Words) -> DateTerm | None:
        return self._terms.get(words)

    def days_ago(self, words: Words) -> int | None:
        """The number of days in "two weeks ago", or "vor 3 Tagen"."""
        for at, word in enumerate(words):
            count = int(word) if re.fullmatch("[0-9]{1,3}", word) else self._numbers.get(word)
            days = self._days_in.get((*words[:at], "#", *words[at + 1 :]))
            if days and count is not None:
                return count * days
        return None

    def number(self, word: str) -> int | None:
        """The value of a number up to ten in the reader's language."""
        return None if word == "a" else self._numbers.get(word)

    def month(self, word: str) -> int | None:
        return _look_up(word, self._months)

    def weekday(self, word: str) -> int | None:
        return _look_up(word, self._weekdays)

    def _ago_forms(self) -> Iterator[tuple[Words, int]]:
        for locale in self._locales:
            for unit, days in _UNITS.items():
                for count in _PLURAL_SAMPLES:
                    past = timedelta(days=-count * days)
                    phrase = format_timedelta(past, unit, 100, add_direction=True, locale=locale)
                    words = self.split(phrase) or ()
                    yield tuple("#" if word.isdigit() else word for word in words), days

    def _names(self, locale: Locale, *, months: bool) -> dict[str, int]:
        """Each by its first word, which is `sexta` for `sexta-feira`."""
        get_names = get_month_names if months else get_day_names
        return {
            words[0]: number
            for width in ("wide", "abbreviated")
            for context in ("format", "stand-alone")
            for number, name in get_names(width, context, locale).items()
            if (words := re.findall(f"{LETTER}+", fold(name)))
        }


def _in_digits(match: re.Match[str]) -> str:
    """An English word as digits if it is a number, with any "twenty" or "thirty" before it."""
    tens, last = (_ENGLISH_NUMBERS.get(word, word) for word in match.groups(""))
    if tens and re.fullmatch(f"[1-9]{ORDINAL}?", last):
        return f" {tens[0]}{last} "
    return last if last == match[0] else f" {tens} {last} "


def _look_up(word: str, languages: list[dict[str, int]]) -> int | None:
    """English first. A name may be cut short, or in the reader's language end in another letter."""
    for is_own, names in enumerate(languages):
        if word in names:
            return names[word]
        found = set(_near(word, names, inflected=bool(is_own)))
        if len(found) == 1:
            return found.pop()
    return None


def _near(word: str, names: Mapping[str, int], *, inflected: bool) -> Iterator[int]:
    for name, number in names.items():
        is_short_for = len(word) > 2 and name.startswith(word)
        if is_short_for or (inflected and len(word) > 3 and name[:-1] == word[:-1]):
            yield number
