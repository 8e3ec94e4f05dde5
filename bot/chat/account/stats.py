"""The stats page."""

from __future__ import annotations

import asyncio

from bot.chat import wording
from bot.chat.request import Request
from bot.chat.screen import Button, Screen, Upload, component_id, notice
from bot.domain.achievements import ACHIEVEMENTS
from bot.domain.days import day_of
from bot.domain.records import Totals
from bot.services import stats
from engine import Scoring
from renderer.stats import render_stats, stats_alt_text


async def show(request: Request, player_id: int | None = None) -> Screen:
    viewer, now = await request.player(), request.app.clock()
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
    figures = (day_of(now), found.dailies, found.recent)
    alt, upload = stats_alt_text(*figures), None
    if viewer.text_board:
        lines.append(alt[: 1900 - len("\n".join(lines))])
    else:
        upload = Upload(
            "stats.png", await asyncio.to_thread(render_stats, *figures, viewer.look), alt
        )
    rows = [[Button("All achievements", component_id("achievements", found.player.id))]]
    return Screen("\n".join(lines), rows, upload, private=found.player.hidden)


async def achievements(request: Request, player_id: str) -> Screen:
    found = await stats.read(request.app, int(player_id), request.visitor.id)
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
