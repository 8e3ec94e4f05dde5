"""`klondike solve`: decide deals from the command line."""

from __future__ import annotations

import argparse
import json
import math
import sys
from collections import Counter
from time import monotonic
from typing import TYPE_CHECKING

from bot.cli import reading
from bot.cli.printing import print_now
from engine import KlondikeError
from engine.moves import format_line

if TYPE_CHECKING:
    from engine.solver import Solution

_PROGRESS_SECONDS = 2.0


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "deals",
        nargs="+",
        metavar="DEAL",
        help="a deal number, a range such as 1-100, a deal or position, a file of them, "
        "or - to read them from standard input",
    )
    reading.add_rules(parser)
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
    reading.add_format(parser)
    parser.add_argument("--json", action="store_true", help="print a JSON object for each deal")


def run(args: argparse.Namespace) -> int:
    """Print a line for each deal, in order. Raises `KlondikeError` for bad input."""
    reading.check_seconds(args.seconds)
    if not 0 <= args.shorten < math.inf:
        raise KlondikeError(f"--shorten is a number from 0, not {args.shorten:g}.")
    layouts = reading.DealReader.of(args, needs_every_card=True).arguments(args.deals)

    from engine.solver import solve, warm_up

    warm_up()
    describe = _as_json if args.json else _as_text
    verdicts: Counter[str] = Counter()
    started = reported = monotonic()
    for layout in layouts:
        solution = solve(layout.board(), seconds=args.seconds, shorten=args.shorten)
        print_now(describe(layout.name, solution))
        verdicts[solution.verdict] += 1
        if (now := monotonic()) - reported >= _PROGRESS_SECONDS:
            reported = now
            print(f"So far, {_summary(verdicts, now - started)}", file=sys.stderr)
    if verdicts.total() > 1:
        print(_summary(verdicts, monotonic() - started), file=sys.stderr)
    return 0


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
