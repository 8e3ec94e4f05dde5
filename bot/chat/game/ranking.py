"""The coach's options under a hint, each with its odds and its reason."""

from __future__ import annotations

from collections.abc import Sequence

from bot.chat import wording
from bot.presenters import labels
from engine import Board, Move
from engine.language import say, tell
from engine.language.figures import odds
from engine.play.advice import Option
from engine.play.narration import tap_name
from engine.play.offers import LONGEST_CHAIN


def ranking(board: Board, options: Sequence[Option], *, brief: bool) -> str:
    """`brief` leaves room for a text board, by giving only the first reason."""
    if not options:
        return ""
    lines = ["-# " + say(labels.CHANCES)]
    for rank, option in enumerate(options):
        lines.append(f"**{odds(option.odds)}** · {line_name(board, option.moves)}")
        if not (brief and rank):
            lines.append(f"-# {wording.told(option.reason)}")
    return "\n".join(lines)


def line_name(board: Board, moves: Sequence[Move]) -> str:
    return tell(tap_name(board, moves, LONGEST_CHAIN))
