"""What `solve`, `coach` and `render` share: their rule options, and their deals and positions."""

from __future__ import annotations

import argparse
import io
import math
import os
import re
import sys
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from functools import partial
from itertools import chain, islice
from pathlib import Path
from typing import TextIO

import webencodings

from engine import Deal, KlondikeError, Rules
from engine.formats.reading import Format, TwoDeals, format_of, read_layout
from engine.formats.remarks import without_remarks
from engine.formats.written import WrittenLayout
from engine.rules import DRAWS, PASSES

_LONGEST_LINE = 4000
_MOST_LINES = 500
"""Of one deal. Indented JSON has a line for each card."""
_LARGEST_FILE = 32 * 2**20
_NOT_TEXT = "The text is UTF-16, or not text at all; save it as UTF-8."
_TOO_LONG = "The line is too long to be a deal."

_Lines = Iterator[tuple[int, str]]
"""The lines that are not remarks, each with its number."""


def add_format(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--format",
        choices=[form.value for form in Format],
        help="how the cards are written, where that is in doubt: 52 separate cards may run in "
        "columns, as ours do, or in rows, as they are dealt",
    )


def add_rules(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--draw", type=int, default=1, metavar="N", help="cards a draw: 1 (default) or 3"
    )
    parser.add_argument(
        "--passes",
        type=int,
        default=0,
        metavar="N",
        help="passes through the stock: 1, 3 or 0 for unlimited (default)",
    )


def check_seconds(seconds: float | None) -> None:
    if seconds is not None and not 0 < seconds < math.inf:
        raise KlondikeError(f"--seconds is a number above 0, not {seconds:g}.")


@dataclass(frozen=True, slots=True)
class DealReader:
    rules: Rules
    form: Format | None
    needs_every_card: bool = False

    @classmethod
    def of(cls, args: argparse.Namespace, *, needs_every_card: bool = False) -> DealReader:
        if args.draw not in DRAWS:
            raise KlondikeError(f"--draw is 1 or 3, not {args.draw}.")
        if args.passes not in PASSES:
            raise KlondikeError(f"--passes is 1, 3 or 0 for unlimited, not {args.passes}.")
        form = Format(args.format) if args.format else None
        return cls(Rules(args.draw, args.passes), form, needs_every_card)

    def arguments(self, arguments: Sequence[str]) -> Iterator[WrittenLayout]:
        """Each argument's deals in turn. An argument is a deal, a range, a file or `-`.

        Deals written in the arguments are checked at once; ranges and lists, as they are needed.
        """
        return chain.from_iterable([self._argument(text) for text in arguments])

    def only(self, argument: str) -> WrittenLayout:
        """The one deal that `argument` holds. Standard input is read to its end."""
        if argument == "-":
            layouts = self._whole_or_list("Standard input", _standard_input())
        else:
            layouts = iter(self._argument(argument))
        first = next(layouts)
        if next(layouts, None):
            raise KlondikeError("That is more than one deal. Give one at a time.")
        return first

    def _argument(self, text: str) -> Iterable[WrittenLayout]:
        if text == "-":
            return self._list("Standard input", _standard_input())
        if not re.fullmatch("[0-9]+(-[0-9]+)?", text) and _is_a_path(text):
            return self._whole_or_list(text, _file_lines(Path(text)))
        return self._text(text)

    def _text(self, text: str) -> Iterable[WrittenLayout]:
        try:
            if ends := re.fullmatch(r"\s*([0-9]{1,99}) ?[-–] ?([0-9]{1,99})\s*", text):
                return self._range(*map(int, ends.groups()))
            layout = read_layout(text, self.rules, self.form)
            if self.needs_every_card:
                layout.board()
        except KlondikeError as error:
            shown = " ".join(text.split())
            shown = shown if len(shown) <= 40 else f"{shown[:37]}..."
            raise type(error)(f"Cannot read {shown!r}. {error}") from None
        return [layout]

    def _range(self, first: int, last: int) -> Iterator[WrittenLayout]:
        for end in (first, last):
            Deal.numbered(end)
        if first > last:
            raise KlondikeError("A range runs from its lower number to its higher.")
        numbers = range(first, last + 1)
        return (
            WrittenLayout.of_deal(Deal.numbered(number), self.rules, number) for number in numbers
        )

    def _whole_or_list(self, source: str, lines: _Lines) -> Iterator[WrittenLayout]:
        """A text that can be read to its end may be one deal, wrapped over lines in any way."""
        head = list(islice(lines, _MOST_LINES + 1))
        if len(head) <= _MOST_LINES:
            try:
                return iter(self._text("".join(line for _, line in head)))
            except TwoDeals:
                raise
            except KlondikeError:
                pass
        return self._list(source, chain(head, lines))

    def _list(self, source: str, lines: _Lines) -> Iterator[WrittenLayout]:
        first = 0
        for first, text in self._texts(lines):
            with _located(source, first):
                layouts = self._text(text)
            yield from layouts
        if not first:
            raise KlondikeError(f"{source} held no deals.")

    def _texts(self, lines: _Lines) -> Iterator[tuple[int, str]]:
        """Each deal's first line number and text.

        A deal is given as soon as its last line has come, as a program may be waiting on it.
        """
        pending: list[str] = []
        first = 0
        for number, line in lines:
            if pending and self._ends_before(pending, line):
                yield first, "".join(pending)
                pending = []
            if line.strip():
                first = first if pending else number
                pending.append(line)
                if self._is_whole(pending):
                    yield first, "".join(pending)
                    pending = []
        if pending:
            yield first, "".join(pending)

    def _ends_before(self, pending: list[str], line: str) -> bool:
        """A position of many lines has no last field, so it runs until something else begins."""
        if not line.strip():
            return self._can_be_read(pending)
        if format_of(pending[0]) is not Format.POSITION:
            return False
        fields = [text.partition(":")[0].strip().lower() for text in (*pending, line)]
        return format_of(line) is not Format.POSITION or "|" in line or fields[-1] in fields[:-1]

    def _is_whole(self, pending: list[str]) -> bool:
        text = "".join(pending)
        match format_of(pending[0]) if len(pending) < _MOST_LINES else None:
            case Format.SOLVITAIRE:
                return text.count("{") <= text.count("}") and text.count("[") <= text.count("]")
            case Format.PYSOL:
                return sum(not re.match(r"\W*\w+ ?:", line) for line in pending) == 7
            case Format.PILES:
                return pending[-1].strip().startswith("12:")
            case Format.POSITION:
                return len(pending) == 1 and ("|" in text or self._can_be_read(pending))
        return True

    def _can_be_read(self, lines: list[str]) -> bool:
        with suppress(KlondikeError):
            read_layout("".join(lines), self.rules, self.form)
            return True
        return False


@contextmanager
def _located(source: str, line: int) -> Iterator[None]:
    try:
        yield
    except KlondikeError as error:
        raise KlondikeError(f"{source}, line {line}: {error}") from None


def _lines(source: str, stream: TextIO) -> _Lines:
    return without_remarks(_checked_lines(source, stream))


def _checked_lines(source: str, stream: TextIO) -> Iterator[str]:
    for number, line in enumerate(iter(partial(stream.readline, _LONGEST_LINE), ""), 1):
        if "\0" in line or len(line) == _LONGEST_LINE:
            with _located(source, number):
                raise KlondikeError(_NOT_TEXT if "\0" in line else _TOO_LONG)
        yield line


def _is_a_path(text: str) -> bool:
    """Whether it names a file, or was meant to."""
    # Path.exists raises for a text too long to be a name.
    return os.path.exists(text) or bool(re.fullmatch(r"[^|\n{?=]*\w\.[A-Za-z]{2,4}", text))  # noqa: PTH110


def _file_lines(path: Path) -> _Lines:
    try:
        with path.open("rb") as file:
            data = file.read(_LARGEST_FILE + 1)
    except OSError as error:
        raise KlondikeError(f"{path} cannot be read: {error.strerror}.") from None
    if len(data) > _LARGEST_FILE:
        raise KlondikeError(f"{path} is over 32 MB. Send so long a list on standard input.")
    text, _encoding = webencodings.decode(data, "utf-8")  # Or UTF-16, by its byte-order mark.
    return _lines(str(path), io.StringIO(text, newline=None))


def _standard_input() -> _Lines:
    if sys.stdin is None:
        raise KlondikeError("Standard input is closed.")
    if isinstance(sys.stdin, io.TextIOWrapper):
        with suppress(io.UnsupportedOperation):  # A second `-` finds it already read.
            sys.stdin.reconfigure(encoding="utf-8-sig", errors="replace", newline=None)
    try:
        yield from _lines("Standard input", sys.stdin)
    except OSError as error:
        raise KlondikeError(f"Standard input cannot be read: {error.strerror}.") from None
