"""A leaderboard's title and its entries, in words."""

from __future__ import annotations

from bot.domain.days import Streak, monday_of
from bot.domain.records import Tier
from bot.domain.standings import (
    Bankroll,
    BestScore,
    BestTime,
    Leaderboard,
    Level,
    Ranking,
    Standing,
    Unfinished,
    Win,
    Wins,
)
from bot.domain.version_1 import ScoredWin
from bot.presenters import facts, levels
from engine import Rules
from engine.language import dollars, month_and_year, say, say_n
from engine.language.figures import clock

MEDALS = {1: "🥇", 2: "🥈", 3: "🥉"}


def title(leaderboard: Leaderboard) -> str:
    day, rules = leaderboard.day, rules_name(leaderboard.rules)
    match leaderboard.ranking:
        case Ranking.DAY:
            return say("Daily · {day}", day=day)
        case Ranking.WEEK:
            return say("Dailies · week of {day}", day=monday_of(day))
        case Ranking.LEVEL:
            return say("Levels · Draw {draw}", draw=leaderboard.rules.draw)
        case Ranking.MONTH:
            return say("Dailies · {month}", month=month_and_year(day))
        case Ranking.ALL:
            return say("Dailies · all time")
        case Ranking.STREAK:
            return say("Dailies won in a row")
        case Ranking.TIME:
            return say("Best time · {rules}", rules=rules)
        case Ranking.SCORE:
            return say("Best score · {rules}", rules=rules)
        case Ranking.BANKROLL:
            return say("Vegas bankroll · {rules}", rules=rules)


def rules_name(rules: Rules) -> str:
    if not rules.passes:
        return say("Draw {draw}, unlimited passes", draw=rules.draw)
    return say_n("Draw {draw}, {n} pass", "Draw {draw}, {n} passes", rules.passes, draw=rules.draw)


def figures_of(standing: Standing, par: int | None = None) -> str:
    match standing:
        case Win(tier, moves, seconds):
            parts = [facts.win_line(tier, moves, par, seconds)]
        case ScoredWin(helped, total, moves, seconds):
            parts = [_points(total), facts.moves(moves), clock(seconds)]
            parts += [facts.tier(Tier.HELPED)] if helped else []
        case Unfinished(home):
            parts = [facts.cards_home(home)]
        case Wins():
            parts = [*_wins(standing), facts.against_par(standing.over_par)]
        case Streak(length, best):
            parts = [say_n("🔥 {n} day", "🔥 {n} days", length), say("Best {best}", best=best)]
        case BestTime(seconds, moves):
            parts = [clock(seconds), facts.moves(moves)]
        case BestScore(total, moves):
            parts = [_points(total), facts.moves(moves)]
        case Bankroll(total, games, helped):
            parts = [dollars(total), say_n("{n} game", "{n} games", games)]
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
