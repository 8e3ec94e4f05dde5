"""A daily as plain text that can be pasted anywhere, with a small picture in emoji."""

from __future__ import annotations

from collections.abc import Sequence

from bot.presenters import facts, results
from bot.services.game.aftermath import Aftermath
from bot.services.social.sharing import Stretch, Summary
from engine.language import say

_SQUARES = {Stretch.SENDING_HOME: "🟩", Stretch.BUILDING: "🟦", Stretch.DRAWING: "⬜"}
_SQUARES_A_ROW = 10


def text(summary: Summary, after: Aftermath, name: str = "") -> str:
    game, end = summary.game, results.ending(summary.game, after)
    lines = [
        say("🃏 Daily Klondike · {day}", day=game.day),
        name,
        picture(summary.stretches, won=game.won),
        facts.result_line(game),
        end.place,
        *end.running_totals,
    ]
    return "\n".join(filter(None, lines))


def picture(stretches: Sequence[Stretch], *, won: bool) -> str:
    squares = [*(_SQUARES[each] for each in stretches), "🏆" if won else "❌"]
    starts = range(0, len(squares), _SQUARES_A_ROW)
    return "\n".join("".join(squares[at : at + _SQUARES_A_ROW]) for at in starts)
