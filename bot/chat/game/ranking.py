"""The coach's options under a hint, each with its odds and its reason."""

from __future__ import annotations

from collections.abc import Sequence

from bot.chat import wording
from bot.domain.game_view import GameView
from bot.presenters import labels
from engine import Move
from engine.knowledge import Knowledge
from engine.language import say, tell
from engine.language.figures import odds
from engine.play.advice import Option
from engine.play.narration import tap_name
from engine.play.offers import LONGEST_CHAIN


def ranking(game: GameView, options: Sequence[Option], *, brief: bool) -> str:
    """`brief` leaves room for a text board, by giving only the first reason."""
    if not options:
        return ""
    lines = ["-# " + say(labels.CHANCES)]
    for rank, option in enumerate(options):
        lines.append(f"**{odds(option.odds)}** · {line_name(game, game.knowledge, option.moves)}")
        if not (brief and rank):
            lines.append(f"-# {wording.told(option.reason)}")
    return "\n".join(lines)


def line_name(game: GameView, position: Knowledge, moves: Sequence[Move]) -> str:
    """`moves` from `position`, which `game` is in or has been in."""
    return tell(tap_name(position.imagined(), moves, LONGEST_CHAIN, ranked=game.kind.ranked))
