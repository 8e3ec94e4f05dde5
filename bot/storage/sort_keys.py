"""How a standing is stored: as numbers that sort lowest first, under its leaderboard's name.

| Standing | `first` | `second` | `third` |
|---|---|---|---|
| `Win` | -1 clean, 0 retried, 1 helped | moves | seconds |
| `ScoredWin` | 0, or 1 if helped | minus the score | moves |
| `Unfinished` | 2 | minus the cards home | |
| `Wins` | minus the three counts, as digits in base 2^20 | moves over par | seconds |
| `Streak` | minus its length | minus the best | |
| `BestTime` | seconds | moves | |
| `BestScore` | minus the score | moves | |
| `Bankroll` | minus the dollars | games | games with help |
| `Level` | minus the points | | |

A day has either `Win`s or `ScoredWin`s, which the sign of `second` tells apart.
"""

from __future__ import annotations

from typing import NamedTuple

from bot.domain.days import Streak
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

UNFINISHED = 2
_BASE = 2**20
_PERIODS = {Ranking.DAY: " %Y-%m-%d", Ranking.WEEK: " %G-%V", Ranking.MONTH: " %Y-%m"}


class Keys(NamedTuple):
    first: int
    second: int = 0
    third: int = 0
    reached_at: int = 0
    """Milliseconds, so that whoever got there first wins a tie."""
    seconds: int = 0
    """Of a `ScoredWin`, which shows its time but does not sort by it."""
    expires_at: int = 2**62


def name_of(leaderboard: Leaderboard) -> str:
    ranking, rules = leaderboard.ranking, leaderboard.rules
    if ranking.by_rules:
        return f"{ranking} {rules.draw} {rules.passes}"
    return ranking + leaderboard.day.strftime(_PERIODS.get(ranking, ""))


def keys_of(standing: Standing, reached_at: float) -> Keys:
    at = round(reached_at * 1000)
    match standing:
        case Win(tier, moves, seconds):
            return Keys(tier - 1, moves, seconds, at)
        case ScoredWin(helped, total, moves, seconds):
            return Keys(int(helped), -total, moves, at, seconds)
        case Unfinished(home):
            return Keys(UNFINISHED, -home, 0, at)
        case Wins(clean, retried, helped, over_par, seconds):
            return Keys(-((clean * _BASE + retried) * _BASE + helped), over_par, seconds, at)
        case Streak(length, best, expires_at):
            return Keys(-length, -best, 0, at, expires_at=expires_at)
        case BestTime(seconds, moves):
            return Keys(seconds, moves, 0, at)
        case BestScore(total, moves):
            return Keys(-total, moves, 0, at)
        case Bankroll(dollars, games, helped):
            return Keys(-dollars, games, helped, at)
        case Level(points):
            return Keys(-points, 0, 0, at)


def standing_of(ranking: Ranking, keys: Keys) -> Standing:
    first, second, third, _, seconds, expires_at = keys
    match ranking:
        case Ranking.DAY if first == UNFINISHED:
            return Unfinished(-second)
        case Ranking.DAY if second <= 0:
            return ScoredWin(bool(first), -second, third, seconds)
        case Ranking.DAY:
            return Win(Tier(first + 1), second, third)
        case Ranking.WEEK | Ranking.MONTH | Ranking.ALL:
            unhelped, helped = divmod(-first, _BASE)
            return Wins(*divmod(unhelped, _BASE), helped, second, third)
        case Ranking.STREAK:
            return Streak(-first, -second, expires_at)
        case Ranking.TIME:
            return BestTime(first, second)
        case Ranking.SCORE:
            return BestScore(-first, second)
        case Ranking.BANKROLL:
            return Bankroll(-first, second, third)
        case Ranking.LEVEL:
            return Level(-first)
