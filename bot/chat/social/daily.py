"""Entering the daily."""

from __future__ import annotations

from dataclasses import replace

from bot.chat import wording
from bot.chat.game.showing import dealt_screen
from bot.chat.request import Request, handles
from bot.chat.screen import Button, Screen, Style, notice
from bot.chat.social import leaderboard
from bot.chat.social.dates import typed_day, with_days_to_choose
from bot.chat.social.routes import ItsLeaderboard, PlayDaily
from bot.domain import actions
from bot.domain.days import day_of
from bot.domain.errors import Refusal
from bot.domain.records import Kind
from bot.domain.standings import Leaderboard, Ranking
from bot.presenters import labels, questions
from bot.services.game import play
from bot.services.social import daily
from engine.errors import code_of
from engine.language import say


async def command(request: Request, when: str | None) -> Screen:
    await request.viewer()
    day = await typed_day(request, when, PlayDaily) if when else None
    try:
        return day if isinstance(day, Screen) else await enter(request, PlayDaily(day))
    except Refusal as refusal:
        if code_of(refusal) is not daily.DailyRefusal.NO_DAILY:
            raise
        return await with_days_to_choose(request, refusal, PlayDaily)


@handles(PlayDaily)
async def enter(request: Request, route: PlayDaily) -> Screen:
    app, player = request.app, await request.player()
    today = day_of(app.clock())
    if not route.day and (late := await daily.unfinished_yesterday(app, player.id)):
        return notice(
            questions.which_daily(wording.moment(late.secret_until)),
            Button(say(labels.FINISH_YESTERDAYS), PlayDaily(late.day), Style.BLUE),
            Button(say(labels.START_TODAYS), PlayDaily(today), Style.GREEN),
        )
    found = await daily.enter(app, player, route.day or today)
    note = ""
    if found.game.kind is Kind.PRACTICE:
        note = say("A past daily, for practice. It is unranked.")
    elif not found.game.outcome:
        note = say(
            "One attempt. Fewest moves wins, and time only breaks ties. Closes {when}.",
            when=wording.moment(found.game.secret_until),
        )
    return await dealt_screen(request, found, note)


@handles(ItsLeaderboard)
async def its_leaderboard(request: Request, route: ItsLeaderboard) -> Screen:
    seen = await play.act(request.app, request.visitor, actions.Show(), route.game)
    request.follow_settings(seen.player)
    day = seen.game.day or day_of(request.app.clock())
    screen = await leaderboard.show(request, Leaderboard(Ranking.DAY, day))
    return replace(screen, private=True, fresh=True)
