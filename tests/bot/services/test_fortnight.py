"""Two servers play for a fortnight. Every board must equal one worked out from the referee."""

import random
from dataclasses import dataclass
from datetime import date, timedelta

from bot.services import daily, daily_deals, leaderboards, visitors
from bot.services.leaderboards import Leaderboard, Ranking
from engine import Rules
from engine.moves import DRAW
from tests import referee
from tests.bot.world import make, open_app, take_help, visitor

SERVERS = {100: [1, 2, 3, 4], 200: [4, 5, 6]}
DAYS = [date(2026, 11, 25) + timedelta(n) for n in range(14)]


@dataclass
class Attempt:
    player: int
    day: date
    draw: int
    order: int
    won: bool
    helped: bool
    score: int
    moves: int
    seconds: int
    home: int


async def attempt(app, clock, rng, player, day, order):
    who = visitor(player, rng.choice([g for g, members in SERVERS.items() if player in members]))
    await daily.enter(app, await visitors.enrol(app, who), day)
    made = await daily_deals.deal_for(app, day)
    style = rng.choice(["best", "best", "best", "helped", "detour", "unfinished"])
    line = list(made.line)
    if style == "helped":
        await take_help(app, who)
    elif style == "detour":
        line = [DRAW] * (24 // made.draw + 1) + line
    elif style == "unfinished":
        line = line[: rng.choice([30, 70])]
    seconds = rng.choice([20, 25, 300])  # The first two earn the same bonus, and so tie.
    clock.now += seconds
    await make(app, who, line)
    end = referee.replay(referee.deal(made.number), made.draw, 0, list(map(str, line)))
    score = end.points + 700_000 // max(seconds, 30)
    facts = (end.won, style == "helped", score, len(line), seconds, sum(end.home.values()))
    return Attempt(player, day, made.draw, order, *facts)


def by_day(attempts):
    won = sorted(
        (a for a in attempts if a.won), key=lambda a: (a.helped, -a.score, a.moves, a.order)
    )
    rest = sorted((a for a in attempts if not a.won), key=lambda a: (-a.home, a.order))
    return [(a.player, a.score) for a in won] + [(a.player, a.home) for a in rest]


def by_period(attempts):
    table = []
    for player in {a.player for a in attempts if a.won}:
        wins = [a for a in attempts if a.won and a.player == player]
        figures = (sum(not a.helped for a in wins), len(wins), sum(a.score for a in wins))
        table.append((figures, -wins[-1].order, player))
    return [(player, figures) for figures, _, player in sorted(table, reverse=True)]


def by_streak(attempts, today):
    table = []
    for player in {a.player for a in attempts if a.won}:
        wins = {a.day: a for a in attempts if a.won and a.player == player}
        runs = "".join("W" if day in wins else " " for day in DAYS).split()
        if today in wins or today - timedelta(1) in wins:
            table.append(((len(runs[-1]), max(map(len, runs))), -wins[max(wins)].order, player))
    return [(player, figures) for figures, _, player in sorted(table, reverse=True)]


def by_best(attempts, key):
    best = {}
    for a in sorted((a for a in attempts if a.won and not a.helped), key=key):
        best.setdefault(a.player, key(a)[0])
    return list(best.items())


async def check_boards(app, guild, attempts, today):
    async def read(ranking, figures, day=today, draw=1):
        page = await leaderboards.read(app, guild, Leaderboard(ranking, day, Rules(draw)), 0)
        return [(row.player_id, figures(row.standing)) for row in page.rows]

    def sums(s):
        return (-s.first, -s.second, -s.third)

    for day in (today, today - timedelta(1), DAYS[0]):
        same_day = [a for a in attempts if a.day == day]
        same_week = [a for a in attempts if a.day.isocalendar()[:2] == day.isocalendar()[:2]]
        same_month = [a for a in attempts if a.day.month == day.month]
        assert await read(Ranking.DAY, lambda s: -s.second, day) == by_day(same_day)
        assert await read(Ranking.WEEK, sums, day) == by_period(same_week)
        assert await read(Ranking.MONTH, sums, day) == by_period(same_month)
    assert await read(Ranking.ALL, sums) == by_period(attempts)
    assert await read(Ranking.STREAK, lambda s: sums(s)[:2]) == by_streak(attempts, today)
    for draw in (1, 3):
        same_rules = [a for a in attempts if a.draw == draw]
        fastest = by_best(same_rules, lambda a: (a.seconds, a.moves, a.order))
        highest = by_best(same_rules, lambda a: (-a.score, a.moves, a.order))
        assert await read(Ranking.TIME, lambda s: s.first, draw=draw) == fastest
        assert await read(Ranking.SCORE, lambda s: s.first, draw=draw) == highest


async def test_every_board_equals_an_independent_calculation(database_url, clock):
    rng, attempts = random.Random(14), []
    app = await open_app(database_url, clock)
    for guild, members in SERVERS.items():
        for player in members:
            await visitors.enrol(app, visitor(player, guild))
    for number, day in enumerate(DAYS):
        clock.set(f"{day} 00:00")
        if number in (6, 7):
            await app.close()
            app = await open_app(database_url, clock, seed=number)
        for player in rng.sample(range(1, 7), rng.choice([4, 5, 6])):
            attempts.append(await attempt(app, clock, rng, player, day, len(attempts)))
        clock.set(f"{day} 23:59")
        for guild, members in SERVERS.items():
            await check_boards(app, guild, [a for a in attempts if a.player in members], day)
    await app.close()
    wins = [(a.day, a.helped, a.score, a.moves) for a in attempts if a.won]
    assert len(set(wins)) < len(wins), "the run has ties"
    assert {(a.won, a.helped) for a in attempts} == {(True, True), (True, False), (False, False)}
