"""The message of a finished game."""

from __future__ import annotations

import asyncio
from dataclasses import replace

from bot.model import Kind, Match, Player
from bot.services import boards, stats
from bot.services.achievements import ACHIEVEMENTS
from bot.services.boards import Leaderboard, Ranking
from bot.services.days import DAY, day_of, start_of
from bot.ui import wording
from bot.ui.board import position_screen, small_print, status
from bot.ui.request import Request
from bot.ui.screen import Button, Row, Screen, Style, component_id
from engine import Scoring
from renderer.marks import Marks


def ended_button(match: Match, label: str, *route: object, style: Style = Style.GREY) -> Button:
    return Button(label, component_id("ended", match.id, *route), style)


async def result_screen(request: Request, player: Player, match: Match, note: str = "") -> Screen:
    now, vegas = request.app.clock(), match.rules.scoring is Scoring.VEGAS
    lines = [small_print(player, match, now), f"**{status(match, now)}**", note, _verdict(match)]
    if vegas and match.kind.in_stats:
        figures = await stats.read(request.app, player.id, player.id)
        total = sum(t.bankroll for t in figures.totals if t.draw == match.rules.draw)
        lines.append(f"Your draw {match.rules.draw} bankroll is {wording.dollars(total)}.")
    if match.kind is Kind.DAILY and match.day:
        lines.append(await daily_standing(request, match))
        following = wording.moment(start_of(match.day + DAY))
        is_todays = match.day == day_of(now)
        lines.append(f"Next daily {following}." if is_todays else "A new /solitaire daily is open.")
    if earned := [ACHIEVEMENTS[key].name for key in match.earned]:
        lines.append(f"🏅 {wording.count(len(earned), 'new achievement')}: **{', '.join(earned)}**")
    text = "\n".join(filter(None, lines))
    screen = await asyncio.to_thread(position_screen, player, match.board, Marks(), text)
    return replace(screen, rows=result_rows(match, now), private=match.private)


async def daily_standing(request: Request, match: Match) -> str:
    assert match.day
    app, player_id, guild_id = request.app, match.player_id, request.visitor.guild_id
    facts = []
    if guild_id:
        page = await boards.read(app, guild_id, Leaderboard(Ranking.DAY, match.day), player_id)
        if page.own:
            facts.append(f"{wording.place(page.own.place)} of {page.players:,} in this server")
    if streak := (await stats.read(app, player_id, player_id)).streak.at(app.clock()):
        facts.append(f"🔥 Streak {streak}")
    return " · ".join(facts)


def _verdict(match: Match) -> str:
    if not match.won:
        closed = match.kind is Kind.DAILY and match.finished_at == match.secret_until
        why = " The daily's board closed before you finished." if closed else ""
        return f"**Game over**, with {match.board.cards_home} of 52 cards home.{why}"
    if match.rules.scoring is Scoring.VEGAS:
        return f"🎉 **You won** {wording.dollars(match.total)}!"
    points = f"Points {match.board.points:,} + time bonus {match.bonus:,}"
    return f"🎉 **You won!** {points} = **total {match.total:,}**"


def result_rows(match: Match, now: float) -> list[Row]:
    onward = [ended_button(match, "New deal", "new", style=Style.BLUE)]
    if match.kind is Kind.DAILY:
        onward.insert(0, ended_button(match, "Share", "share", style=Style.GREEN))
        onward.append(ended_button(match, "Leaderboard", "leaderboard"))
    back = [ended_button(match, "Review", "review"), ended_button(match, "Replay", "replay")]
    if match.kind is not Kind.PRACTICE and now >= match.secret_until:
        back.append(ended_button(match, "Challenge", "challenge"))
    return [onward, back]
