from dataclasses import replace

import discord
import pytest
import sqlalchemy as sa

from bot.chat.client import Client
from bot.domain.records import Tier, Visitor
from bot.locales import languages
from bot.services.account import privacy, visitors
from bot.services.social import reminders, servers
from bot.storage import players
from tests.bot.chat.club import components, labels
from tests.bot.dailies import win_daily

SETTINGS = "solitaire-admin settings"


async def pick(player, message, *handles):
    (picker,) = [item for item in components(message) if item["type"] in (6, 8)]
    await player.actor.select(message, handles, custom_id=picker["custom_id"])
    return message.content


async def type_zone(player, message, text):
    for label in [i["label"] for i in components(message) if i.get("label", "")[:6] == "Time z"]:
        await player.actor.click(message, label=label)
    form = await player.actor.click(message, label="Type a name")
    await player.actor.submit_modal(form, {"text": text})
    return message.content


async def tab(admin, name):
    return await admin.press(name, await admin.slash(SETTINGS))


def as_visitor(player):
    return Visitor(player.id, player.actor.name, player.club.guild.id, player.actor.name)


def posts(club):
    return [m.content for m in club.channel.history() if "Daily Klondike" in m.content]


async def test_the_post_moves_to_the_hour_and_zone_chosen(club, admin, clock):
    panel = await admin.slash(SETTINGS)
    assert panel.ephemeral
    await admin.choose("08:00", panel)
    assert "I cannot tell the time zone from “\\*Mars\\*”" in await type_zone(
        admin, panel, "*Mars*"
    )
    assert "in these time zones" in await type_zone(admin, panel, "UTC+5:30")
    india = await admin.choose("India Standard Time: Kolkata, Colombo (no clock changes)", panel)
    assert "in Asia/Kolkata" in india.content
    await type_zone(admin, panel, "new york")
    assert "at 08:00, America/New York time" in await pick(admin, panel, club.channel)
    assert "The next goes out <t:1796648400:R>" in panel.content  # 13:00 UTC.
    for moment, sent in (("12:59", 0), ("13:00", 1), ("13:01", 1)):
        clock.set(f"2026-12-07 {moment}")
        await club.env.bot.do_chores()
        assert len(posts(club)) == sent
    await admin.choose("10:00", panel)
    clock.set("2026-12-07 15:00")
    await club.env.bot.do_chores()
    assert len(posts(club)) == 1
    assert "Off." in (await admin.press("Turn off", panel)).content


async def test_setting_the_channel_says_when_the_first_post_really_comes(club, admin):
    told = await admin.slash("solitaire-admin channel", channel=club.channel)
    assert "goes out within a minute" in told.content
    await club.env.bot.do_chores()
    assert "The next goes out" in (await admin.slash("solitaire-admin status")).content


async def test_a_channel_where_the_bot_may_not_post_is_not_taken(club, admin):
    closed = {club.guild.me: discord.PermissionOverwrite(send_messages=False)}
    channel = club.guild.create_text_channel("news", overwrites=closed)
    told = await admin.slash("solitaire-admin channel", channel=channel)
    assert "Missing there: Send Messages." in told.content
    assert (await servers.get(club.app, club.guild.id)).channel_id is None


async def test_a_channel_that_is_not_in_the_cache_is_taken(club, admin):
    channel = club.guild.create_text_channel("news")
    await club.env.settle()
    guild = club.env.bot.get_guild(club.guild.id)
    guild._remove_channel(guild.get_channel(channel.id))
    told = await admin.slash("solitaire-admin channel", channel=channel)
    assert "could not check that channel" in told.content
    assert (await servers.get(club.app, club.guild.id)).channel_id == channel.id


async def test_a_panel_stops_working_for_someone_who_is_no_longer_an_admin(club, admin):
    panel = await admin.slash(SETTINGS)
    member = await club.env.bot.get_guild(club.guild.id).fetch_member(admin.id)
    await member.remove_roles(discord.Object(club.guild.roles["admins"].id))
    assert "Manage Server" in (await admin.choose("08:00", panel)).content
    assert (await servers.get(club.app, club.guild.id)).when.hour == 1


async def test_games_are_public_only_in_the_chosen_channels_and_their_threads(club, admin, ada):
    public_before = await ada.slash("new", deal=1)
    games = club.guild.create_text_channel("games")
    await club.env.settle()
    kind = discord.ChannelType.public_thread
    await club.env.bot.get_channel(games.id).create_thread(name="mine", type=kind)
    panel = await admin.choose("Only in chosen channels", await tab(admin, "Public games"))
    assert games.mention in await pick(admin, panel, games)

    moved = await ada.press("Draw", public_before)
    assert moved.ephemeral
    assert "Moves 0" in public_before.content
    assert (await ada.slash("resign")).ephemeral
    assert (await ada.press("New deal")).ephemeral
    assert not (await ada.slash("leaderboard")).ephemeral
    for ada.channel in (games, games.threads[0]):
        assert not (await ada.slash("play")).ephemeral

    await admin.choose("Nowhere", panel)
    club.app.limiting_servers = None
    await club.env.restart_bot(Client(club.app, shard_count=1))
    assert (await ada.slash("play")).ephemeral
    await admin.choose("Anywhere", panel)
    assert not (await ada.slash("play")).ephemeral


async def test_a_new_deal_from_a_private_game_stays_private(ada):
    await ada.slash("daily")
    await ada.slash("resign")
    await ada.press("Yes, resign")
    assert (await ada.press("New deal")).ephemeral


async def test_where_games_are_public_costs_a_press_no_query(club, admin, ada):
    await admin.choose("Nowhere", await tab(admin, "Public games"))
    await ada.slash("new", deal=1)
    statements = []

    def record(_connection, _cursor, statement, *_):
        statements.append(statement)

    sa.event.listen(sa.Engine, "before_cursor_execute", record)
    try:
        await ada.press("Draw")
        assert not [each for each in statements if "servers" in each]
        await admin.slash(SETTINGS)
        assert [each for each in statements if "servers" in each]
    finally:
        sa.event.remove(sa.Engine, "before_cursor_execute", record)


async def test_the_post_is_in_the_language_that_the_admins_chose(club, admin):
    await admin.choose(languages()["de"], await tab(admin, "Language"))
    await admin.slash("solitaire-admin channel", channel=club.channel)
    await club.env.bot.do_chores()
    (post,) = club.channel.history()
    assert "Dez" in post.content


class Crown:
    """A server whose champion's role has been set, in the week after ada's and bo's wins."""

    def __init__(self, club, role):
        self.club, self.role = club, role

    async def holders(self):
        await self.club.env.bot.do_chores()
        members = self.club.env.backend.guilds[self.club.guild.id].members
        return [each for each, member in members.items() if self.role.id in member.role_ids]

    def changes(self):
        calls = self.club.env.http_requests
        return [call.method for call in calls if f"/roles/{self.role.id}" in call.path]


@pytest.fixture
async def crown(club, admin, ada, bo, clock):
    await win_daily(club.app, as_visitor(ada))
    await win_daily(club.app, as_visitor(bo), Tier.RETRIED)
    role = club.guild.create_role("Champion")
    assert role.mention in await pick(admin, await tab(admin, "Champion"), role)
    crown = Crown(club, role)
    clock.set("2026-12-14 00:59")
    assert await crown.holders() == []
    clock.set("2026-12-14 01:00")
    return crown


async def test_the_role_moves_once_a_week_through_an_outage_and_a_restart(
    club, crown, ada, bo, clock
):
    club.env.inject_error("PUT", "/guilds/*", status=503)
    assert await crown.holders() == []
    assert await crown.holders() == [ada.id]
    await win_daily(club.app, as_visitor(bo))
    await club.env.restart_bot(Client(club.app, shard_count=1))
    assert await crown.holders() == [ada.id]
    clock.set("2026-12-21 01:00")
    for _ in range(2):
        assert await crown.holders() == [bo.id]
    assert sorted(crown.changes()) == ["DELETE", "PUT", "PUT", "PUT"]  # One met the outage.


@pytest.mark.parametrize("how", ["hides", "deletes"])
async def test_a_champion_who_withdraws_passes_the_role_on(club, crown, ada, bo, how):
    assert await crown.holders() == [ada.id]
    if how == "hides":
        await visitors.change(club.app, ada.id, lambda player: replace(player, hidden=True))
    else:
        assert b'"role_id"' in (await privacy.export(club.app, ada.id))[1]
        await privacy.delete(club.app, ada.id)
    assert await crown.holders() == [bo.id]
    async with club.app.db.read() as connection:
        assert not (await players.export(connection, ada.id))["champions"]


async def test_the_role_follows_a_removal_and_a_restoral(crown, admin, ada, bo):
    assert await crown.holders() == [ada.id]
    for command, holder in (("remove", bo), ("restore", ada)):
        await admin.slash(f"solitaire-admin {command}", player=ada.actor)
        assert await crown.holders() == [holder.id]


async def test_the_role_passes_over_a_leader_who_has_left(club, crown, ada, bo):
    club.guild.remove_member(ada.actor)
    assert await crown.holders() == [bo.id]
    await club.join("newcomer").slash("new", deal=1)
    assert await crown.holders() == [bo.id]
    assert crown.changes() == ["PUT"]


async def test_a_champion_who_leaves_is_replaced_by_the_next_day(club, crown, ada, bo, clock):
    assert await crown.holders() == [ada.id]
    club.guild.remove_member(ada.actor)
    clock.set("2026-12-15 01:00")
    assert await crown.holders() == [bo.id]


async def test_a_server_that_needs_two_factor_sign_in_says_whose(club, crown, admin, ada, clock):
    club.env.inject_error("PUT", "/guilds/*", status=403, code=60003)
    assert await crown.holders() == []
    assert "until the bot's owner turns that on" in (await tab(admin, "Champion")).content
    clock.set("2026-12-15 01:00")
    assert await crown.holders() == [ada.id]
    assert "⚠️" not in (await tab(admin, "Champion")).content


@pytest.mark.parametrize("manage_roles", [False, True], ids=["no Manage Roles", "a lower role"])
async def test_nobody_can_choose_a_role_that_they_could_not_give(club, manage_roles):
    above = club.guild.create_role("opens a hidden channel")
    powers = discord.Permissions(manage_guild=True, manage_roles=manage_roles)
    manager = club.join("manager", roles=[club.guild.create_role("managers", permissions=powers)])
    role = above if manage_roles else club.guild.create_role("below")
    assert "you could give yourself" in await pick(manager, await tab(manager, "Champion"), role)
    assert (await servers.get(club.app, club.guild.id)).role_id is None


async def test_an_admins_own_language_is_offered_where_discord_gives_the_server_none(club, admin):
    assert not labels(await admin.slash("solitaire-admin channel", channel=club.channel))
    await visitors.enrol(club.app, as_visitor(admin))
    await visitors.change(club.app, admin.id, lambda player: replace(player, language="de"))
    offer, guild = "Posten auf: Deutsch", club.env.bot.get_guild(club.guild.id)
    assert offer in labels(await admin.slash(SETTINGS))
    guild.features = ["COMMUNITY"]
    assert offer not in labels(await admin.slash(SETTINGS))
    guild.features = []
    await admin.press(offer, await admin.slash("solitaire-admin channel", channel=club.channel))
    await club.env.bot.do_chores()
    assert "Dez" in club.channel.history()[-1].content


async def test_a_dm_is_opened_when_the_hour_is_chosen(club, ada, bo):
    await ada.choose("14:00", await ada.slash("reminder"))
    assert (await reminders.get(club.app, as_visitor(ada))).channel_id
    for code, told in ((40003, "On, at 14:00"), (50278, "a DM to you failed")):
        club.env.inject_error("POST", "/users/@me/channels", status=400, code=code)
        assert told in (await bo.choose("14:00", await bo.slash("reminder"))).content


async def test_turning_the_role_off_takes_it_back(crown, admin, ada):
    assert await crown.holders() == [ada.id]
    await admin.press("Turn off", await tab(admin, "Champion"))
    assert await crown.holders() == []


async def test_a_role_that_has_gained_permissions_is_not_given_until_it_is_mended(
    club, crown, admin, ada
):
    role = club.env.bot.get_guild(club.guild.id).get_role(crown.role.id)
    await role.edit(permissions=discord.Permissions(kick_members=True))
    await club.env.settle()
    assert await crown.holders() == []
    panel = await tab(admin, "Champion")
    assert "must carry no permissions" in panel.content
    await role.edit(permissions=discord.Permissions.none())
    await club.env.settle()
    assert "⚠️" not in await pick(admin, panel, crown.role)
    assert await crown.holders() == [ada.id]


async def test_a_role_that_cannot_be_given_is_refused_when_it_is_chosen(club, admin):
    guild = club.guild
    opens_a_channel, plain = guild.create_role("backstage"), guild.create_role("plain")
    opened = {opens_a_channel: discord.PermissionOverwrite(view_channel=True)}
    guild.create_text_channel("backstage", overwrites=opened)
    panel = await tab(admin, "Champion")
    assert "no permissions" in await pick(admin, panel, guild.roles["admins"])
    assert "must carry no permissions" in await pick(admin, panel, opens_a_channel)
    assert "lets no bot give" in await pick(admin, panel, guild.default_role)
    cached = club.env.bot.get_guild(guild.id)
    cached.get_role(plain.id).position = 99
    assert "too high" in await pick(admin, panel, plain)
    cached.me.top_role._permissions = 0
    assert "needs the Manage Roles" in await pick(admin, panel, plain)
    assert (await servers.get(club.app, guild.id)).role_id is None


async def test_restoring_a_player_tells_the_truth(club, admin, ada, bo):
    async def told(command, player):
        return (await admin.slash(f"solitaire-admin {command}", player=player.actor)).content

    assert "is on none" in await told("remove", ada)
    for player in (ada, bo):
        await win_daily(club.app, as_visitor(player))
        assert "had not been removed" in await told("restore", player)
        assert "is off" in await told("remove", player)
    await visitors.change(club.app, ada.id, lambda player: replace(player, hidden=True))
    await privacy.delete(club.app, bo.id)
    assert "chosen to stay off" in await told("restore", ada)
    assert "if they play here again" in await told("restore", bo)
    await visitors.enrol(club.app, as_visitor(bo))
    assert not await servers.is_removed(club.app, club.guild.id, bo.id)


async def test_a_reminder_is_set_sent_and_stopped_from_its_own_button(club, ada, clock):
    panel = await ada.slash("reminder")
    assert "Off." in panel.content
    await type_zone(ada, panel, "Berlin")
    assert "On, at 14:00 in Europe/Berlin" in (await ada.choose("14:00", panel)).content
    assert b"Europe/Berlin" in (await privacy.export(club.app, ada.id))[1]
    clock.set("2026-12-07 13:00")
    await club.env.bot.do_chores()
    user = ada.actor.user
    (message,) = user.dm_channel.history()
    await user.click(message, label="Stop reminders")
    clock.set("2026-12-08 13:00")
    await club.env.bot.do_chores()
    (message,) = user.dm_channel.history()
    assert "Reminders are off" in message.content
