"""The stats page."""

from __future__ import annotations

from dataclasses import replace

from bot.chat import wording
from bot.chat.account.routes import Achievements
from bot.chat.request import Request, handles
from bot.chat.screen import Button, Screen, notice
from bot.domain.achievements import ACHIEVEMENTS
from bot.domain.days import day_of
from bot.domain.records import DailyPlayed, Outcome, Totals
from bot.services.account import stats
from bot.services.account.stats import Stats
from engine import Scoring
from engine.language import percent, say
from renderer.charts.results import DailyResult
from renderer.requests import StatsPicture


async def show(request: Request, player_id: int | None = None) -> Screen:
    viewer, now = await request.viewer(), request.app.clock()
    found = await _read(request, player_id or viewer.id)
    sections = [say("**Stats for {name}**", name=wording.name(found.name))]
    sections += [_totals(totals) for totals in found.totals]
    if found.challenges:
        played = _played_and_won(len(found.challenges), sum(found.challenges))
        sections.append(f"{say('**Challenges**')}\n{played}")
    if len(sections) == 1:
        sections.append(say("No game that counts has ended yet. /solitaire play deals one."))
    sections += [_streaks(found, now), _earned(found)]
    dailies = {day: _mark(played) for day, played in found.dailies.items()}
    picture = StatsPicture(day_of(now), dailies, found.recent)
    rows = [[Button(say("All achievements"), Achievements(found.player.id))]]
    return Screen("\n\n".join(sections), rows, picture, private=found.player.hidden)


@handles(Achievements)
async def achievements(request: Request, route: Achievements) -> Screen:
    await request.viewer()
    found = await _read(request, route.player)
    lines = [say("**Achievements of {name}**", name=wording.name(found.name))]
    for key, goal in ACHIEVEMENTS.items():
        name = f"🏅 **{say(goal.name)}**" if key in found.achievements else f"▫️ {say(goal.name)}"
        lines.append(f"{name} · {say(goal.how)}")
    lines.append("-# " + say("Feats within one game count only without help."))
    return notice("\n".join(lines))


async def _read(request: Request, player_id: int) -> Stats:
    viewer = request.visitor
    found = await stats.read(request.app, player_id, viewer.id, viewer.guild_id)
    return replace(found, name=request.name) if player_id == viewer.id else found


def _totals(totals: Totals) -> str:
    vegas = totals.scoring is Scoring.VEGAS
    if vegas:
        heading = say("**Vegas, draw {draw}**", draw=totals.draw)
    else:
        heading = say("**Standard, draw {draw}**", draw=totals.draw)
    streak = say("Streak {now} (best {best})", now=totals.streak, best=totals.best_streak)
    lines = [heading, _played_and_won(totals.played, totals.won), streak]
    if vegas:
        lines[-1] += " · " + say("Bankroll {dollars}", dollars=wording.dollars(totals.bankroll))
    if totals.best_time is not None:
        time, moves = wording.clock(totals.best_time), totals.fewest_moves
        lines.append(say("Best time {time} · Fewest moves {moves}", time=time, moves=moves))
        if not vegas:
            lines.append(say("Best score {score}", score=totals.best_score))
    return "\n".join(lines)


def _played_and_won(played: int, won: int) -> str:
    counts = say("Played {played} · Won {won}", played=played, won=won)
    return f"{counts} ({percent(won / played)})" if played else counts


def _streaks(found: Stats, now: float) -> str:
    won, played = found.streaks.won, found.streaks.played
    lines = [
        say("**Dailies in a row**"),
        say("Won {now} (best {best})", now=won.at(now), best=won.best),
        say("Played {now} (best {best})", now=played.at(now), best=played.best),
    ]
    return "\n".join(lines)


def _earned(found: Stats) -> str:
    earned = [say(goal.name) for key, goal in ACHIEVEMENTS.items() if key in found.achievements]
    heading = say("**Achievements** {earned} of {all}", earned=len(earned), all=len(ACHIEVEMENTS))
    return f"{heading}\n🏅 {', '.join(earned)}" if earned else heading


def _mark(played: DailyPlayed) -> DailyResult:
    if played.outcome is not Outcome.WON:
        return DailyResult.UNFINISHED
    return DailyResult.HELPED if played.helped else DailyResult.WON
