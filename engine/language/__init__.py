"""Sentences in the reader's language, with cards, numbers and dates written as they need them.

Whoever answers a person says who is reading, once, and everything worded meanwhile follows:

    with reading_as(Reader(cards_in_words=True)):
        say("Drew {card}.", card=card)  # Drew 7 of hearts.

Every template is a whole sentence or label, written out in the call so that it can be extracted.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass
from datetime import date
from gettext import NullTranslations

from engine.cards import Card, Suit
from engine.language.formats import Formats
from engine.messages import Code, Dollars, Meant, Message, Series, later
from engine.notation.resolving import MoveName

_RANK_NAMES = {1: later("Ace"), 11: later("Jack"), 12: later("Queen"), 13: later("King")}
_CARD_NAMES = (
    later("{rank} of clubs"),
    later("{rank} of diamonds"),
    later("{rank} of hearts"),
    later("{rank} of spades"),
)
_MOVES_IN_WORDS: dict[Code, str] = {
    # Translators: A move, for a screen reader: "7 of hearts to 8 of spades".
    MoveName.TO_CARD: later("{card} to {target}"),
    MoveName.TO_HOME: later("{card} to home"),
    MoveName.TO_EMPTY: later("{card} to empty column"),
    MoveName.TO_COLUMN: later("{card} to column {column}"),
}
AS_TYPE = "\ufe0e"
"""Asks for a black suit as type. As an emoji, it is black on a dark theme's grey."""


@dataclass(frozen=True, slots=True)
class Reader:
    """Who is reading. `bot.locales.reader_for` gives the one for a language."""

    language: str = "en"
    catalogue: NullTranslations = NullTranslations()  # noqa: RUF009  # It has no state.
    cards_in_words: bool = False
    """For screen readers, which say `♥` as "black heart suit"."""
    formats: Formats = Formats()  # noqa: RUF009  # It has no state.


_reader = ContextVar("reader", default=Reader())  # noqa: B039  # It is frozen.


def reader() -> Reader:
    return _reader.get()


def set_reader(new: Reader) -> None:
    """Change the reader for the rest of the present task, or of a `reading_as` block."""
    _reader.set(new)


@contextmanager
def reading_as(new: Reader) -> Iterator[Reader]:
    token = _reader.set(new)
    try:
        yield new
    finally:
        _reader.reset(token)


def say(template: str, /, **fields: object) -> str:
    """`template` translated and filled in. Fields that are text go in as they are."""
    return _fill(_translated(template), fields, str)


def say_n(singular: str, plural: str, n: int, /, **fields: object) -> str:
    """As `say`, in the form that the reader's language takes for the number `{n}`."""
    return _fill(reader().catalogue.ngettext(singular, plural, n), fields | {"n": n}, str)


def tell(message: Message, quote: Callable[[str], str] = str) -> str:
    """`message` in words. `quote` makes safe the fields that hold text, which a user typed."""
    catalogue, template = reader().catalogue, message.code.value
    if reader().cards_in_words:
        template = _MOVES_IN_WORDS.get(message.code, template)
    if isinstance(template, tuple):
        n = message.fields["n"]
        assert isinstance(n, int)
        return _fill(catalogue.ngettext(template[0], template[1], n), message.fields, quote)
    return _fill(_translated(template), message.fields, quote)


def card_name(card: Card) -> str:
    """`7♥`, or `7 of hearts` for a reader who takes cards in words."""
    if reader().cards_in_words:
        return card_in_words(card)
    return card.label if card.red else card.label + AS_TYPE


def card_in_words(card: Card) -> str:
    return say(_CARD_NAMES[card.suit], rank=rank_name(card.rank))


def rank_name(rank: int) -> str:
    return say(_RANK_NAMES[rank]) if rank in _RANK_NAMES else str(rank)


def suit_symbol(suit: Suit) -> str:
    return suit.symbol if suit.red else suit.symbol + AS_TYPE


def number(value: int) -> str:
    return reader().formats.number(value)


def dollars(amount: int) -> str:
    return reader().formats.dollars(amount)


def day_name(day: date) -> str:
    return reader().formats.day_name(day)


def day_and_month(day: date) -> str:
    return reader().formats.day_and_month(day)


def month_and_year(day: date) -> str:
    return reader().formats.month_and_year(day)


def weekday_name(day: date) -> str:
    """Short enough to head a calendar's column."""
    return reader().formats.weekday_name(day)


def percent(share: float) -> str:
    return reader().formats.percent(share)


def _translated(template: str) -> str:
    if isinstance(template, Meant):
        return reader().catalogue.pgettext(template.context, template)
    return reader().catalogue.gettext(template)


def _fill(template: str, fields: Mapping[str, object], quote: Callable[[str], str]) -> str:
    return template.format_map({name: _written(value, quote) for name, value in fields.items()})


def _written(value: object, quote: Callable[[str], str]) -> str:
    match value:
        case Card():
            return card_name(value)
        case int():
            return number(value)
        case Dollars(amount):
            return dollars(amount)
        case date():
            return day_name(value)
        case Message():
            return tell(value, quote)
        case Series():
            return ", ".join(_written(item, quote) for item in value)
        case (only,):
            return _written(only, quote)
        case (*others, last):
            first = _written(tuple(others), quote)
            return say("{first} or {second}", first=first, second=_written(last, quote))
    return quote(str(value))
