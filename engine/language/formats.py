"""How English writes numbers, money and dates. `bot.locales` has the same for other languages."""

from datetime import date


class Formats:
    def number(self, value: int) -> str:
        return f"{value:,}"

    def percent(self, share: float) -> str:
        return f"{share:.0%}"

    def dollars(self, amount: int) -> str:
        return f"{'-' if amount < 0 else ''}${abs(amount):,}"

    def day_name(self, day: date) -> str:
        return f"{day:%a} {day.day} {day:%b %Y}"

    def day_and_month(self, day: date) -> str:
        return f"{day.day} {day:%b}"

    def month_and_year(self, day: date) -> str:
        return f"{day:%B %Y}"

    def weekday_name(self, day: date) -> str:
        return f"{day:%a}"
