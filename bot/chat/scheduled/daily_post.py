"""What a server's daily post says."""

from __future__ import annotations

from datetime import date

from bot.chat import buttons, wording
from bot.chat.screen import Button, Screen
from bot.chat.social.entries import entry_text, figures_of
from bot.chat.social.routes import Compare, OpenReminder
from bot.domain.days import DAY, start_of
from bot.domain.standings import Leaderboard, Ranking
from bot.presenters import levels
from bot.services.app import App
from bot.services.social import daily_deals, leaderboards
from engine.language import say, say_n


async def announcement(app: App, guild_id: int, day: date) -> Screen:
    yesterday = day - DAY
    recap = await leaderboards.recap(app, guild_id, yesterday)
    lines, more = deal_of_the_day(day), [Button(say("Remind me"), OpenReminder())]
    if recap.played:
        played = say_n("{n} played", "{n} played", recap.played)
        won = say_n("{n} won", "{n} won", recap.won)
        lines.append(f"\n{say('**Yesterday**')} · {played} · {won}")
        lines += [entry_text(entry, recap.par) for entry in recap.podium]
        more.insert(0, Button(say("Compare yesterday's"), Compare(yesterday)))
    else:
        lines.append(say("Nobody here played yesterday's."))
    if recap.streak:
        lines.append(
            say_n(
                "🔥 This server's winning streak: {n} day",
                "🔥 This server's winning streak: {n} days",
                recap.streak,
            )
        )
    if day.weekday() == 0 and (
        champion := await leaderboards.leader(app, guild_id, Leaderboard(Ranking.WEEK, yesterday))
    ):
        crowned = say("👑 **Last week's champion: {name}**", name=wording.name(champion.name))
        lines.append(f"\n{crowned}\n-# {figures_of(champion.standing)}")
    return Screen("\n".join(lines), [[buttons.play_daily()], more], private=False)


def deal_of_the_day(day: date) -> list[str]:
    draw, level = daily_deals.WEEK[day.weekday()]
    return [
        say("🃏 **Daily Klondike · {day}**", day=day),
        say(
            "Draw {draw} · {difficulty}. The next deal comes {when}.",
            draw=draw,
            difficulty=levels.name(level),
            when=wording.moment(start_of(day + DAY)),
        ),
    ]
