"""Refusals and notes as data: a code and its fields, to be worded where the reader is known."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from enum import Enum


def later(template: str) -> str:
    """Mark a sentence for the catalogues, to be translated when it is shown."""
    return template


def later_n(singular: str, plural: str) -> tuple[str, str]:
    """As `later`, for a sentence whose form depends on its field `n`."""
    return singular, plural


class Meant(str):
    """A template whose `context` tells it from the same English with another meaning."""

    context: str


def meaning(context: str, template: str) -> str:
    """As `later`, for English that has two translations, as "Play" a game and "Play" a card."""
    meant = Meant(template)
    meant.context = context
    return meant


class Code(Enum):
    """The base of each family of messages. A member's value is its key in the catalogues.

    class Illegal(Code):
        ALREADY_HOME = later("{card} is already home.")
    """

    def __call__(self, **fields: object) -> Message:
        return Message(self, fields)


class Series(tuple[object, ...]):
    """A field that lists things in order, with commas between them."""


@dataclass(frozen=True, slots=True)
class Dollars:
    """A field that is a sum of money, which each language writes in its own way."""

    amount: int


class Message:
    """A code with its fields: cards, numbers, dates, other messages, or text that a user typed.

    A plain tuple of such values is a list of alternatives. `str` gives the message in English.
    """

    __slots__ = ("code", "fields")

    def __init__(self, code: Code, fields: Mapping[str, object]) -> None:
        self.code, self.fields = code, fields

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Message) and (self.code, self.fields) == (other.code, other.fields)

    def __hash__(self) -> int:
        return hash((self.code, *self.fields.values()))

    def __repr__(self) -> str:
        return f"{self.code}({self.fields})"

    def __str__(self) -> str:
        template = self.code.value
        if isinstance(template, tuple):
            template = template[self.fields["n"] != 1]
        return str(template).format_map({name: _english(v) for name, v in self.fields.items()})


def _english(value: object) -> str:
    if isinstance(value, Series):
        return ", ".join(map(_english, value))
    if isinstance(value, tuple):
        return " or ".join(map(_english, value))
    if isinstance(value, Dollars):
        return f"{'-' * (value.amount < 0)}${abs(value.amount):,}"
    if type(value) is int:
        return f"{value:,}"
    return str(getattr(value, "label", value))
