"""A leaderboard's entries, in words."""

from __future__ import annotations

from bot.chat import wording
from bot.domain.days import Streak
from bot.domain.standings import (
    Bankroll,
    BestScore,
    BestTime,
    Entry,
    ScoredWin,
    Standing,
    Unfinished,
    Win,
    Wins,
)
from renderer.words import number, say, say_n

_MEDALS = {1: "🥇", 2: "🥈", 3: "🥉"}


def entry_text(entry: Entry, par: int | None = None, *, bold: bool = False) -> str:
    figures = figures_of(entry.standing, par)
    return row_text(entry.place, entry.name, figures, medal=entry.may_have_medal, bold=bold)


def row_text(place: int, name: str, figures: str, *, medal: bool, bold: bool = False) -> str:
    """The name has a line to itself, so that no name can push the figures out of shape."""
    mark = _MEDALS[place] if medal and place in _MEDALS else f"**{number(place)}** ·"
    shown = f"**{wording.name(name)}**" if bold else wording.name(name)
    return f"{mark} {shown}\n-# {figures}"


def figures_of(standing: Standing, par: int | None = None) -> str:
    match standing:
        case Win(tier, moves, seconds):
            facts = [wording.win_line(tier, moves, par, seconds)]
        case ScoredWin(helped, total, moves, seconds):
            facts = [_points(total), wording.moves(moves), wording.clock(seconds)]
            facts += [say("Helped")] if helped else []
        case Unfinished(home):
            facts = [say("{home} of 52 home", home=home)]
        case Wins():
            facts = [*_wins(standing), wording.against_par(standing.over_par)]
        case Streak(length, best):
            facts = [say_n("🔥 {n} day", "🔥 {n} days", length), say("Best {best}", best=best)]
        case BestTime(seconds, moves):
            facts = [wording.clock(seconds), wording.moves(moves)]
        case BestScore(total, moves):
            facts = [_points(total), wording.moves(moves)]
        case Bankroll(dollars, games, helped):
            facts = [wording.dollars(dollars), say_n("{n} game", "{n} games", games)]
            facts += [say_n("{n} with help", "{n} with help", helped)] if helped else []
    return " · ".join(facts)


def _wins(wins: Wins) -> list[str]:
    counts = (
        (wins.clean, say_n("{n} clean win", "{n} clean wins", wins.clean)),
        (wins.retried, say_n("{n} retried win", "{n} retried wins", wins.retried)),
        (wins.helped, say_n("{n} helped win", "{n} helped wins", wins.helped)),
    )
    return [text for count, text in counts if count]


def _points(total: int) -> str:
    return say_n("{n} point", "{n} points", total)
