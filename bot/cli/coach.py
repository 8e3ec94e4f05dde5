"""`klondike coach`: the best moves and their odds, for a player who cannot see the hidden cards."""

from __future__ import annotations

import argparse
import json
import sys

from bot.cli import reading
from bot.cli.printing import print_now, printable
from engine.language import dollars
from engine.moves import format_line
from engine.play.advice import Advice, Forecast
from engine.play.goals import Goal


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
        "--goal",
        choices=list(map(str, Goal)),
        default=Goal.WIN,
        help="play for the win (the default), for Vegas dollars, or for the fewest moves",
    )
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
        advice = advise(layout.knowledge(), Goal(args.goal), seconds=args.seconds)
        print_now(_as_json(advice, Goal(args.goal)) if args.json else _as_text(layout.name, advice))
    return 0


def _as_json(advice: Advice, goal: Goal) -> str:
    options = [
        {
            **_figures(option.forecast, goal),
            "moves": [str(move) for move in option.moves],
            "reason": str(option.reason),
        }
        for option in advice.options
    ]
    moves = [str(move) for move in advice.line]
    return json.dumps({**_figures(advice.forecast, goal), "moves": moves, "options": options})


def _figures(forecast: Forecast, goal: Goal) -> dict[str, float | None]:
    figures: dict[str, float | None] = {"odds": round(forecast.odds, 4)}
    if goal is Goal.DOLLARS:
        figures["expected_dollars"] = forecast.dollars and round(forecast.dollars, 2)
    elif goal is Goal.MOVES:
        figures["expected_moves"] = forecast.moves and round(forecast.moves, 1)
    return figures


def _as_text(name: int | str, advice: Advice) -> str:
    title = f"Deal {name}" if isinstance(name, int) else name
    if not advice.options:
        return f"{title}\n{_with_no_move(advice.forecast)}"
    lines = [title, f"{_outlook(advice.forecast)}: {format_line(advice.line)}"]
    lines += [
        f"  {_figure(option.forecast):>4}  {format_line(option.moves)}: {option.reason}"
        for option in advice.options
    ]
    return printable("\n".join(lines), getattr(sys.stdout, "encoding", None) or "utf-8")


def _with_no_move(forecast: Forecast) -> str:
    if forecast.odds:
        return "Already won."
    if forecast.dollars is None:
        return "I see no way to win."
    return f"I see nothing more to gain. The result is {_figure(forecast)}."


def _outlook(forecast: Forecast) -> str:
    chance = f"{_percent(forecast.odds)} to win"
    if forecast.dollars is not None:
        return f"{_figure(forecast)} expected, {chance}"
    return chance if forecast.moves is None else f"{chance}, in about {forecast.moves:.0f} moves"


def _figure(forecast: Forecast) -> str:
    if forecast.dollars is not None:
        return dollars(round(forecast.dollars))
    chance = _percent(forecast.odds)
    return chance if forecast.moves is None else f"{chance} in {forecast.moves:.0f}"


def _percent(odds: float) -> str:
    """Never 0% for a chance, nor 100% for a doubt."""
    return f"{min(max(odds, 0.01), 0.99) if 0 < odds < 1 else odds:.0%}"
