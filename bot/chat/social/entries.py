"""A leaderboard's entries, as chat shows them."""

from __future__ import annotations

from bot.chat import wording
from bot.domain.standings import Entry
from bot.presenters.leaderboards import MEDALS, figures_of
from engine.language import number


def entry_text(entry: Entry, par: int | None = None, *, bold: bool = False) -> str:
    figures = figures_of(entry.standing, par)
    return row_text(entry.place, entry.name, figures, medal=entry.may_have_medal, bold=bold)


def row_text(place: int, name: str, figures: str, *, medal: bool, bold: bool = False) -> str:
    """The name has a line to itself, so that no name can push the figures out of shape."""
    mark = MEDALS[place] if medal and place in MEDALS else f"**{number(place)}** ·"
    shown = f"**{wording.name(name)}**" if bold else wording.name(name)
    return f"{mark} {shown}\n-# {figures}"
