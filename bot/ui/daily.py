"""The daily deal: entering it, sharing a result, and a server's daily post."""

from __future__ import annotations

from dataclasses import replace
from datetime import date

from bot.model import Kind
from bot.services import boards, daily
from bot.services.app import App
from bot.services.boards import UNFINISHED, Leaderboard, Ranking
from bot.services.days import DAY, close_of, day_of, first_open_day, start_of
from bot.ui import leaderboard, wording
from bot.ui.dates import read_date
from bot.ui.request import Request
from bot.ui.result import daily_standing
from bot.ui.screen import PLAY_DAILY, Button, Screen, Style, component_id, notice
from bot.ui.turn import Turn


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
    match = await daily.enter(app, player, read_date(when, today) if when else today)
    note = ""
    if match.kind is Kind.PRACTICE:
        note = "A past daily, for practice. It is unranked."
    elif not match.outcome and match.day:
        closes = wording.moment(close_of(match.day))
        note = f"One attempt, and the clock runs even while you are away. Closes {closes}."
    return await Turn(request, player, match).show_fresh(note)


async def share(turn: Turn) -> Screen:
    """A public card with no card of the deal on it."""
    match, name = turn.match, wording.name(turn.request.visitor.nick)
    assert match.day
    lines = [f"🃏 **Daily Klondike · {wording.day_name(match.day)}**"]
    if match.won:
        lines.append(
            f"**{name}** won in {wording.clock(match.seconds)}, for {match.total:,} points."
        )
        help_used = "with help" if match.helped else "no help"
        lines.append(f"{match.game.moves} moves (par {match.par}) · {help_used}")
    else:
        lines.append(f"**{name}** got {match.board.cards_home} of 52 cards home.")
    lines.append(await daily_standing(turn.request, match))
    return Screen("\n".join(lines).strip(), [[PLAY_DAILY]], private=False, fresh=True)


async def its_board(turn: Turn) -> Screen:
    assert turn.match.day
    screen = await leaderboard.show(turn.request, Leaderboard(Ranking.DAY, turn.match.day))
    return replace(screen, private=True, fresh=True)


async def announcement(app: App, guild_id: int, day: date) -> Screen:
    draw, difficulty = daily.WEEK[day.weekday()]
    lines = [
        f"🃏 **Daily Klondike · {wording.day_name(day)}**",
        f"Draw {draw}, {difficulty}. The next deal comes {wording.moment(start_of(day + DAY))}.",
    ]
    page = await boards.read(app, guild_id, Leaderboard(Ranking.DAY, day - DAY), player_id=0)
    podium = [row for row in page.rows[:3] if row.standing.first != UNFINISHED]
    lines.append("**Yesterday's podium**" if podium else "Nobody here won yesterday's.")
    lines += [leaderboard.row_text(Ranking.DAY, row) for row in podium]
    return Screen("\n".join(lines), [[PLAY_DAILY]], private=False)
