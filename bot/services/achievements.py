"""What there is to earn. The keys are stored, so they never change."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from bot.model import Match, Totals
from engine import Scoring
from engine.rules import Difficulty


@dataclass(frozen=True, slots=True)
class Feat:
    """A finished game, and where it left the player."""

    match: Match
    totals: Sequence[Totals]
    daily_streak: int

    @property
    def own_win(self) -> bool:
        return self.match.won and not self.match.helped


@dataclass(frozen=True, slots=True)
class Achievement:
    name: str
    how: str
    earned_by: Callable[[Feat], bool]


def _vegas_profit(feat: Feat) -> bool:
    match = feat.match
    return match.rules.scoring is Scoring.VEGAS and match.total > 0 and not match.helped


ACHIEVEMENTS = {
    "first_win": Achievement("First win", "win a game", lambda f: f.match.won),
    "no_undo": Achievement(
        "No regrets", "win without undo", lambda f: f.own_win and not f.match.game.undos
    ),
    "draw_three": Achievement(
        "Three at a time", "win at draw 3", lambda f: f.own_win and f.match.rules.draw == 3
    ),
    "one_pass": Achievement(
        "One pass", "win without a recycle", lambda f: f.own_win and f.match.board.pass_number == 1
    ),
    "hard": Achievement(
        "The hard way",
        "win a hard deal",
        lambda f: f.own_win and f.match.difficulty is Difficulty.HARD,
    ),
    "quick": Achievement(
        "Quick hands",
        "win a deal that the bot chose in under 3 minutes",
        lambda f: f.own_win and f.match.kind.in_records and f.match.seconds < 180,
    ),
    "par": Achievement(
        "Par beater",
        "match or beat a daily's par",
        lambda f: f.own_win and f.match.game.moves <= (f.match.par or 0),
    ),
    "vegas_profit": Achievement("Beat the house", "end a Vegas game in profit", _vegas_profit),
    "five_running": Achievement(
        "On a roll", "win 5 games running", lambda f: any(t.streak >= 5 for t in f.totals)
    ),
    "fifty_wins": Achievement(
        "Half century", "win 50 games", lambda f: sum(t.won for t in f.totals) >= 50
    ),
    "daily_3": Achievement("Regular", "win 3 dailies running", lambda f: f.daily_streak >= 3),
    "daily_7": Achievement("Full week", "win 7 dailies running", lambda f: f.daily_streak >= 7),
    "daily_30": Achievement("Devoted", "win 30 dailies running", lambda f: f.daily_streak >= 30),
}
