"""The coach's options under a hint, each with its forecast and its reason."""

from __future__ import annotations

from collections.abc import Sequence

from bot.chat import wording
from bot.domain.game_view import GameView
from bot.presenters import forecasts
from engine import Move
from engine.knowledge import Knowledge
from engine.language import tell
from engine.play.advice import Option
from engine.play.narration import tap_name
from engine.play.offers import LONGEST_CHAIN


def ranking(game: GameView, options: Sequence[Option], *, brief: bool) -> str:
    """`brief` leaves room for a text board, by giving only the first reason."""
    if not options:
        return ""
    lines = ["-# " + forecasts.heading(game.goal)]
    figures = forecasts.figures([option.forecast for option in options], game.moves)
    for rank, (option, figure) in enumerate(zip(options, figures, strict=True)):
        lines.append(f"**{figure}** · {line_name(game, game.knowledge, option.moves)}")
        if not (brief and rank):
            lines.append(f"-# {wording.told(option.reason)}")
    return "\n".join(lines)


def line_name(game: GameView, position: Knowledge, moves: Sequence[Move]) -> str:
    """`moves` from `position`, which `game` is in or has been in."""
    return tell(tap_name(position.imagined(), moves, LONGEST_CHAIN, ranked=game.kind.ranked))
