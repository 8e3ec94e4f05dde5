"""Each post and reminder goes out once, whatever happens to the bot or to Discord."""

import asyncio
from dataclasses import replace
from datetime import datetime
from itertools import pairwise
from zoneinfo import ZoneInfo

import aiohttp
import pytest

from bot.chat.scheduled import messages, outbox
from bot.chat.scheduled.outbox import Outbox
from bot.domain.schedules import LocalHour, Stopped
from bot.domain.server import PostProblem
from bot.services.account import privacy, visitors
from bot.services.social import posts, reminders, servers
from tests.bot.chat.scheduled.mailroom import Mailroom, http_fault
from tests.bot.dailies import begin, lay_out
from tests.bot.world import open_app, visitor

ADA = visitor(1)
CHANNELS, DMS = [101, 102, 103], [-1, -2, -3]


@pytest.fixture
def discord(clock):
    return Mailroom(clock)


async def remind(app, who, hour):
    await visitors.enrol(app, who)
    return await reminders.change(app, who, lambda old: replace(old, hour=hour))


async def post_to(app, guild, channel):
    await servers.change(app, 7, guild, lambda old: replace(old, channel_id=channel))


@pytest.fixture
async def owing(app, clock):
    """Three posts and three reminders have just fallen due."""
    for number, channel in enumerate(CHANNELS, 1):
        await post_to(app, number, channel)
        await remind(app, visitor(number), 13)
    clock.set("2026-12-07 13:00")
    return app


def reached(discord):
    return sorted(channel for _, channel, _ in discord.sent)


async def test_two_processes_send_each_once_without_leaning_on_the_nonce(
    owing, database_url, clock, discord
):
    other = await open_app(database_url, clock, seed=2)
    for _ in range(2):
        await asyncio.gather(discord.round(owing), discord.round(other))
    await other.close()
    assert reached(discord) == sorted(CHANNELS + DMS)
    assert discord.calls == len(CHANNELS) + 2 * len(DMS)


@pytest.mark.parametrize(
    "fault", [http_fault(429), http_fault(503), aiohttp.ServerDisconnectedError(), TimeoutError()]
)
async def test_an_outage_stops_a_round_at_one_call_and_a_later_round_sends_all(
    owing, clock, discord, fault
):
    discord.fault = fault
    for rounds in (1, 2):
        await discord.round(owing)
        assert discord.calls == rounds
        clock.now += 3600
    discord.fault = None
    await discord.round(owing)
    assert reached(discord) == sorted(CHANNELS + DMS)


async def test_a_ban_is_waited_out(owing, discord):
    one = Outbox(calls_a_second=10**6)
    discord.fault = http_fault(429, **{"Retry-After": "600"})
    for _ in range(3):
        await discord.round(owing, one)
    assert discord.calls == 1


async def test_a_message_whose_answer_was_lost_is_not_doubled(owing, clock, discord):
    discord.fault_after_taking = aiohttp.ServerDisconnectedError()
    for _ in range(2):
        await discord.round(owing)
        clock.now += 60
    assert reached(discord) == sorted(CHANNELS + DMS)


@pytest.mark.parametrize("down_for", [5, 100, 3600])
async def test_a_process_that_dies_just_after_sending_doubles_nothing(
    owing, clock, discord, down_for
):
    for _ in CHANNELS + DMS:
        discord.fault_after_taking = asyncio.CancelledError()
        with pytest.raises(asyncio.CancelledError):
            await discord.round(owing)
    for wait in (down_for, 60, 60, 60):
        clock.now += wait
        await discord.round(owing)
    assert reached(discord) == sorted(CHANNELS + DMS)
    clock.set("2026-12-08 13:00")
    await discord.round(owing)
    assert reached(discord) == sorted(2 * (CHANNELS + DMS))


async def test_a_process_that_dies_just_before_sending_loses_nothing_if_it_is_soon_back(
    owing, clock, discord
):
    for post in await posts.owed(owing):
        assert await posts.claim(owing, post)
    for due in await reminders.owed(owing, 10):
        assert await reminders.claim(owing, due)
    for _ in range(3):
        await discord.round(owing)
        clock.now += 60
    assert reached(discord) == sorted(CHANNELS + DMS)


async def test_processes_on_different_shards_share_the_work(app, clock, discord):
    await post_to(app, 0 << 22 | 5, 101)
    await post_to(app, 1 << 22 | 5, 102)
    await remind(app, ADA, 13)
    clock.set("2026-12-07 13:00")
    discord.shard_count, discord.shard_ids = 2, [1]
    await discord.round(app)
    assert reached(discord) == [102]
    discord.shard_ids = [0]
    await discord.round(app)
    assert reached(discord) == [-1, 101, 102]


async def test_a_round_says_when_more_is_waiting(owing, discord, monkeypatch):
    monkeypatch.setattr(messages, "_MOST_A_ROUND", 2)
    assert [await discord.round(owing) for _ in range(2)] == [True, False]
    assert reached(discord) == sorted(CHANNELS + DMS)


@pytest.mark.parametrize(("fault", "gap"), [(None, 0.05), (http_fault(403, 50007), 0.25)])
async def test_calls_are_spaced_out_and_more_so_when_they_are_refused(monkeypatch, fault, gap):
    now, calls = [0.0], []

    class ScheduledMessage:
        async def claim(self):
            return True

        async def run(self, turn):
            await turn()
            calls.append(now[0])
            if fault:
                raise fault

        async def refused(self, fault):
            pass

    async def sleep(seconds):
        now[0] += seconds

    monkeypatch.setattr(outbox, "monotonic", lambda: now[0])
    monkeypatch.setattr(outbox, "sleep", sleep)
    assert await Outbox().run([ScheduledMessage() for _ in range(20)])
    assert [later - earlier for earlier, later in pairwise(calls)] == pytest.approx([gap] * 19)


@pytest.mark.parametrize(
    ("fault", "problem", "channel"),
    [
        (http_fault(404, 10003), PostProblem.CHANNEL_DELETED, None),
        (http_fault(403, 50013), PostProblem.FORBIDDEN, None),
        (http_fault(400, 200000), PostProblem.REJECTED, 101),
    ],
)
async def test_a_refused_post_is_reported_and_not_tried_again(
    app, discord, fault, problem, channel
):
    await post_to(app, 1, 101)
    discord.fault = fault
    for _ in range(2):
        await discord.round(app)
    server = await servers.get(app, 1)
    assert (discord.calls, server.problem, server.channel_id) == (1, problem, channel)


async def test_a_post_missed_for_a_whole_day_is_not_sent_late(app, clock, discord):
    await post_to(app, 1, 101)
    clock.set("2026-12-08 00:30")
    await discord.round(app)
    assert not discord.sent


async def test_a_reminder_set_for_an_hour_that_has_passed_begins_tomorrow(app, clock, discord):
    await remind(app, ADA, 9)
    for moment, sent in (("07 23:59", 0), ("08 08:59", 0), ("08 09:00", 1), ("08 15:00", 1)):
        clock.set(f"2026-12-{moment}")
        await discord.round(app)
        assert len(discord.sent) == sent
    await remind(app, ADA, 16)
    clock.set("2026-12-08 16:00")
    await discord.round(app)
    assert len(discord.sent) == 1


async def test_a_reminder_is_skipped_once_the_player_has_played(app, clock, discord):
    await lay_out(app)
    await remind(app, ADA, 13)
    await begin(app, ADA)
    promised = await reminders.next_at(app, await reminders.get(app, ADA))
    clock.set("2026-12-07 13:00")
    assert promised == clock.now + 24 * 3600
    await discord.round(app)
    assert discord.calls == 0


@pytest.mark.parametrize(("played_on", "last"), [(None, 13), (9, 16), (13, 20)])
async def test_a_reminder_stops_after_a_week_unheeded(app, clock, discord, played_on, last):
    await lay_out(app)
    await remind(app, ADA, 13)
    for day in range(7, 23):
        clock.set(f"2026-12-{day:02} 13:00")
        await discord.round(app)
        if day == played_on:
            await begin(app, ADA)
        assert bool(await reminders.next_at(app, await reminders.get(app, ADA))) == (day < last)
    texts = discord.to(-1)
    assert len(texts) == last - 6
    assert "your last reminder" in texts[-1]
    assert "your last reminder" not in texts[-2]
    assert (await reminders.get(app, ADA)).stopped is Stopped.UNHEEDED
    assert discord.calls == len(texts) + 1, "the DM is opened once"


@pytest.mark.parametrize("code", [50007, 50278, 10013])
async def test_a_reminder_stops_when_its_dm_fails(app, clock, discord, code):
    await remind(app, ADA, 13)
    discord.fault = http_fault(403, code)
    for day in (7, 8):
        clock.set(f"2026-12-0{day} 13:00")
        await discord.round(app)
    assert (discord.calls, (await reminders.get(app, ADA)).stopped) == (1, Stopped.UNDELIVERABLE)


async def test_a_reminder_stopped_or_deleted_while_its_round_is_under_way_is_not_sent(owing):
    first, second, third = await reminders.owed(owing, 10)
    await reminders.stop(owing, first.reminder.player_id)
    await privacy.delete(owing, second.reminder.player_id)
    claimed = [await reminders.claim(owing, due) for due in (first, second, third)]
    assert [bool(each) for each in claimed] == [False, False, True]


async def test_a_reminder_moved_from_a_past_hour_to_a_coming_one_comes_today(app, clock, discord):
    for hour in (9, 13):
        await remind(app, ADA, hour)
    clock.set("2026-12-07 13:00")
    await discord.round(app)
    assert len(discord.sent) == 1


async def test_a_stored_dm_that_has_gone_is_opened_again(app, clock, discord):
    await remind(app, ADA, 13)
    for day, discord.fault in ((7, None), (8, http_fault(404, 10003)), (8, None)):
        clock.set(f"2026-12-0{day} 13:00")
        await discord.round(app)
    assert (len(discord.sent), discord.calls) == (2, 5)


@pytest.mark.parametrize("fault", [http_fault(400, 40003), http_fault(403, 40004)])
async def test_a_refusal_that_passes_turns_nothing_off_and_loses_nothing(owing, discord, fault):
    for discord.fault in (fault, None):
        await discord.round(owing)
    assert reached(discord) == sorted(CHANNELS + DMS)


async def test_any_other_refusal_costs_one_reminder_and_is_not_held_against_the_player(
    app, clock, discord
):
    await remind(app, ADA, 13)
    for day, discord.fault in ((7, http_fault(400, 200000)), (7, None), (8, None)):
        clock.set(f"2026-12-0{day} 13:00")
        await discord.round(app)
    assert (len(discord.sent), (await reminders.get(app, ADA)).unheeded) == (1, 1)


@pytest.mark.parametrize(
    ("start", "reminders_at", "posts_at"),
    [
        ("2026-10-31 12:00", ["31 19", "01 19", "02 19"], ["31 19", "01 20", "02 20"]),
        ("2027-03-13 12:00", ["13 19", "14 19", "15 19"], ["13 20", "14 19", "15 19"]),
    ],
)
async def test_each_evening_has_its_own_when_the_clocks_change(
    app, clock, discord, start, reminders_at, posts_at
):
    """In winter 19:00 there is 00:00 UTC, so the post waits an hour for the podium."""
    zone = "America/New_York"
    clock.set(start)
    await visitors.enrol(app, ADA)
    await reminders.change(app, ADA, lambda old: replace(old, hour=19, time_zone=zone))
    await servers.change(
        app, 7, 1, lambda old: replace(old, channel_id=5, when=LocalHour(19, zone))
    )
    await discord.round(app)
    discord.sent.clear()
    for _ in range(3):
        promised = await reminders.next_at(app, await reminders.get(app, ADA))
        for hours in (10, 1, 0.5, 0.5, 1, 11):
            clock.now += hours * 3600
            await discord.round(app)
        assert [at for at, to, _ in discord.sent if to == -1][-1] == pytest.approx(promised, abs=5)
    for channel, expected in ((-1, reminders_at), (5, posts_at)):
        times = [at for at, to, _ in discord.sent if to == channel]
        assert [f"{datetime.fromtimestamp(at, ZoneInfo(zone)):%d %H}" for at in times] == expected


async def test_a_server_that_was_left_gets_no_post_and_has_its_settings_when_the_bot_is_back(
    app, clock, discord
):
    await post_to(app, 1, 101)
    await servers.left(app, 1)
    await discord.round(app)
    assert discord.calls == 0
    clock.set("2026-12-14 11:00")
    await servers.joined(app, 7, 1)
    clock.set("2026-12-15 12:00")
    await privacy.forget_expired(app)
    await discord.round(app)
    assert reached(discord) == [101]
