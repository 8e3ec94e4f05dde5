"""Who plays what, and when, in the simulated fortnight. Its results come from the referee alone.

Europe's clocks go back on 25 October and America's on 1 November. The bot is upgraded from its
first release on the first Wednesday, while somebody is in the middle of a game.
"""

import random
from dataclasses import dataclass
from datetime import UTC, date, datetime, timedelta

from tests import referee
from tests.known import WINS

BERLIN, NEW_YORK = 100, 200
MEMBERS = {BERLIN: [1, 2, 3, 4, 7], NEW_YORK: [4, 5, 6]}
HIDDEN = 7
DAYS = [date(2026, 10, 19) + timedelta(n) for n in range(15)]
UPGRADE_DAY = DAYS[2]
CLEAN, RETRIED, HELPED = range(3)
_NOBODY_WINS = DAYS[9]


@dataclass(frozen=True)
class Attempt:
    player: int
    guild: int
    day: date
    draw: int
    begins: float
    seconds: int
    tier: int
    line: tuple[str, ...]
    par: int
    won: bool
    home: int
    score: int

    @property
    def ends(self):
        return self.begins + self.seconds + 0.5

    @property
    def moves(self):
        return len(self.line)


def moment(day, hour):
    return datetime(day.year, day.month, day.day, tzinfo=UTC).timestamp() + 3600 * hour


def deal_of(day):
    """Its number, its draw, and a line that wins it."""
    draw = 3 if day.weekday() >= 5 else 1
    known = [win for win in WINS if win["draw"] == str(draw)]
    win = known[DAYS.index(day) % len(known)]
    return int(win["deal"]), draw, tuple(win["moves"].split())


def _attempts():
    rng = random.Random(12)
    for day in DAYS[:-1]:
        number, draw, best = deal_of(day)
        players = rng.sample(range(1, 7), 6 if day == UPGRADE_DAY else rng.choice([4, 5, 6]))
        for turn, player in enumerate([*players, HIDDEN]):
            tier = rng.choice([CLEAN, CLEAN, RETRIED, HELPED])
            line = ("D",) * (24 // draw + 1) * rng.choice([0, 0, 1]) + best
            seconds = rng.choice([20, 25, 300])  # The first two earn the same time bonus.
            if player == HIDDEN:
                tier, line, seconds = CLEAN, best, 5
            elif day == _NOBODY_WINS or rng.random() < 0.2:
                line = best[: rng.choice([30, 60])]
            end = referee.replay(referee.deal(number), draw, 0, list(line))
            guild = rng.choice([guild for guild in MEMBERS if player in MEMBERS[guild]])
            score, home = end.points + 700_000 // max(seconds, 30), sum(end.home.values())
            begins = moment(day, 2.25 + 3 * turn)
            facts = (tier, line, len(best), end.won, home, score)
            yield Attempt(player, guild, day, draw, begins, seconds, *facts)


ATTEMPTS = list(_attempts())
UPGRADE = [each for each in ATTEMPTS if each.day == UPGRADE_DAY and each.won][2].begins + 10
STEPS = sorted(
    [(each.begins, "begin", each) for each in ATTEMPTS]
    + [(each.ends, "finish", each) for each in ATTEMPTS],
    key=lambda step: step[0],
)
