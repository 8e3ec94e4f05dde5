"""The coach's options under a hint, each with its odds and its reason."""

from __future__ import annotations

from collections.abc import Sequence

from bot.chat import wording
from engine import Move
from engine.advice import Option
from engine.knowledge import Knowledge
from engine.narration import tap_name
from engine.offers import LONGEST_CHAIN
from renderer.figures import odds
from renderer.words import say, tell


def ranking(knowledge: Knowledge, options: Sequence[Option], *, brief: bool) -> str:
    """`brief` leaves room for a text board, by giving only the first reason."""
    if not options:
        return ""
    lines = ["-# " + say("Your chance of winning, on the cards you have seen:")]
    for rank, option in enumerate(options):
        lines.append(f"**{odds(option.odds)}** · {line_name(knowledge, option.moves)}")
        if not (brief and rank):
            lines.append(f"-# {wording.told(option.reason)}")
    return "\n".join(lines)


def line_name(knowledge: Knowledge, moves: Sequence[Move]) -> str:
    return tell(tap_name(knowledge.imagined(), moves, LONGEST_CHAIN))
