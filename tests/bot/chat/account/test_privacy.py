import json
from dataclasses import replace

import pytest

from bot.chat import wording
from bot.chat.account import privacy, stats
from bot.chat.social import daily, leaderboard, reminder
from bot.chat.social.routes import Compare, SetReminderHour, StopReminder
from bot.storage import players
from tests.bot.chat.guest import Guest
from tests.bot.dailies import MONDAY, lay_out, win_daily
from tests.bot.world import open_app


async def rows_of(app, player_id):
    async with app.db.read() as connection:
        found = await players.export(connection, player_id)
    return {table for table, rows in found.items() if rows}


@pytest.fixture
async def ada(sqlite_url, clock):
    """She has won a daily, shared it and set a reminder."""
    app = await open_app(sqlite_url, clock)
    await lay_out(app, days=1)
    ada = Guest(app)
    ada.visitor = replace(ada.visitor, name="Lovelace", nick="Lovelace")
    await win_daily(app, ada.visitor)
    await ada.press("Share", await ada.command(daily.command, None))
    await ada.follow(SetReminderHour(9).id)
    yield ada
    await app.close()


async def test_reminders_and_shares_are_in_the_export(ada):
    await ada.command(privacy.show)
    exported = json.loads((await ada.press("Export as JSON")).upload.data)
    assert (exported["reminders"][0]["hour"], exported["shares"][0]["day"]) == (9, "2026-12-07")


async def test_what_is_deleted_leaves_the_disk_and_looking_around_stores_nothing(
    ada, tmp_path, clock
):
    def on_disk():
        return [file.name for file in tmp_path.iterdir() if b"Lovelace" in file.read_bytes()]

    assert on_disk()
    await ada.command(privacy.show)
    await ada.press("Delete everything")
    assert "today's daily or an open challenge, you cannot play it again" in ada.text
    await ada.press("Yes, delete everything")
    clock.set("2026-12-08 12:00")
    await ada.command(leaderboard.command, None, None, None, None)
    assert "Stats for Lovelace" in (await ada.command(stats.show)).text
    await ada.press("All achievements")
    await ada.command(reminder.show)
    for route in (Compare(MONDAY), StopReminder(in_dm=True)):
        await ada.follow(route.id)
    assert "nothing stored" in (await ada.command(privacy.show)).text
    assert (await rows_of(ada.app, 1), on_disk()) == (set(), [])


@pytest.mark.parametrize(
    "name", ["discord.gg/abc", "Discord.GG/abc", "discord.com/invite/a", "www.a.b", "http://a.b"]
)
def test_a_name_is_never_a_link(name):
    shown = wording.name(name)
    assert shown != name
    assert shown.replace("\u200b", "") == name


def test_a_name_with_a_full_stop_is_left_alone():
    assert wording.name("j.smith") == "j.smith"
