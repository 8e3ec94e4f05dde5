"""What there is to earn. The keys are stored, so they never change."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from bot.domain.game_record import GameRecord
from bot.domain.records import Totals
from engine import Scoring
from engine.messages import later
from engine.rules import Difficulty


@dataclass(frozen=True, slots=True)
class Feat:
    """A finished game, and where it left the player."""

    record: GameRecord
    totals: Sequence[Totals]
    daily_streak: int

    @property
    def own_win(self) -> bool:
        return self.record.won and not self.record.helped


@dataclass(frozen=True, slots=True)
class Achievement:
    name: str
    """This and `how` are templates, to be put into the reader's language."""
    how: str
    earned_by: Callable[[Feat], bool]


def _vegas_profit(feat: Feat) -> bool:
    record = feat.record
    return record.rules.scoring is Scoring.VEGAS and record.total > 0 and not record.helped


# Each has a name, and then says how it is earned.
ACHIEVEMENTS = {
    "first_win": Achievement(later("First win"), later("Win a game"), lambda f: f.record.won),
    "no_undo": Achievement(
        later("No regrets"),
        later("Win without undo"),
        lambda f: f.own_win and not f.record.game.undos,
    ),
    "draw_three": Achievement(
        later("Three at a time"),
        later("Win at draw 3"),
        lambda f: f.own_win and f.record.rules.draw == 3,
    ),
    "one_pass": Achievement(
        later("One pass"),
        later("Win without a recycle"),
        lambda f: f.own_win and f.record.board.pass_number == 1,
    ),
    "hard": Achievement(
        later("The hard way"),
        later("Win a hard deal"),
        lambda f: f.own_win and f.record.difficulty is Difficulty.HARD,
    ),
    "quick": Achievement(
        later("Quick hands"),
        later("Win a deal that the bot chose in under 3 minutes"),
        lambda f: f.own_win and f.record.kind.in_records and f.record.seconds < 180,
    ),
    "par": Achievement(
        later("Par beater"),
        later("Match or beat a daily's par"),
        lambda f: f.own_win and f.record.game.moves <= (f.record.par or 0),
    ),
    "vegas_profit": Achievement(
        later("Beat the house"), later("End a Vegas game in profit"), _vegas_profit
    ),
    "five_running": Achievement(
        later("On a roll"),
        later("Win 5 games running"),
        lambda f: any(t.streak >= 5 for t in f.totals),
    ),
    "fifty_wins": Achievement(
        later("Half century"), later("Win 50 games"), lambda f: sum(t.won for t in f.totals) >= 50
    ),
    "daily_3": Achievement(
        later("Regular"), later("Win 3 dailies running"), lambda f: f.daily_streak >= 3
    ),
    "daily_7": Achievement(
        later("Full week"), later("Win 7 dailies running"), lambda f: f.daily_streak >= 7
    ),
    "daily_30": Achievement(
        later("Devoted"), later("Win 30 dailies running"), lambda f: f.daily_streak >= 30
    ),
}
