"""Numbers, money and dates as a language writes them, from Babel's copy of the Unicode data."""

from datetime import date

from babel import Locale
from babel.dates import format_date, format_skeleton
from babel.numbers import format_decimal, format_percent

from engine.language.formats import Formats


class LocalFormats(Formats):
    """Babel loads a language's data, about a megabyte, when it is first used."""

    def __init__(self, locale: Locale) -> None:
        self._locale = locale

    def number(self, value: int) -> str:
        if 0 <= value < 1000:  # Nearly every number on a board, so it is spared Babel.
            return str(value)
        return format_decimal(value, locale=self._locale)

    def percent(self, share: float) -> str:
        return format_percent(share, locale=self._locale)

    def dollars(self, amount: int) -> str:
        """Whole dollars with a bare `$`. They are play money, so not `US$`."""
        pattern = self._locale.currency_formats["standard"].pattern
        return format_decimal(amount, pattern.replace("¤", "$").replace(".00", ""), self._locale)

    def day_name(self, day: date) -> str:
        return format_skeleton("yMMMEd", day, locale=self._locale)

    def day_and_month(self, day: date) -> str:
        return format_skeleton("MMMd", day, locale=self._locale)

    def month_and_year(self, day: date) -> str:
        return format_skeleton("yMMMM", day, locale=self._locale)

    def weekday_name(self, day: date) -> str:
        return format_date(day, "ccc", self._locale)
