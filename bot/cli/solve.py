"""`klondike solve`: decide deals from the command line."""

from __future__ import annotations

import argparse
import codecs
import json
import math
import os
import re
import sys
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import chain
from time import monotonic
from typing import TYPE_CHECKING

from engine import Board, Deal, KlondikeError, Rules
from engine.moves import format_line
from engine.rules import DRAWS, PASSES

if TYPE_CHECKING:
    from engine.solver import Solution

_PROGRESS_SECONDS = 2.0
_LONGEST_LINE = 1000
_BROKEN_PIPE = 141
"""What a shell reports for a program that SIGPIPE ends."""

_Deals = Iterable[tuple[int | str, Deal]]
"""Deals, each with the name it is printed under."""


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "deals",
        nargs="+",
        metavar="DEAL",
        help="a deal number, a range such as 1-100, a 104-character deal, "
        "or - to read them from standard input, one a line",
    )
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
    parser.add_argument(
        "--seconds", type=float, default=1.0, metavar="S", help="time to decide a deal (default 1)"
    )
    parser.add_argument(
        "--shorten",
        type=float,
        default=0.0,
        metavar="S",
        help="further time to shorten a winning line (default 0)",
    )
    parser.add_argument("--json", action="store_true", help="print a JSON object for each deal")


def run(args: argparse.Namespace) -> int:
    """Print a line for each deal, in order. Raises `KlondikeError` for bad input."""
    _check_options(args)
    rules = Rules(args.draw, args.passes)
    # Every argument is checked before the first deal is solved; ranges are not written out.
    sources = [_read_stdin() if text == "-" else _read_deals(text) for text in args.deals]

    from engine.solver import solve, warm_up

    warm_up()
    describe = _as_json if args.json else _as_text
    verdicts: Counter[str] = Counter()
    started = reported = monotonic()
    for name, deal in chain.from_iterable(sources):
        solution = solve(Board.deal(deal, rules), seconds=args.seconds, shorten=args.shorten)
        try:
            print(describe(name, solution), flush=True)
        except BrokenPipeError:
            # Python flushes standard output again at exit, and would report the error there.
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
            return _BROKEN_PIPE
        verdicts[solution.verdict] += 1
        if (now := monotonic()) - reported >= _PROGRESS_SECONDS:
            reported = now
            print(f"So far, {_summary(verdicts, now - started)}", file=sys.stderr)
    if not verdicts:
        raise KlondikeError("Standard input held no deals.")
    if verdicts.total() > 1:
        print(_summary(verdicts, monotonic() - started), file=sys.stderr)
    return 0


def _check_options(args: argparse.Namespace) -> None:
    if args.draw not in DRAWS:
        raise KlondikeError(f"--draw is 1 or 3, not {args.draw}.")
    if args.passes not in PASSES:
        raise KlondikeError(f"--passes is 1, 3 or 0 for unlimited, not {args.passes}.")
    if not 0 < args.seconds < math.inf:
        raise KlondikeError(f"--seconds is a number above 0, not {args.seconds:g}.")
    if not 0 <= args.shorten < math.inf:
        raise KlondikeError(f"--shorten is a number from 0, not {args.shorten:g}.")


def _read_deals(text: str) -> _Deals:
    text = text.strip()
    try:
        if ends := re.fullmatch(r"([0-9]{1,99})-([0-9]{1,99})", text):
            first, last = map(int, ends.groups())
            for end in (first, last):
                Deal.numbered(end)
            if first > last:
                raise KlondikeError("A range runs from its lower number to its higher.")
            return ((number, Deal.numbered(number)) for number in range(first, last + 1))
        deal = Deal.parse(text)
    except KlondikeError as error:
        shown = text if len(text) <= 40 else f"{text[:37]}..."
        raise KlondikeError(f"Cannot read {shown!r}. {error}") from None
    return [(int(text) if text.isdigit() else str(deal), deal)]


def _read_stdin() -> Iterator[tuple[int | str, Deal]]:
    if sys.stdin is None:
        raise KlondikeError("Standard input is closed.")
    lines = iter(lambda: sys.stdin.buffer.readline(_LONGEST_LINE), b"")
    for number, line in enumerate(lines, 1):
        try:
            if line.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
                raise KlondikeError("The text is UTF-16; save it as UTF-8.")
            if len(line) == _LONGEST_LINE:
                raise KlondikeError("The line is too long to be a deal.")
            text = line.decode("utf-8-sig", "replace").strip()
            deals = _read_deals(text) if text else ()
        except KlondikeError as error:
            raise KlondikeError(f"Standard input, line {number}: {error}") from None
        yield from deals


def _as_json(name: int | str, solution: Solution) -> str:
    return json.dumps(
        {
            "deal": name,
            "verdict": solution.verdict,
            "moves": [str(move) for move in solution.moves],
            "seconds": round(solution.seconds, 6),
            "positions": solution.positions,
        }
    )


def _as_text(name: int | str, solution: Solution) -> str:
    effort = f"({_counted(solution.positions, 'position')}, {solution.seconds:.3f} s)"
    if not solution.moves:
        return f"{name}: {solution.verdict} {effort}"
    moves = solution.moves
    return f"{name}: winnable in {len(moves)} moves {effort}: {format_line(moves)}"


def _summary(verdicts: Counter[str], seconds: float) -> str:
    counts = ", ".join(f"{verdicts[v]:,} {v}" for v in ("winnable", "unwinnable", "unknown"))
    return f"{_counted(verdicts.total(), 'deal')} in {seconds:.1f} s: {counts}."


def _counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"
