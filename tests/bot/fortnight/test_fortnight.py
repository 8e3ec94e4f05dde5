"""Two servers play for a fortnight. Every leaderboard and post must equal one worked out here."""

import json
import re
from dataclasses import astuple, replace
from datetime import date, timedelta
from pathlib import Path

import sqlalchemy as sa
from alembic import command
from alembic.config import Config

from bot.domain.records import Daily, Tier
from bot.domain.schedules import LocalHour
from bot.domain.server import PostProblem
from bot.domain.standings import Leaderboard, Ranking
from bot.services.account import visitors
from bot.services.social import daily, leaderboards, servers
from bot.storage import dailies
from bot.storage.database import Database
from engine import Rules
from engine.moves import parse_line
from engine.rules import Difficulty
from tests.bot.chat.scheduled.mailroom import Mailroom
from tests.bot.dailies import lower_tier
from tests.bot.fortnight import plan
from tests.bot.fortnight.plan import BERLIN, CLEAN, DAYS, HELPED, NEW_YORK, RETRIED
from tests.bot.world import make, open_app, visitor

ROOT = Path(__file__).parents[3]
DAY = timedelta(1)
POSTS_AT = {BERLIN: LocalHour(9, "Europe/Berlin"), NEW_YORK: LocalHour(17, "America/New_York")}


def post_hour_in_utc(guild, day):
    if guild == BERLIN:
        return 7 if day < date(2026, 10, 25) else 8
    return 21 if day < date(2026, 11, 1) else 22


def store_what_the_release_stored(connection):
    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(ROOT / "bot/storage/migrations"))
    command.upgrade(config, "1")
    tables = sa.MetaData()
    tables.reflect(connection)
    stored = json.loads((ROOT / "tests/data/release-1-week.json").read_text(encoding="utf-8"))
    for table in tables.sorted_tables:
        names, *values = stored.get(table.name, [[]])
        rows = [dict(zip(names, each, strict=True)) for each in values]
        for row in rows:
            row |= {n: date.fromisoformat(row[n]) for n in names if n.endswith("day") and row[n]}
        if rows:
            connection.execute(table.insert(), rows)


def by_day(attempts, day):
    played = [a for a in attempts if a.day == day]
    wins = [a for a in played if a.won]
    if day <= plan.UPGRADE_DAY:
        wins.sort(key=lambda a: (a.tier == HELPED, -a.score, a.moves, a.ends))
        table = [(a.player, (a.tier == HELPED, a.score, a.moves, a.seconds)) for a in wins]
    else:
        wins.sort(key=lambda a: (a.tier, a.moves, a.seconds, a.ends))
        table = [(a.player, (a.tier, a.moves, a.seconds)) for a in wins]
    rest = sorted((a for a in played if not a.won), key=lambda a: (-a.home, a.ends))
    return table + [(a.player, (a.home,)) for a in rest]


def by_period(attempts, is_within):
    table = []
    for player in {a.player for a in attempts}:
        if wins := [a for a in attempts if a.won and a.player == player and is_within(a.day)]:
            counts = [sum(a.tier == tier for a in wins) for tier in (CLEAN, RETRIED, HELPED)]
            sums = [sum(a.moves - a.par for a in wins), sum(a.seconds for a in wins)]
            order = ([-count for count in counts], sums, wins[-1].ends)
            table.append((order, player, (*counts, *sums)))
    return [row[1:] for row in sorted(table)]


def by_week(attempts, day):
    return by_period(attempts, lambda other: other.isocalendar()[:2] == day.isocalendar()[:2])


def by_streak(attempts, today):
    table = []
    for player in {a.player for a in attempts if a.won}:
        wins = {a.day: a for a in attempts if a.won and a.player == player}
        runs = "".join("W" if day in wins else " " for day in DAYS).split()
        if today in wins or today - DAY in wins:
            table.append(((len(runs[-1]), max(map(len, runs))), -wins[max(wins)].ends, player))
    return [(player, figures) for figures, _, player in sorted(table, reverse=True)]


def by_best(attempts, figure, sign):
    best, wins = {}, [a for a in attempts if a.won and a.tier != HELPED]
    for a in sorted(wins, key=lambda a: (sign * getattr(a, figure), a.moves, a.ends)):
        best.setdefault(a.player, (getattr(a, figure), a.moves))
    return list(best.items())


def listed_in(guild, until):
    members = set(plan.MEMBERS[guild]) - {plan.HIDDEN}
    return [a for a in plan.ATTEMPTS if a.player in members and a.ends < until]


async def check_leaderboards(app, guild, today):
    async def read(ranking, day=today, draw=1):
        page = await leaderboards.read(app, guild, Leaderboard(ranking, day, Rules(draw)), 0)
        figures = (lambda streak: streak[:2]) if ranking is Ranking.STREAK else astuple
        return [(entry.player_id, figures(entry.standing)) for entry in page.rows]

    attempts = listed_in(guild, app.clock())
    for day in {today, today - DAY, *DAYS[:3]}:
        assert await read(Ranking.DAY, day) == by_day(attempts, day)
    for day in (today, DAYS[0]):
        assert await read(Ranking.WEEK, day) == by_week(attempts, day)
        in_month = by_period(attempts, lambda other, day=day: other.month == day.month)
        assert await read(Ranking.MONTH, day) == in_month
    assert await read(Ranking.ALL) == by_period(attempts, lambda day: True)
    assert await read(Ranking.STREAK) == by_streak(attempts, today)
    for draw in (1, 3):
        same_rules = [a for a in attempts if a.draw == draw]
        assert await read(Ranking.TIME, draw=draw) == by_best(same_rules, "seconds", 1)
        assert await read(Ranking.SCORE, draw=draw) == by_best(same_rules, "score", -1)


def expected_post(guild, day):
    attempts = listed_in(guild, plan.moment(day, 0))
    yesterday = [a for a in attempts if a.day == day - DAY]
    won = sum(a.won for a in yesterday)
    days_won = "".join("W" if any(a.won and a.day == d for a in attempts) else " " for d in DAYS)
    return {
        "podium": [player for player, _ in by_day(attempts, day - DAY)[: min(won, 3)]],
        "counts": [(len(yesterday), won)],
        "streak": [len(run)] if (run := days_won[: DAYS.index(day)].split(" ")[-1]) else [],
        "champion": [by_week(attempts, day - DAY)[0][0]] if day.weekday() == 0 else [],
    }


def read_post(text):
    def numbers(pattern):
        return [int(each) for each in re.findall(pattern, text)]

    text = text.partition("**Yesterday**")[2]
    counts = re.findall(r"(\d+) played · (\d+) won", text)
    return {
        "podium": numbers(r"[🥇🥈🥉] player(\d)"),
        "counts": [(int(played), int(won)) for played, won in counts],
        "streak": numbers(r"streak: (\d+)"),
        "champion": numbers(r"champion: player(\d)"),
    }


async def upgrade(url, clock, *statements):
    db = Database(url)
    async with db.transaction() as connection:
        await connection.run_sync(store_what_the_release_stored)
        for statement in statements:
            await connection.execute(statement)
    await db.close()
    app = await open_app(url, clock, seed=2)
    async with app.db.write() as connection:
        for day in DAYS:
            number, draw, line = plan.deal_of(day)
            made = Daily(day, number, draw, Difficulty.EASY, parse_line(" ".join(line)))
            await dailies.offer(connection, made)
    for guild, when in POSTS_AT.items():
        await servers.change(app, 1, guild, lambda old, when=when: replace(old, when=when))
    return app


async def take(app, step, attempt):
    who = visitor(attempt.player, attempt.guild)
    if step == "finish":
        await make(app, who, parse_line(" ".join(attempt.line)))
    else:
        await daily.enter(app, await visitors.enrol(app, who), attempt.day)
        await lower_tier(app, who, Tier(attempt.tier))


async def test_every_leaderboard_and_post_equals_an_independent_calculation(database_url, clock):
    clock.now, discord = plan.UPGRADE, Mailroom(clock)
    app = await upgrade(database_url, clock)
    chores = [(plan.moment(day, hour), "chores", day) for day in DAYS for hour in range(24)]
    checks = [(plan.moment(day, 23.9), "check", day) for day in DAYS]
    timeline = sorted([*plan.STEPS, *chores, *checks], key=lambda step: step[0])
    for clock.now, step, subject in (each for each in timeline if each[0] > plan.UPGRADE):
        if step == "chores":
            await discord.round(app)
        elif step == "check":
            for guild in plan.MEMBERS:
                await check_leaderboards(app, guild, subject)
            if subject.weekday() == 6:
                await app.close()
                app = await open_app(database_url, clock, seed=subject.day)
        else:
            await take(app, step, subject)
    await app.close()

    for guild in plan.MEMBERS:
        posts = [(round(at), read_post(text)) for at, to, text in discord.sent if to == guild + 1]
        assert posts == [
            (plan.moment(day, post_hour_in_utc(guild, day)), expected_post(guild, day))
            for day in DAYS[3:]
        ]


async def test_the_releases_reports_of_a_failed_post_become_codes(database_url, clock):
    report = sa.text("UPDATE servers SET problem = :text WHERE id = :id")
    failed = "The post for Mon 19 Oct 2026 failed"
    deleted = f"{failed}, as its channel was deleted. Posts were turned off."
    shut = f"{failed}: the bot lacks permission to view or send messages in <#201>."
    reports = report.bindparams(id=BERLIN, text=deleted), report.bindparams(id=NEW_YORK, text=shut)
    app = await upgrade(database_url, clock, *reports)
    problems = [(await servers.get(app, guild)).problem for guild in (BERLIN, NEW_YORK)]
    await app.close()
    assert problems == [PostProblem.CHANNEL_DELETED, PostProblem.FORBIDDEN]


def test_the_fortnight_covers_what_it_should():
    wins = [a for a in plan.ATTEMPTS if a.won]
    for side in ([a for a in wins if a.ends < plan.UPGRADE], wins[-40:]):
        assert {a.tier for a in side} == {CLEAN, RETRIED, HELPED}
    assert any(a.begins < plan.UPGRADE < a.ends for a in wins)
    ties = [(a.day, a.tier, a.moves, a.seconds) for a in wins if a.day > plan.UPGRADE_DAY]
    assert len(set(ties)) < len(ties)
    assert [] in [expected_post(BERLIN, day)["streak"] for day in DAYS[3:]]
