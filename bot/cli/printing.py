"""Answers on standard output, which may be a pipe that closes or a disk that is full."""

import os
import sys

from engine import KlondikeError

_BROKEN_PIPE = 141
"""What a shell reports for a program that SIGPIPE ends."""


def print_now(text: str) -> None:
    """Print and flush. If the reader has gone, the program ends quietly."""
    if sys.stdout is None:
        raise KlondikeError("Standard output is closed.")
    try:
        print(text, flush=True)
    except OSError as error:
        # Python flushes standard output again at exit, and would report the error there too.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        if isinstance(error, BrokenPipeError):
            raise SystemExit(_BROKEN_PIPE) from None
        raise KlondikeError(f"Standard output cannot be written: {error.strerror}.") from None


def printable(text: str, encoding: str) -> str:
    """Suits spelled as letters, where the console cannot show them."""
    try:
        "♣♦♥♠→".encode(encoding)
    except UnicodeError:
        return text.translate(str.maketrans("♣♦♥♠→", "CDHS>"))
    return text
