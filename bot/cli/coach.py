"""`klondike coach`: the best moves and their odds, for a player who cannot see the hidden cards."""

from __future__ import annotations

import argparse
import json
import sys

from bot.cli import reading
from bot.cli.printing import print_now, printable
from engine.moves import format_line
from engine.play.advice import Advice


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "positions",
        nargs="+",
        metavar="POSITION",
        help="a position with ?? for each unseen card, a deal as for solve, a file of them, "
        "or - to answer each line of standard input as it comes",
    )
    reading.add_rules(parser)
    parser.add_argument(
        "--seconds", type=float, metavar="S", help="time to think about each position"
    )
    reading.add_format(parser)
    parser.add_argument("--json", action="store_true", help="print a JSON object for each position")


def run(args: argparse.Namespace) -> int:
    """Answer for each position, in order. Raises `KlondikeError` for bad input."""
    reading.check_seconds(args.seconds)
    layouts = reading.DealReader.of(args).arguments(args.positions)

    from engine.coach import advise, warm_up

    warm_up()
    for layout in layouts:
        advice = advise(layout.knowledge(), seconds=args.seconds)
        print_now(_as_json(advice) if args.json else _as_text(layout.name, advice))
    return 0


def _as_json(advice: Advice) -> str:
    options = [
        {
            "odds": round(option.odds, 4),
            "moves": [str(move) for move in option.moves],
            "reason": str(option.reason),
        }
        for option in advice.options
    ]
    moves = [str(move) for move in advice.line]
    return json.dumps({"odds": round(advice.odds, 4), "moves": moves, "options": options})


def _as_text(name: int | str, advice: Advice) -> str:
    title = f"Deal {name}" if isinstance(name, int) else name
    if not advice.options:
        return f"{title}\n{'Already won.' if advice.odds else 'I see no way to win.'}"
    lines = [title, f"{_percent(advice.odds)} to win: {format_line(advice.line)}"]
    lines += [
        f"  {_percent(option.odds):>4}  {format_line(option.moves)}: {option.reason}"
        for option in advice.options
    ]
    return printable("\n".join(lines), getattr(sys.stdout, "encoding", None) or "utf-8")


def _percent(odds: float) -> str:
    """Never 0% for a chance, nor 100% for a doubt."""
    return f"{min(max(odds, 0.01), 0.99) if 0 < odds < 1 else odds:.0%}"
