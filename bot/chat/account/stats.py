"""The stats page."""

from __future__ import annotations

from bot.chat import wording
from bot.chat.account.routes import Achievements
from bot.chat.request import Request, handles
from bot.chat.screen import Button, Screen, notice
from bot.domain.achievements import ACHIEVEMENTS
from bot.domain.days import day_of
from bot.domain.records import Tier, Totals
from bot.services import stats
from engine import Scoring
from renderer.requests import StatsPicture
from renderer.results import DailyResult


async def show(request: Request, player_id: int | None = None) -> Screen:
    viewer, now = await request.viewer(), request.app.clock()
    if not player_id:
        viewer = await request.player()
    found = await stats.read(request.app, player_id or viewer.id, viewer.id)
    lines = [f"**Stats for {wording.name(found.player.name)}**"]
    lines += [_totals(totals) for totals in found.totals]
    if not found.totals:
        lines.append("No finished games yet. /solitaire play deals one.")
    streak = found.streak
    lines.append(f"\n**Daily streak** {streak.at(now)} (best {streak.best})")
    earned = [goal.name for key, goal in ACHIEVEMENTS.items() if key in found.achievements]
    lines.append(f"**Achievements** {len(earned)} of {len(ACHIEVEMENTS)}")
    if earned:
        lines.append(f"🏅 {', '.join(earned)}")
    marks = {None: DailyResult.UNFINISHED, Tier.HELPED: DailyResult.HELPED}
    dailies = {day: marks.get(tier, DailyResult.WON) for day, tier in found.dailies.items()}
    picture = StatsPicture(day_of(now), dailies, found.recent)
    rows = [[Button("All achievements", Achievements(found.player.id))]]
    return Screen("\n".join(lines), rows, picture, private=found.player.hidden)


@handles(Achievements)
async def achievements(request: Request, route: Achievements) -> Screen:
    found = await stats.read(request.app, route.player, request.visitor.id)
    lines = [f"**Achievements of {wording.name(found.player.name)}**"]
    for key, goal in ACHIEVEMENTS.items():
        held = key in found.achievements
        lines.append(f"🏅 **{goal.name}**: {goal.how}" if held else f"▫️ {goal.name}: {goal.how}")
    return notice("\n".join([*lines, "-# Feats within one game count only without help."]))


def _totals(totals: Totals) -> str:
    rate = f" ({totals.won / totals.played:.0%})" if totals.played else ""
    lines = [
        f"\n**{totals.scoring.title()}, draw {totals.draw}**",
        f"Played {totals.played:,} · Won {totals.won:,}{rate}",
        f"Streak {totals.streak} (best {totals.best_streak})",
    ]
    vegas = totals.scoring is Scoring.VEGAS
    if vegas:
        lines[-1] += f" · Bankroll {wording.dollars(totals.bankroll)}"
    if totals.best_time is not None:
        time = f"Best time {wording.clock(totals.best_time)}"
        lines.append(f"{time} · Fewest moves {totals.fewest_moves}")
        if not vegas:
            lines.append(f"Best score {totals.best_score:,}")
    return "\n".join(lines)
