"""The `klondike` command. Each subcommand imports what it needs only when it runs."""

from __future__ import annotations

import argparse
import asyncio
import logging
import sys
from collections.abc import Sequence
from pathlib import Path

from bot import render_command, solve_command
from bot.compiling import prepare_cache
from engine import KlondikeError


def main(argv: Sequence[str] | None = None) -> int:
    args = _parser().parse_args(argv)
    prepare_cache()
    try:
        status: int = args.run(args)
    except KlondikeError as error:
        print(f"klondike: {error}", file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        return 130
    return status


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="klondike", description="Klondike solitaire for Discord.")
    commands = parser.add_subparsers(required=True, metavar="COMMAND")

    commands.add_parser("run", help="run the bot").set_defaults(run=_run)

    demo = commands.add_parser("demo", help="play in a browser, without Discord")
    demo.add_argument("--port", type=int, help="on 127.0.0.1 (default: any that is free)")
    demo.add_argument("--database", type=Path, metavar="FILE", help="where to keep its games")
    demo.add_argument("--no-browser", action="store_true", help="print the address only")
    demo.set_defaults(run=_demo)

    for name, module, about in (
        ("solve", solve_command, "decide whether deals can be won"),
        ("render", render_command, "write a deal or position to a PNG"),
    ):
        command = commands.add_parser(name, help=about)
        module.add_arguments(command)
        command.set_defaults(run=module.run)
    return parser


def _run(args: argparse.Namespace) -> int:
    from bot.config import Settings
    from bot.run import serve

    settings = Settings.load()
    logging.basicConfig(format="%(asctime)s %(levelname)s %(name)s: %(message)s")
    logging.getLogger("bot").setLevel(settings.log_level)
    asyncio.run(serve(settings))
    return 0


def _demo(args: argparse.Namespace) -> int:
    from bot.config import data_file
    from bot.demo import serve

    logging.basicConfig(format="%(message)s")
    logging.getLogger("bot").setLevel(logging.INFO)
    logging.getLogger("discord").setLevel(logging.ERROR)
    database = args.database or data_file("demo.db")
    asyncio.run(serve(database, args.port, browser=not args.no_browser))
    return 0
