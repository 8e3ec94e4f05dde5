import json
from datetime import date

import pytest

from bot.chat import wording
from bot.chat.client import Client
from bot.services.account import visitors
from bot.services.social import daily, daily_deals
from engine.moves import format_line
from tests.bot.chat.club import components, green, labels
from tests.bot.world import make, visitor

TODAY = date(2026, 12, 7)


async def win_daily(player, day=TODAY):
    await player.slash("daily")
    line = (await daily_deals.stored(player.club.app, day)).line
    await make(player.club.app, visitor(player.id), line[:-1])
    return await player.slash("move", moves=format_line(line[-1:]))


async def test_the_daily_is_private_and_its_number_shows_only_after_it_closes(club, ada, clock):
    day = date(2026, 12, 21)  # Not laid out, so its number is a long one.
    clock.set(f"{day} 12:00")
    board = await ada.slash("daily")
    made = await daily_deals.stored(club.app, day)
    assert f"Par {made.par} · Level 1 · Standard, draw 1\n" in board.content
    shown = [board, await ada.slash("draw"), await ada.slash("undo")]
    shown += [await ada.press("Go back anyway"), await ada.slash("play")]
    shown += [await win_daily(ada, day), await ada.slash("review"), await ada.slash("replay")]
    shown.append(await ada.slash("challenge"))
    assert "cannot be a challenge" in shown[-1].content
    assert all(message.ephemeral for message in shown)
    assert not any(str(made.number) in m.content + str(components(m)) for m in shown)
    assert "You won" in (await ada.slash("daily")).content
    clock.set("2026-12-22 01:00")
    assert f"Deal {made.number}" in (await ada.press("Draw", board)).content


async def test_an_old_public_board_never_turns_into_the_daily(club, ada):
    public = await ada.slash("new", deal=1)
    await ada.slash("resign")
    await ada.slash("daily")
    shown = await ada.press("Draw", public)
    assert shown.ephemeral
    assert "Daily" in shown.content
    assert "Daily" not in public.content


async def test_the_first_help_in_a_daily_says_its_cost_and_asks(ada):
    await ada.slash("daily")
    question = await ada.press("Hint")
    assert "rank below every win without help" in question.content
    assert green(question) == ["Get help"]
    assert not (await ada.record()).helped
    assert "Hint:" in (await ada.press("Get help")).content
    assert "Hint:" in (await ada.slash("hint")).content
    assert (await ada.record()).helped


async def test_just_past_midnight_a_player_chooses_between_the_two_open_days(ada, clock):
    await ada.slash("daily")
    clock.set("2026-12-08 00:10")
    choice = await ada.slash("daily")
    assert "Mon 7 Dec" in (await ada.press("Finish yesterday's", choice)).content
    assert "Tue 8 Dec" in (await ada.press("Start today's", choice)).content


async def test_a_waiting_game_is_under_more(ada):
    await ada.slash("new", deal=1)
    await ada.slash("daily")
    await ada.press("More")
    assert "Deal 1" in (await ada.press("Other game")).content


@pytest.mark.parametrize(
    ("name", "shown"),
    [
        ("_a*", "\\_a\\*"),
        ("@everyone", "@\u200beveryone"),
        ("مرحبا\u202e", "\u2068مرحبا\u2069"),
        ("[x](http://a.b)", "\\[x\\](http:\u200b//a.b)"),
    ],
)
def test_a_name_is_shown_as_typed(name, shown):
    assert wording.name(name) == shown


async def test_a_name_stays_on_the_leaderboard_as_text_after_its_owner_leaves(club, bo):
    player = club.join("odd", nick="@everyone_")
    await win_daily(player)
    club.guild.remove_member(player.actor)
    board = await bo.slash("leaderboard")
    assert "🥇 @\u200beveryone\\_\n" in board.content
    assert str(player.id) not in board.content
    assert not board.message.mention_everyone


async def test_an_empty_board_says_what_to_do_and_every_tab_opens(ada):
    board = await ada.slash("leaderboard")
    for tab in ("Week", "Today", "◀ Day before", "Level", "Draw 3"):
        assert "/solitaire " in (await ada.press(tab, board)).content
    dailies = "Daily: month", "Daily: all time", "Daily: streaks"
    for choice in (*dailies, "Records: best time", "Records: Vegas bankroll"):
        assert "/solitaire " in (await ada.choose(choice, board)).content
    assert "Draw 3, 3 passes" in (await ada.choose("Draw 3, 3 passes", board)).content


async def test_a_full_board_of_long_names_pages_and_shows_the_callers_place(club, ada, bo):
    for number in range(1, 15):
        who = visitor(number, club.guild.id, name="*_" * 16)
        await daily.enter(club.app, await visitors.enrol(club.app, who), TODAY)
    await ada.slash("daily")
    board = await ada.slash("leaderboard")
    assert "⋯\n**15** · **ada**\n" in board.content
    assert "Page 2 of 2" in (await ada.press("Lower ▼", board)).content
    own_copy = await bo.press("▲ Higher", board)
    assert own_copy.ephemeral
    assert "bo is not on this leaderboard" in own_copy.content
    assert "Page 2 of 2" in board.content


async def test_a_past_day_has_its_board_and_can_be_practised(ada, bo, clock):
    await win_daily(ada)
    clock.set("2026-12-08 09:00")
    assert "🥇 ada" in (await bo.slash("leaderboard", date="yesterday")).content
    assert "ambiguous" in (await bo.slash("leaderboard", date="03/04")).content
    assert (await bo.suggestions("leaderboard", "date", "yes")) == {
        "Yesterday, Mon 7 Dec 2026": "2026-12-07"
    }
    assert "Practice" in (await bo.slash("daily", date="7 Dec")).content
    assert "no daily on Tue 1 Dec 2026" in (await bo.slash("daily", date="1 Dec")).content


async def test_in_a_dm_the_leaderboard_is_the_callers_history(club):
    player = club.in_dm("cy")
    assert "None yet" in (await player.slash("leaderboard")).content
    await win_daily(player)
    assert "✅ Mon 7 Dec 2026" in (await player.slash("leaderboard")).content


async def test_stats_show_figures_a_picture_and_the_achievements_that_a_win_announced(ada, bo):
    assert "no stats to show" in (await bo.slash("stats", player=ada.actor)).content
    assert "First win" in (await win_daily(ada)).content
    page = await bo.slash("stats", player=ada.actor)
    for fact in ("Stats for ada", "Played 1 · Won 1 (100%)", "Won 1 (best 1)", "First win"):
        assert fact in page.content
    assert page.attachments[0].filename == "stats.png"
    assert "🏅 **First win**" in (await bo.press("All achievements", page)).content


async def test_privacy_exports_hides_and_deletes_after_asking(ada, bo):
    assert "nothing stored" in (await ada.slash("privacy")).content
    await win_daily(ada)
    panel = await ada.slash("privacy")
    export = await ada.press("Export as JSON", panel)
    assert export.ephemeral
    assert json.loads(await export.attachments[0].read())["players"][0]["id"] == ada.id
    await ada.press("Hide me from others", panel)
    assert "ada" not in (await bo.slash("leaderboard")).content
    await ada.press("Delete everything", panel)
    assert await ada.record()
    await ada.press("Yes, delete everything", panel)
    assert "nothing stored" in (await ada.slash("privacy")).content


async def test_one_post_a_day_with_yesterdays_podium_across_a_restart(club, ada, admin, clock):
    def posts():
        return [m for m in club.channel.history() if "The next deal" in m.content]

    await win_daily(ada)
    clock.set("2026-12-08 01:00")
    await admin.slash("solitaire-admin channel", channel=club.channel)
    await club.env.bot.do_chores()
    await club.env.restart_bot(Client(club.app, shard_count=1))
    await club.env.bot.do_chores()
    (post,) = posts()
    assert "**Yesterday** · 1 played · 1 won\n🥇 ada" in post.content
    assert (await ada.actor.click(post, label="Play today's deal")).ephemeral
    await admin.slash("solitaire-admin off")
    clock.set("2026-12-09 01:00")
    await club.env.bot.do_chores()
    assert len(posts()) == 1


async def test_an_admin_who_mends_a_failed_post_gets_that_days(club, admin):
    club.env.inject_error("POST", "/channels/*/messages", status=403, code=50013)
    told = []
    for _ in range(2):
        await admin.slash("solitaire-admin channel", channel=club.channel)
        await club.env.bot.do_chores()
        told.append((await admin.slash("solitaire-admin status")).content)
    assert ["lacks permission" in each for each in told] == [True, False]
    assert len(club.channel.history()) == 1


async def test_a_daily_that_closes_on_its_player_says_so_and_points_to_the_open_one(ada, clock):
    await ada.slash("daily")
    clock.set("2026-12-08 02:00")
    over = (await ada.press("Draw")).content
    assert "12:59:59" in over
    assert "closed before you finished" in over
    assert "A new /solitaire daily is open" in over


async def test_the_text_board_leaves_a_name_that_looks_like_a_card_alone(club, ada):
    await win_daily(club.join("queen", nick="Q♦ → me"))
    await ada.switch("Text board: off")
    assert "Q♦ → me" in (await ada.slash("leaderboard")).content.replace("\u2060", "")


async def test_only_an_admin_can_remove_a_player_from_the_boards(club, ada, bo, admin):
    await win_daily(ada)
    for command in await club.env.bot.tree.fetch_commands():
        club.guild.set_command_permissions(command.id, {bo.actor: True})
    assert "Manage Server" in (await bo.slash("solitaire-admin remove", player=ada.actor)).content
    await admin.slash("solitaire-admin remove", player=ada.actor)
    assert "ada" not in (await bo.slash("leaderboard")).content
    assert (await ada.slash("leaderboard")).ephemeral
    await admin.slash("solitaire-admin restore", player=ada.actor)
    assert "ada" in (await bo.slash("leaderboard")).content
    assert "Leaderboard" in labels(ada.board)
