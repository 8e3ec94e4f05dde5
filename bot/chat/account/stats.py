"""The stats page."""

from __future__ import annotations

from dataclasses import replace
from statistics import mean

from bot.chat import wording
from bot.chat.account.routes import Achievements
from bot.chat.game.routes import RetrySlip
from bot.chat.request import Request, handles
from bot.chat.screen import Button, Screen, Style, notice
from bot.domain.achievements import ACHIEVEMENTS
from bot.domain.days import day_of
from bot.domain.errors import Busy
from bot.domain.ladder import height_at
from bot.domain.records import DailyPlayed, Outcome, Totals
from bot.presenters import ideas, labels, levels
from bot.services.account import stats
from bot.services.account.stats import Stats
from bot.services.help import studies
from bot.services.help.studies import RecentPlay
from engine import Scoring
from engine.language import percent, say, say_n
from renderer.charts.results import DailyResult
from renderer.requests import StatsPicture, Trends


async def show(request: Request, player_id: int | None = None) -> Screen:
    """Games that the coach has yet to study are added in an edit that follows."""
    viewer = await request.viewer()
    found = await _read(request, player_id or viewer.id)
    play = await studies.read(request.app, found.player.id)
    if not play.unstudied:
        return _screen(request, found, play)

    async def complete() -> Screen:
        try:
            studied = await studies.complete(request.app, play, viewer.id)
        except Busy:
            busy = say("The coach is not free just now. Ask again soon to see the accuracy.")
            return _screen(request, found, play, busy)
        return _screen(request, found, studied)

    waiting = say("The coach is going over the latest games…")
    return replace(_screen(request, found, play, waiting), afterwards=[complete])


def _screen(request: Request, found: Stats, play: RecentPlay, excuse: str = "") -> Screen:
    """With an `excuse`, it stands in for all that comes of `play`."""
    now = request.app.clock()
    sections = [say("**Stats for {name}**", name=wording.name(found.name)), _levels(found)]
    sections.append(f"-# {excuse}" if excuse else _recent_play(play))
    sections += [_totals(totals) for totals in found.totals]
    if found.challenges:
        played = _played_and_won(len(found.challenges), sum(found.challenges))
        sections.append(f"{say('**Challenges**')}\n{played}")
    if not (found.totals or found.challenges):
        sections.append(say("No game that counts has ended yet. /solitaire play deals one."))
    sections += [_streaks(found, now), _earned(found)]

    dailies = {day: _mark(played) for day, played in found.dailies.items()}
    heights = {draw: list(map(height_at, points)) for draw, points in found.levels.items()}
    trends = Trends(heights, [] if excuse else play.accuracies)
    picture = StatsPicture(day_of(now), dailies, found.recent, trends)
    row = [Button(say("All achievements"), Achievements(found.player.id))]
    if not excuse and (weakness := play.weakness) and found.player.id == request.visitor.id:
        again = RetrySlip(weakness.game_id, weakness.index)
        # Translators: A button that opens one of the player's own mistakes, to find a better move.
        row.insert(0, Button(say("Try one again"), again, Style.BLUE))
    text = "\n\n".join(filter(None, sections))
    return Screen(text, [row], picture, private=found.player.hidden)


def _levels(found: Stats) -> str:
    return "\n".join(
        f"**{labels.draw_choice(draw)}** · {levels.standing(points[-1])}"
        for draw, points in found.levels.items()
    )


def _recent_play(play: RecentPlay) -> str:
    if not (accuracies := play.accuracies):
        return ""
    lines = [
        say_n(
            "**Accuracy {accuracy}** over the last game without help",
            "**Accuracy {accuracy}** over the last {n} games without help",
            len(accuracies),
            accuracy=percent(mean(accuracies)),
        )
    ]
    if weakness := play.weakness:
        missed = say_n(
            # Translators: {idea} is a whole sentence, such as "Do not rush home."
            "The idea missed most often, {n} time: **{idea}**",
            "The idea missed most often, {n} times: **{idea}**",
            weakness.times,
            idea=ideas.name(weakness.idea),
        )
        lines += [missed, f"-# {ideas.advice(weakness.idea)}"]
    return "\n".join(lines)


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
