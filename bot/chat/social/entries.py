"""A leaderboard's entries, in words."""

from __future__ import annotations

from bot.chat import wording
from bot.domain.days import Streak
from bot.domain.records import Tier
from bot.domain.standings import (
    Bankroll,
    BestScore,
    BestTime,
    Entry,
    Level,
    Standing,
    Unfinished,
    Win,
    Wins,
)
from bot.domain.version_1 import ScoredWin
from bot.presenters import facts, levels
from engine.language import number, say, say_n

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
            parts = [facts.win_line(tier, moves, par, seconds)]
        case ScoredWin(helped, total, moves, seconds):
            parts = [_points(total), facts.moves(moves), wording.clock(seconds)]
            parts += [facts.tier(Tier.HELPED)] if helped else []
        case Unfinished(home):
            parts = [facts.cards_home(home)]
        case Wins():
            parts = [*_wins(standing), facts.against_par(standing.over_par)]
        case Streak(length, best):
            parts = [say_n("🔥 {n} day", "🔥 {n} days", length), say("Best {best}", best=best)]
        case BestTime(seconds, moves):
            parts = [wording.clock(seconds), facts.moves(moves)]
        case BestScore(total, moves):
            parts = [_points(total), facts.moves(moves)]
        case Bankroll(dollars, games, helped):
            parts = [wording.dollars(dollars), say_n("{n} game", "{n} games", games)]
            parts += [say_n("{n} with help", "{n} with help", helped)] if helped else []
        case Level(points):
            parts = [levels.standing(points)]
    return " · ".join(parts)


def _wins(wins: Wins) -> list[str]:
    counts = (
        (wins.clean, say_n("{n} clean win", "{n} clean wins", wins.clean)),
        (wins.retried, say_n("{n} retried win", "{n} retried wins", wins.retried)),
        (wins.helped, say_n("{n} helped win", "{n} helped wins", wins.helped)),
    )
    return [text for count, text in counts if count]


def _points(total: int) -> str:
    return say_n("{n} point", "{n} points", total)
