"""The daily deal: entering it, sharing a result, and a server's daily post."""

from __future__ import annotations

from dataclasses import replace
from datetime import date

from bot.chat import wording
from bot.chat.game.result import daily_standing
from bot.chat.game.turn import Turn
from bot.chat.request import Request
from bot.chat.screen import PLAY_DAILY, Button, Screen, Style, component_id, notice
from bot.chat.social import leaderboard
from bot.chat.social.dates import read_date
from bot.domain.days import DAY, close_of, day_of, first_open_day, start_of
from bot.domain.records import Kind
from bot.services import daily, leaderboards
from bot.services.app import App
from bot.services.leaderboards import UNFINISHED, Leaderboard, Ranking


async def enter(request: Request, when: str | None = None) -> Screen:
    app, player = request.app, await request.player()
    today, oldest = day_of(app.clock()), first_open_day(app.clock())
    if not when and oldest < today:
        # Just past midnight, either could be meant, and opening today's starts its clock.
        late = await daily.attempt_of(app, player.id, oldest)
        if late and not late.outcome and not await daily.attempt_of(app, player.id, today):
            return notice(
                f"Yesterday's daily is unfinished, and closes {wording.moment(close_of(oldest))}.",
                Button("Finish yesterday's", component_id("daily", oldest), Style.BLUE),
                Button("Start today's", component_id("daily", today), Style.GREEN),
            )
    record = await daily.enter(app, player, read_date(when, today) if when else today)
    note = ""
    if record.kind is Kind.PRACTICE:
        note = "A past daily, for practice. It is unranked."
    elif not record.outcome and record.day:
        closes = wording.moment(close_of(record.day))
        note = f"One attempt, and the clock runs even while you are away. Closes {closes}."
    return await Turn(request, player, record).show_fresh(note)


async def share(turn: Turn) -> Screen:
    """A public card with no card of the deal on it."""
    record, name = turn.record, wording.name(turn.request.visitor.nick)
    assert record.day
    lines = [f"🃏 **Daily Klondike · {wording.day_name(record.day)}**"]
    if record.won:
        lines.append(
            f"**{name}** won in {wording.clock(record.seconds)}, for {record.total:,} points."
        )
        help_used = "with help" if record.helped else "no help"
        lines.append(f"{record.game.moves} moves (par {record.par}) · {help_used}")
    else:
        lines.append(f"**{name}** got {record.board.cards_home} of 52 cards home.")
    lines.append(await daily_standing(turn.request, record))
    return Screen("\n".join(lines).strip(), [[PLAY_DAILY]], private=False, fresh=True)


async def its_board(turn: Turn) -> Screen:
    assert turn.record.day
    screen = await leaderboard.show(turn.request, Leaderboard(Ranking.DAY, turn.record.day))
    return replace(screen, private=True, fresh=True)


async def announcement(app: App, guild_id: int, day: date) -> Screen:
    draw, difficulty = daily.WEEK[day.weekday()]
    lines = [
        f"🃏 **Daily Klondike · {wording.day_name(day)}**",
        f"Draw {draw}, {difficulty}. The next deal comes {wording.moment(start_of(day + DAY))}.",
    ]
    page = await leaderboards.read(app, guild_id, Leaderboard(Ranking.DAY, day - DAY), player_id=0)
    podium = [row for row in page.rows[:3] if row.standing.first != UNFINISHED]
    lines.append("**Yesterday's podium**" if podium else "Nobody here won yesterday's.")
    lines += [leaderboard.row_text(Ranking.DAY, row) for row in podium]
    return Screen("\n".join(lines), [[PLAY_DAILY]], private=False)
