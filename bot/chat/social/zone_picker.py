"""Choosing a time zone: first what time it is for the person, then a zone where it is that time."""

from __future__ import annotations

import asyncio
from dataclasses import replace
from datetime import UTC, datetime, timedelta
from urllib.parse import unquote
from zoneinfo import ZoneInfo

from babel.dates import format_time

from bot.chat import wording
from bot.chat.request import Request, handles
from bot.chat.routing import Route
from bot.chat.screen import Button, Form, Menu, Screen
from bot.chat.social import time_zones, zone_list
from bot.chat.social.routes import (
    AdminTab,
    AskLocalTime,
    AskPostZone,
    AskReminderZone,
    ListZones,
    OpenAdmin,
    OpenReminder,
    SetPostZone,
    SetReminderZone,
    ZoneSetting,
)
from bot.presenters import labels
from engine.language import reader, say, weekday_name

_MOST_OPTIONS = 25


@handles(AskLocalTime)
async def ask_time(request: Request, route: AskLocalTime) -> Screen:
    await request.viewer()
    now = _now(request)
    offsets = await asyncio.to_thread(zone_list.offsets_at, now)
    half = len(offsets) // 2  # There are too many for one menu.
    menus = []
    for number, part in enumerate((offsets[:half], offsets[half:])):
        times = {offset: now + timedelta(minutes=offset) for offset in part}
        options = [
            (_clock(at), ListZones(route.setting, number, each)) for each, at in times.items()
        ]
        # With their weekdays, a phone would cut the second time off.
        first, last = _time(times[part[0]]), _time(times[part[-1]])
        span = say("From {first} to {last}", first=first, last=last)
        menus.append(Menu(span, options))
    is_post = route.setting is ZoneSetting.POST
    buttons = [
        Button(say("Type a name"), AskPostZone() if is_post else AskReminderZone()),
        Button(say(labels.CANCEL), OpenAdmin(AdminTab.POST) if is_post else OpenReminder()),
    ]
    return Screen(say("**What time is it now where you are?**"), [*menus, buttons])


@handles(ListZones)
async def list_zones(request: Request, route: ListZones) -> Screen:
    await request.viewer()
    now = _now(request)
    zones = await asyncio.to_thread(zone_list.zones_at, route.offset, now, request.locale)
    if not zones:  # The clocks there have changed since the menu was sent.
        return await ask_time(request, AskLocalTime(route.setting))
    choose = SetPostZone if route.setting is ZoneSetting.POST else SetReminderZone
    options = [(label, choose(zone)) for label, zone in zones[:_MOST_OPTIONS]]
    text = say(
        "It is {time} in these time zones. Choose yours, or one whose clocks change as yours do.",
        time=_clock(now + timedelta(minutes=route.offset)),
    )
    back = Button(say(labels.BACK), AskLocalTime(route.setting))
    return Screen(text, [Menu(say("Time zone"), options), [back]])


def name_form(answer: Route) -> Screen:
    form = Form(
        say("Time zone"), say("Its name, or its offset from UTC"), "Berlin, New York, UTC+3", answer
    )
    return Screen(say("I was too slow to open the form. Press again."), fresh=True, form=form)


async def typed_zone(request: Request, setting: ZoneSetting, quoted: str) -> str | Screen:
    """The zone that a form's text names, or else the question that will find it."""
    text = unquote(quoted)
    if zone := await asyncio.to_thread(time_zones.read_zone, text):
        return zone
    if (offset := time_zones.read_offset(text)) is not None:
        return await list_zones(request, ListZones(setting, 0, offset))
    question = await ask_time(request, AskLocalTime(setting))
    note = say("I cannot tell the time zone from “{text}”.", text=wording.plain(text[:40]))
    return replace(question, text=f"{note}\n{question.text}")


def with_local_time(request: Request, screen: Screen, zone: str) -> Screen:
    """`screen` with the time in a zone that has just been set, so that a wrong one is noticed."""
    there = _clock(_now(request).astimezone(ZoneInfo(zone)))
    note = say("It is now {time} in {zone}.", time=there, zone=time_zones.zone_name(zone))
    return replace(screen, text=f"{screen.text}\n\n{note}")


def _now(request: Request) -> datetime:
    return datetime.fromtimestamp(request.app.clock(), UTC)


def _clock(moment: datetime) -> str:
    """With the weekday, since Hawaii and Kiribati show the same time a day apart."""
    return f"{_time(moment)} ({weekday_name(moment.date())})"


def _time(moment: datetime) -> str:
    return format_time(moment.time(), "short", locale=reader().language.replace("-", "_"))
