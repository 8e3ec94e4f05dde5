"""What a server's daily post says."""

from __future__ import annotations

from datetime import date

import discord

from bot.chat import buttons, wording
from bot.chat.live import CardState
from bot.chat.screen import Button, Screen
from bot.chat.social.entries import entry_text
from bot.chat.social.routes import Compare, OpenReminder
from bot.chat.social.server_language import reader_of
from bot.domain.days import DAY, close_of, start_of
from bot.domain.live_cards import LiveCard
from bot.domain.standings import Leaderboard, Ranking
from bot.presenters import levels
from bot.presenters.leaderboards import figures_of
from bot.services.app import App
from bot.services.social import daily_deals, leaderboards, servers
from engine.language import reading_as, say, say_n


async def as_it_stands(app: App, client: discord.Client, card: LiveCard) -> CardState:
    """For the publisher."""
    with reading_as(reader_of(await servers.get(app, card.topic_id), client)):
        return CardState(await announcement(app, card.topic_id, date.fromordinal(card.subject_id)))


async def announcement(app: App, guild_id: int, day: date) -> Screen:
    yesterday = day - DAY
    recap = await leaderboards.recap(app, guild_id, yesterday)
    lines, more = deal_of_the_day(day), [Button(say("Remind me"), OpenReminder())]
    today = await leaderboards.recap(app, guild_id, day)
    if today.played:
        lines.append(
            _turnout(
                say("**So far**") if app.clock() < close_of(day) else say("**In the end**"), today
            )
        )
        lines += [entry_text(entry, today.par) for entry in today.podium[:1]]
    if recap.played:
        lines.append(_turnout(say("**Yesterday**"), recap))
        lines += [entry_text(entry, recap.par) for entry in recap.podium]
        more.insert(0, Button(say("Compare yesterday's"), Compare(yesterday)))
    else:
        lines.append(("\n" if today.played else "") + say("Nobody here played yesterday's."))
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


def _turnout(title: str, recap: leaderboards.Recap) -> str:
    played = say_n("{n} played", "{n} played", recap.played)
    return f"\n{title} · {played} · {say_n('{n} won', '{n} won', recap.won)}"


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
