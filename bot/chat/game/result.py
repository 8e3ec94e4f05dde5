"""The message of a finished game."""

from __future__ import annotations

import asyncio
from dataclasses import replace

from bot.chat import wording
from bot.chat.game.board import position_screen, small_print, status
from bot.chat.request import Request
from bot.chat.screen import Button, Row, Screen, Style, component_id
from bot.domain.achievements import ACHIEVEMENTS
from bot.domain.days import DAY, day_of, start_of
from bot.domain.records import GameRecord, Kind, Player
from bot.services import leaderboards, stats
from bot.services.leaderboards import Leaderboard, Ranking
from engine import Scoring
from renderer.marks import Marks


def ended_button(
    record: GameRecord, label: str, *route: object, style: Style = Style.GREY
) -> Button:
    return Button(label, component_id("ended", record.id, *route), style)


async def result_screen(
    request: Request, player: Player, record: GameRecord, note: str = ""
) -> Screen:
    now, vegas = request.app.clock(), record.rules.scoring is Scoring.VEGAS
    lines = [small_print(player, record, now), f"**{status(record, now)}**", note, _verdict(record)]
    if vegas and record.kind.in_stats:
        figures = await stats.read(request.app, player.id, player.id)
        total = sum(t.bankroll for t in figures.totals if t.draw == record.rules.draw)
        lines.append(f"Your draw {record.rules.draw} bankroll is {wording.dollars(total)}.")
    if record.kind is Kind.DAILY and record.day:
        lines.append(await daily_standing(request, record))
        following = wording.moment(start_of(record.day + DAY))
        is_todays = record.day == day_of(now)
        lines.append(f"Next daily {following}." if is_todays else "A new /solitaire daily is open.")
    if earned := [ACHIEVEMENTS[key].name for key in record.earned]:
        lines.append(f"🏅 {wording.count(len(earned), 'new achievement')}: **{', '.join(earned)}**")
    text = "\n".join(filter(None, lines))
    screen = await asyncio.to_thread(position_screen, player, record.board, Marks(), text)
    return replace(screen, rows=result_rows(record, now), private=record.private)


async def daily_standing(request: Request, record: GameRecord) -> str:
    assert record.day
    app, player_id, guild_id = request.app, record.player_id, request.visitor.guild_id
    facts = []
    if guild_id:
        page = await leaderboards.read(
            app, guild_id, Leaderboard(Ranking.DAY, record.day), player_id
        )
        if page.own:
            facts.append(f"{wording.place(page.own.place)} of {page.players:,} in this server")
    if streak := (await stats.read(app, player_id, player_id)).streak.at(app.clock()):
        facts.append(f"🔥 Streak {streak}")
    return " · ".join(facts)


def _verdict(record: GameRecord) -> str:
    if not record.won:
        closed = record.kind is Kind.DAILY and record.finished_at == record.secret_until
        why = " The daily's board closed before you finished." if closed else ""
        return f"**Game over**, with {record.board.cards_home} of 52 cards home.{why}"
    if record.rules.scoring is Scoring.VEGAS:
        return f"🎉 **You won** {wording.dollars(record.total)}!"
    points = f"Points {record.board.points:,} + time bonus {record.bonus:,}"
    return f"🎉 **You won!** {points} = **total {record.total:,}**"


def result_rows(record: GameRecord, now: float) -> list[Row]:
    onward = [ended_button(record, "New deal", "new", style=Style.BLUE)]
    if record.kind is Kind.DAILY:
        onward.insert(0, ended_button(record, "Share", "share", style=Style.GREEN))
        onward.append(ended_button(record, "Leaderboard", "leaderboard"))
    back = [ended_button(record, "Review", "review"), ended_button(record, "Replay", "replay")]
    if record.kind is not Kind.PRACTICE and now >= record.secret_until:
        back.append(ended_button(record, "Challenge", "challenge"))
    return [onward, back]
