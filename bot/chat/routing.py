"""Routes: what a button or a menu's choice asks for, written into its id.

An id holds all of a press's state, so it works after any delay or restart. Routes may be added,
but one that has been sent can never change.

    class OpenHelp(Route, pattern="help:{topic}"):
        topic: str = "playing"

    Button("Rules", OpenHelp("rules"))  # Its id is help:rules.

    @handles(OpenHelp)
    async def open_help(request: Request, route: OpenHelp) -> Screen: ...
"""

from __future__ import annotations

import dataclasses
import re
from collections.abc import Callable
from contextlib import suppress
from datetime import date
from enum import StrEnum
from itertools import groupby
from types import NoneType, UnionType
from typing import Any, ClassVar, Self, dataclass_transform, get_args, get_type_hints

from engine import Move
from engine.moves import DRAW, Line

_by_first_word: dict[str, list[type[Route]]] = {}


@dataclass_transform(frozen_default=True)
class Route:
    """A subclass is a frozen dataclass. Last fields that have their defaults are left out.

    A field is a str, int, bool, date, StrEnum or tuple of moves, or one of those or None.
    """

    _parts: ClassVar[list[tuple[str, Callable[[str], object] | None]]]
    """For each part of the id: a fixed word, or a field's name and how to read it."""
    _defaults: ClassVar[dict[str, object]]

    def __init_subclass__(cls, pattern: str = "") -> None:
        """A subclass with no `pattern` only gives its fields to others."""
        fields = dataclasses.fields(dataclasses.dataclass(frozen=True)(cls))  # type: ignore[arg-type]
        if not pattern:
            return
        types, words = get_type_hints(cls), pattern.split(":")
        cls._defaults = {f.name: f.default for f in fields if f.default is not dataclasses.MISSING}
        cls._parts = [
            (word[1:-1], _reader(types[word[1:-1]])) if word[0] == "{" else (word, None)
            for word in words
        ]
        _by_first_word.setdefault(words[0], []).append(cls)

    @property
    def id(self) -> str:
        words: list[str] = []
        for name, is_field in reversed(self._parts):
            if not is_field:
                words.append(name)
            elif words or getattr(self, name) != self._defaults.get(name, dataclasses.MISSING):
                words.append(_written(getattr(self, name)))
        return ":".join(reversed(words))

    @classmethod
    def _read(cls, words: list[str]) -> Self:
        """Raises `ValueError` if `words` are not an id of this route."""
        left_out = cls._parts[len(words) :]
        if len(words) > len(cls._parts) or any(name not in cls._defaults for name, _ in left_out):
            raise ValueError
        fields = {}
        for (name, read), word in zip(cls._parts, words, strict=False):
            if read:
                fields[name] = read(word)
            elif word != name:
                raise ValueError
        return cls(**fields)


def route_of(component_id: str) -> Route | None:
    """None if this release has no such route."""
    words = component_id.split(":")
    for route in _by_first_word.get(words[0], ()):
        with suppress(ValueError):
            return route._read(words)
    return None


def every_route() -> list[type[Route]]:
    return [route for routes in _by_first_word.values() for route in routes]


def _written(value: object) -> str:
    if isinstance(value, tuple):
        return ".".join(_written_moves(value))
    return "" if value is None else str(int(value) if isinstance(value, bool) else value)


def _reader(kind: Any) -> Callable[[str], object]:
    if isinstance(kind, UnionType):
        (read,) = (_reader(each) for each in get_args(kind) if each is not NoneType)
        return lambda word: read(word) if word else None
    if isinstance(kind, type) and issubclass(kind, StrEnum):
        return kind
    readers: dict[object, Callable[[str], object]] = {
        str: str,
        int: int,
        # Version 1.x wrote true as 1, as "yes" and as "solved".
        bool: lambda word: word not in ("", "0"),
        date: date.fromisoformat,
        Line: _read_moves,
    }
    return readers[kind]


def _written_moves(moves: Line) -> list[str]:
    """Draws are counted, as in `D12.7H-3`, since an id holds only 100 characters."""
    words = []
    for move, repeats in groupby(moves):
        count = len(list(repeats))
        words += [f"D{count}"] if move == DRAW else [str(move)] * count
    return words


def _read_moves(text: str) -> Line:
    moves: list[Move] = []
    for word in text.split("."):
        draws = re.fullmatch("D([1-9][0-9]?)", word)
        moves += [DRAW] * int(draws[1]) if draws else [Move.parse(word)]
    return tuple(moves)
