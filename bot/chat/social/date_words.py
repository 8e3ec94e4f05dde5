"""A typed date put into dateparser's plain English, such as `friday 25 december` or `2 day ago`.

The catalogue supplies the few words that dateparser lacks, as lists in the form that
`engine.vocabulary` describes.
"""

from __future__ import annotations

import re
from functools import lru_cache
from itertools import pairwise

from engine.messages import later
from engine.vocabulary import LETTER, NUMBERS, fold, word_list
from renderer.words import Reader

WEEKDAYS = ("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday")
COUNTED = r"[0-9]{1,3} (?:day|week|month) ago|in [0-9]{1,3} (?:day|week|month)"
"""A day that is counted from today. Hours and years are left out, as they name no one day."""

_PHRASES = {
    # Translators: Words that players type as a date, listed as engine/vocabulary.py says.
    later("today, now, this week, this month"): "0 day ago",
    # Translators: Words that players type as a date.
    later("yesterday, last night"): "1 day ago",
    # Translators: Words that players type as a date.
    later("day before yesterday, (two days ago)"): "2 day ago",
    # Translators: Words that players type as a date.
    later("last week, previous week"): "1 week ago",
    # Translators: Words that players type as a date.
    later("last month, previous month"): "1 month ago",
}
# Translators: Words that players type before or after a weekday, as in "last Friday".
_LAST = later("last, past, previous")
# Translators: Words and endings in a typed date that change nothing, as in "on the 21st of May".
_FILLERS = later("on, the, of, in, st, nd, rd, th")
_WORD = rf"[0-9]+|{LETTER}+(?:['-]{LETTER}+)*"
_PUNCTUATION = r"[\s,./\\_·'\"`“”„«»()?!*°‐–—-]"


class DateWords:
    """The words of one language."""

    def __init__(self, who: Reader) -> None:
        from dateparser.conf import settings  # Here, so that the bot starts without it.
        from dateparser.languages import default_loader

        def listed(words: str) -> list[str]:
            return word_list(who.catalogue.gettext(words))

        self._settings = settings
        language = who.language.partition("-")[0]
        self._locale = default_loader.get_locale("nb" if language == "no" else language)
        self.is_day_first: bool = self._locale.info.get("date_order") == "DMY"
        self._last, self._fillers = set(listed(_LAST)), set(listed(_FILLERS))
        self._phrases = {
            self._without_fillers(phrase.split()): english
            for phrases, english in _PHRASES.items()
            for phrase in listed(phrases)
        }
        self._numbers = {
            word: str(n) for n, term in enumerate(NUMBERS, 1) for word in listed(term.value)
        }
        known = self._locale.info
        self._skipped = {word for words in known["skip"] for word in fold(words).split()}
        # dateparser needs Turkish's dotless i back after `fold`.
        lists = (names for names in known.values() if isinstance(names, list))
        self._spellings = {fold(n): n for names in lists for n in names if isinstance(n, str)}
        self._weekdays = {fold(n): max(known[day], key=len) for day in WEEKDAYS for n in known[day]}

    def in_english(self, text: str) -> str:
        """Empty unless every word of `text` is understood."""
        text = re.sub(r"^(20\d\d)(\d\d)(\d\d)$", r"\1-\2-\3", fold(text).strip())
        for name in self._weekdays:  # Portuguese "sexta feira" is "sexta-feira".
            text = text.replace(name.replace("-", " "), name)
        words = re.findall(_WORD, text)
        if not words or text[0] == "-" or re.sub(f"{_WORD}|{_PUNCTUATION}", "", text):
            return ""
        if any(sign.isnumeric() and not sign.isdecimal() for sign in text):
            return ""  # dateparser drops such a numeral, and reads the rest.
        if phrase := self._phrases.get(self._without_fillers(words)):
            return phrase
        words = self._in_digits(words)
        if re.fullmatch(COUNTED, counted := self._translated(words)):
            return counted
        if re.fullmatch("[0-9]+ (day|year)", counted):  # Spanish "un día" is not "día 1".
            return ""
        kept = [word for word in self._without_fillers(words) if word not in self._last]
        if self._has_a_number_that_is_no_date(kept):
            return ""
        # Spanish "mar 22" is a Tuesday, though "22 mar" is in March.
        kept[:1] = [self._weekdays.get(word, word) for word in kept[:1]]
        english = self._translated(kept)
        return f"last {english}" if english and self._last.intersection(words) else english

    def _without_fillers(self, words: list[str]) -> tuple[str, ...]:
        return tuple(word for word in words if word not in self._fillers)

    def _has_a_number_that_is_no_date(self, words: list[str]) -> bool:
        """As in "15 Uhr", "at 15" or "2ª", where dateparser would pass over the other word."""
        neighbours = [*pairwise(words), *pairwise(reversed(words))]
        return any(
            number.isdigit() and word.isalpha() and (word in self._skipped or len(word) == 1)
            for number, word in neighbours
        )

    def _in_digits(self, words: list[str]) -> list[str]:
        """Only where there are no digits yet, since French `sept` is September in "7 sept"."""
        if any(word.isdigit() for word in words):
            return words
        return [self._numbers.get(word, word) for word in words[:-1]] + words[-1:]

    def _translated(self, words: list[str]) -> str:
        text = " ".join(self._spellings.get(word, word) for word in words)
        if not self._locale.is_applicable(text, settings=self._settings):
            return ""
        return " ".join(self._locale.translate(text, settings=self._settings).split())


date_words = lru_cache(maxsize=32)(DateWords)
