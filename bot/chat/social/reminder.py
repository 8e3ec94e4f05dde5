"""A player's daily reminder: its settings, and the message itself."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from functools import partial

import discord

from bot.chat import buttons, wording
from bot.chat.request import Request, handles
from bot.chat.scheduled import error_codes
from bot.chat.scheduled.daily_post import deal_of_the_day
from bot.chat.screen import Button, Screen, Style
from bot.chat.social import time_zones, zone_picker
from bot.chat.social.routes import (
    AskLocalTime,
    AskReminderZone,
    OpenReminder,
    SetReminderHour,
    SetReminderZone,
    StopReminder,
    ZoneSetting,
)
from bot.domain.schedules import Reminder, Stopped
from bot.services.social import reminders
from bot.services.social.reminders import Due
from engine.language import say


async def show(request: Request) -> Screen:
    await request.viewer()
    reminder = await reminders.get(request.app, request.visitor)
    zone = time_zones.zone_name(reminder.time_zone)
    lines = [say("**Daily reminder**")]
    controls = [Button(say("Time zone: {zone}", zone=zone), AskLocalTime(ZoneSetting.REMINDER))]
    next_at = await reminders.next_at(request.app, reminder)
    if reminder.hour is not None and next_at:
        lines.append(
            say(
                "On, at {hour} in {zone}. The next is due {when}, at {time} by your clock.",
                hour=time_zones.hour_name(reminder.hour),
                zone=zone,
                when=wording.moment(next_at),
                time=wording.time_of_day(next_at),
            )
        )
    elif reminder.hour is not None:
        lines.append(say("After a week without playing, no more will come unless you play today."))
    else:
        lines.append(_why_off(reminder))
    if reminder.hour is not None:
        controls.append(Button(say("Stop reminders"), StopReminder(), Style.RED))
    lines.append(
        "-# "
        + say(
            "It comes by DM, and not on a day when you have played. It stops by itself if a DM "
            "fails, or after a week without playing."
        )
    )
    hours = time_zones.hour_menu(say("Choose an hour"), SetReminderHour, reminder.hour)
    return Screen("\n".join(lines), [hours, controls])


@handles(OpenReminder)
async def open_pressed(request: Request, _route: OpenReminder) -> Screen:
    return replace(await show(request), fresh=True)


@handles(SetReminderHour)
async def set_hour(request: Request, route: SetReminderHour) -> Screen:
    return await _change(request, lambda reminder: replace(reminder, hour=route.hour % 24))


@handles(AskReminderZone)
async def ask_zone(request: Request, _route: AskReminderZone) -> Screen:
    await request.viewer()
    return zone_picker.name_form(SetReminderZone())


@handles(SetReminderZone)
async def set_zone(request: Request, route: SetReminderZone) -> Screen:
    await request.viewer()
    zone = await zone_picker.typed_zone(request, ZoneSetting.REMINDER, route.typed)
    if isinstance(zone, Screen):
        return zone
    screen = await _change(request, lambda reminder: replace(reminder, time_zone=zone))
    return zone_picker.with_local_time(request, screen, zone)


@handles(StopReminder)
async def stop(request: Request, route: StopReminder) -> Screen:
    await request.viewer()
    await reminders.stop(request.app, request.visitor.id)
    if not route.in_dm:
        return await show(request)
    text = say("Reminders are off. /solitaire reminder turns them on again.")
    return Screen(text, [[buttons.play_daily()]], private=False)


def message(due: Due) -> Screen:
    lines = deal_of_the_day(due.day)
    if due.is_last:
        lines.append("-# " + say("Unless you play today, this is your last reminder."))
    controls = [buttons.play_daily(), Button(say("Stop reminders"), StopReminder(in_dm=True))]
    return Screen("\n".join(lines), [controls], private=False)


async def _change(request: Request, edit: Callable[[Reminder], Reminder]) -> Screen:
    await request.player()
    locale = request.locale
    changed = await reminders.change(
        request.app, request.visitor, lambda reminder: replace(edit(reminder), locale=locale)
    )
    screen = await show(request)
    if changed.hour is None or changed.channel_id:
        return screen
    return replace(screen, afterwards=[partial(_open_dm, request, changed)])


async def _open_dm(request: Request, reminder: Reminder) -> Screen | None:
    """Open it now, and not with everybody else's on the hour. If that fails, the hour tries."""
    assert request.interaction
    try:
        channel = await request.interaction.client.create_dm(discord.Object(reminder.player_id))
    except discord.HTTPException as fault:
        if fault.code not in error_codes.TAKES_NO_DMS:
            raise
        await reminders.undeliverable(request.app, reminder)
        return await show(request)
    await reminders.opened(request.app, reminder, channel.id)
    return None


def _why_off(reminder: Reminder) -> str:
    if reminder.stopped is Stopped.UNDELIVERABLE:
        return say(
            "Off, since a DM to you failed. Allow DMs from a server that we share, then choose "
            "an hour again."
        )
    if reminder.stopped is Stopped.UNHEEDED:
        return say("Off, after a week without playing. Choose an hour to turn it on again.")
    return say("Off. Check the time zone, then choose an hour to turn it on.")
