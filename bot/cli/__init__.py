"""The `klondike` command. Each subcommand imports what it needs only when it runs."""

from __future__ import annotations

import argparse
import asyncio
import io
import logging
import signal
import sys
from collections.abc import Callable, Coroutine, Sequence
from contextlib import suppress
from importlib import metadata
from pathlib import Path
from typing import TypeVar

from bot.cli import coach, render, solve
from bot.cli.printing import printable
from bot.runtime.compiling import prepare_cache
from engine import KlondikeError

T = TypeVar("T")
_Command = Callable[[argparse.Namespace], int]


def main(argv: Sequence[str] | None = None) -> int:
    """Returns 2 when the operator has something to put right, so that no retry would help."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        # As stderr already does: a Windows code page has no suit symbols, nor every file's name.
        sys.stdout.reconfigure(errors="backslashreplace")
    args = _parser().parse_args(argv)
    if args.solves:
        prepare_cache()
    try:
        status: int = args.run(args)
    except KlondikeError as error:
        print(f"klondike: {printable(str(error), sys.stderr.encoding)}", file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        return 130
    return status


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="klondike", description="Klondike solitaire for Discord.")
    parser.add_argument("--version", action="version", version=f"klondike {_version()}")
    commands = parser.add_subparsers(required=True, metavar="COMMAND")

    def add(name: str, run: _Command, about: str, *, solves: bool) -> argparse.ArgumentParser:
        command = commands.add_parser(name, help=about, description=about)
        command.set_defaults(run=run, solves=solves)
        return command

    add("run", _run, "run the bot", solves=True)

    demo = add("demo", _demo, "play in a browser, without Discord", solves=True)
    demo.add_argument("--port", type=_port, help="on 127.0.0.1 (default: any that is free)")
    demo.add_argument("--database", type=Path, metavar="FILE", help="where to keep its games")
    demo.add_argument("--no-browser", action="store_true", help="print the address only")

    add("doctor", _doctor, "check the settings, database, Discord and solver", solves=True)

    backup = add("backup", _backup, "copy the database to a file, while the bot runs", solves=False)
    backup.add_argument(
        "file",
        nargs="?",
        default=".",
        metavar="FILE",
        help="a new file, or a folder/ to put a dated one in (default: this folder)",
    )

    copy = add("copy", _copy, "copy a SQLite database into an empty PostgreSQL one", solves=False)
    copy.add_argument("source", metavar="SOURCE", help="a path, or sqlite:///path")
    copy.add_argument("target", metavar="TARGET", help="postgresql://user:password@host/name")

    solving = add("solve", solve.run, "decide whether deals can be won", solves=True)
    solve.add_arguments(solving)

    coaching = add(
        "coach", coach.run, "give the best moves and their odds, without peeking", solves=True
    )
    coach.add_arguments(coaching)

    rendering = add("render", render.run, "write a deal or position to a PNG", solves=False)
    render.add_arguments(rendering)
    return parser


def _version() -> str:
    try:
        return metadata.version("klondike-discord")
    except metadata.PackageNotFoundError:
        return "(not installed)"


def _port(text: str) -> int:
    if not (text.isascii() and text.isdigit() and int(text) <= 65535):
        raise argparse.ArgumentTypeError("a port is a number up to 65535")
    return int(text)


def _run_or_clean_up(work: Coroutine[None, None, T]) -> T:
    """As `asyncio.run`, but SIGTERM lets `work` undo what it has begun, as Ctrl+C does."""

    async def cancellable() -> T:
        task = asyncio.create_task(work)
        with suppress(NotImplementedError, RuntimeError):  # Windows, or not the main thread.
            asyncio.get_running_loop().add_signal_handler(signal.SIGTERM, task.cancel)
        return await task

    try:
        return asyncio.run(cancellable())
    except asyncio.CancelledError:
        raise SystemExit(128 + signal.SIGTERM) from None


def _run(args: argparse.Namespace) -> int:
    from bot.cli.run import serve
    from bot.runtime import logs
    from bot.runtime.settings import Settings

    settings = Settings.load()
    logs.configure(settings)
    if sys.platform == "win32":
        asyncio.run(serve(settings))
    else:
        import uvloop

        uvloop.run(serve(settings))
    return 0


def _demo(args: argparse.Namespace) -> int:
    from bot.cli.demo import serve
    from bot.runtime.settings import data_file

    logging.basicConfig(format="%(message)s")
    logging.getLogger("bot").setLevel(logging.INFO)
    logging.getLogger("discord").setLevel(logging.ERROR)
    database = args.database or data_file("demo.db")
    asyncio.run(serve(database, args.port, browser=not args.no_browser))
    return 0


def _doctor(args: argparse.Namespace) -> int:
    from bot.cli.doctor import examine

    return 0 if asyncio.run(examine()) else 2


def _backup(args: argparse.Namespace) -> int:
    from bot.cli.backup import back_up
    from bot.runtime.settings import Settings

    print(_run_or_clean_up(back_up(Settings.load().database_url, args.file)))
    return 0


def _copy(args: argparse.Namespace) -> int:
    from bot.cli.copy import copy

    counts = _run_or_clean_up(copy(args.source, args.target))
    for table, rows in counts.items():
        print(f"{rows:>12,}  {table}")
    print("Copied and checked. Set DATABASE_URL to the target, then start the bot.")
    return 0
