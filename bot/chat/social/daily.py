"""The daily deal: entering it, sharing a result, and a server's daily post."""

from __future__ import annotations

from dataclasses import replace
from datetime import date

from bot.chat import buttons, wording
from bot.chat.game.result import daily_standing
from bot.chat.game.showing import seated_screen
from bot.chat.request import Request, handles
from bot.chat.screen import Button, Screen, Style, notice
from bot.chat.social import leaderboard
from bot.chat.social.dates import read_date
from bot.chat.social.routes import ItsLeaderboard, PlayDaily, Share
from bot.domain import actions
from bot.domain.days import DAY, close_of, day_of, first_open_day, start_of
from bot.domain.errors import Refusal
from bot.domain.game_view import GameView
from bot.domain.records import Kind, Tier
from bot.services import daily, daily_deals, leaderboards, play
from bot.services.app import App
from bot.services.leaderboards import UNFINISHED, Leaderboard, Ranking
from renderer.words import day_name


async def command(request: Request, when: str | None) -> Screen:
    await request.viewer()
    day = read_date(when, day_of(request.app.clock())) if when else None
    return await enter(request, PlayDaily(day))


@handles(PlayDaily)
async def enter(request: Request, route: PlayDaily) -> Screen:
    app, player = request.app, await request.player()
    today, oldest = day_of(app.clock()), first_open_day(app.clock())
    if not route.day and oldest < today:
        # Just past midnight, either could be meant, and opening today's starts its clock.
        late = await daily.attempt_of(app, player.id, oldest)
        if late and not late.outcome and not await daily.attempt_of(app, player.id, today):
            return notice(
                f"Yesterday's daily is unfinished, and closes {wording.moment(close_of(oldest))}.",
                Button("Finish yesterday's", PlayDaily(oldest), Style.BLUE),
                Button("Start today's", PlayDaily(today), Style.GREEN),
            )
    seated = await daily.enter(app, player, route.day or today)
    record, note = seated.game, ""
    if record.kind is Kind.PRACTICE:
        note = "A past daily, for practice. It is unranked."
    elif not record.outcome and record.day:
        closes = wording.moment(close_of(record.day))
        note = f"One attempt, and the clock runs even while you are away. Closes {closes}."
    return await seated_screen(request, seated, note)


@handles(Share)
async def share(request: Request, route: Share) -> Screen:
    """A public card with no card of the deal on it."""
    record, name = await _own_daily(request, route.game), wording.name(request.name)
    assert record.day
    lines = [f"🃏 **Daily Klondike · {day_name(record.day)}**"]
    if record.won:
        lines.append(
            f"**{name}** won in {wording.clock(record.seconds)}, for {record.total:,} points."
        )
        help_used = "with help" if record.tier is Tier.HELPED else "no help"
        lines.append(f"{record.moves} moves (par {record.par}) · {help_used}")
    else:
        lines.append(f"**{name}** got {record.knowledge.cards_home} of 52 cards home.")
    lines.append(await daily_standing(request, record))
    return Screen("\n".join(lines).strip(), [[buttons.play_daily()]], private=False, fresh=True)


@handles(ItsLeaderboard)
async def its_board(request: Request, route: ItsLeaderboard) -> Screen:
    game = await _own_daily(request, route.game)
    assert game.day
    screen = await leaderboard.show(request, Leaderboard(Ranking.DAY, game.day))
    return replace(screen, private=True, fresh=True)


async def announcement(app: App, guild_id: int, day: date) -> Screen:
    draw, difficulty = daily_deals.WEEK[day.weekday()]
    lines = [
        f"🃏 **Daily Klondike · {day_name(day)}**",
        f"Draw {draw}, {difficulty}. The next deal comes {wording.moment(start_of(day + DAY))}.",
    ]
    page = await leaderboards.read(app, guild_id, Leaderboard(Ranking.DAY, day - DAY), player_id=0)
    podium = [row for row in page.rows[:3] if row.standing.first != UNFINISHED]
    lines.append("**Yesterday's podium**" if podium else "Nobody here won yesterday's.")
    lines += [leaderboard.row_text(Ranking.DAY, row) for row in podium]
    return Screen("\n".join(lines), [[buttons.play_daily()]], private=False)


async def _own_daily(request: Request, game_id: int) -> GameView:
    seen = await play.act(request.app, request.visitor, actions.Look(), game_id)
    request.meet(seen.player)
    if not seen.game.day or not seen.game.outcome:
        raise Refusal(play.NotOver.IN_PLAY())
    return seen.game
