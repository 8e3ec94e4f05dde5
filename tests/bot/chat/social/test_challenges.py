import json
from dataclasses import replace

import discord
import pytest

from bot.chat.account import privacy as privacy_screen
from bot.chat.account import stats
from bot.chat.game import postgame
from bot.chat.scheduled import publisher
from bot.chat.social import challenges
from bot.domain import actions
from bot.domain.records import Tier, Visitor
from bot.services.account import privacy, visitors
from bot.services.social import servers
from bot.storage import games
from engine.moves import DRAW, format_line
from tests.bot.chat.club import components
from tests.bot.chat.guest import Guest
from tests.bot.dailies import lay_out, lower_tier, win_daily
from tests.bot.world import WIN, make

WEEK = 7 * 24 * 3600


@pytest.fixture
async def host(app):
    """A player who has won deal 1, 25 moves slower than need be, and posted its card."""
    host = Guest(app, 1)
    await host.new(1)
    await make(app, host.visitor, (DRAW,) * 25 + WIN)
    host.card = await host.command(challenges.make, None, None)
    return host


async def take_up(host, number, line=(), tier=Tier.CLEAN, guild=100, card=None):
    guest = Guest(host.app, number, guild)
    await guest.press("Play this deal", card or host.card)
    await lower_tier(host.app, guest.visitor, tier)
    if line:
        await make(host.app, guest.visitor, line)
    return guest


async def names_on(host, card=None):
    text = (await host.press("Refresh", card or host.card)).text
    return [line for line in text.splitlines()[1:] if "player" in line and "💥" not in line]


async def test_a_challenge_ranks_by_tier_then_moves_and_gives_medals_for_wins_only(host):
    await take_up(host, 2, WIN[:40])
    assert await names_on(host) == ["🥇 player1", "**2** · player2"]
    for number, tier in ((3, Tier.HELPED), (4, Tier.RETRIED), (5, Tier.CLEAN)):
        await take_up(host, number, WIN, tier)
    assert [name[-1] for name in await names_on(host)] == list("51432")


async def test_a_player_is_told_the_game_to_beat_and_then_their_place(host):
    guest = await take_up(host, 2)
    assert f"To beat: player1, with Clean · {len(WIN) + 25} moves" in guest.text
    await make(host.app, guest.visitor, WIN)
    await guest.press("Play this deal", host.card)
    assert "Place 1 of 2\nYours is the game to beat. Next is player1" in guest.text
    loser = await take_up(host, 3)
    await loser.do(actions.Resign(confirmed=True))
    assert f"Place 3 of 3\nTo beat: player2, with Clean · {len(WIN)} moves" in loser.text
    assert "**Challenges**\nPlayed 1 · Won 1" in (await guest.command(stats.show)).text
    assert "No game" not in guest.text


async def test_an_attempt_is_private_waits_for_its_player_and_is_their_only_one(app, host, clock):
    assert "your own challenge" in (await host.press("Play this deal", host.card)).text
    guest = await take_up(host, 2, WIN[:30])
    assert guest.screen.private
    await guest.new(2)
    assert "Moves 30" in (await guest.press("Play this deal", host.card)).text
    await make(app, guest.visitor, WIN[30:])
    assert "had your one attempt" in (await guest.press("Play this deal", host.card)).text
    assert "Challenge" not in guest.buttons
    assert "Deal 1" not in host.card.text
    clock.now += WEEK
    assert "has closed" in (await Guest(app, 3).press("Play this deal", host.card)).text
    await host.press("Refresh", host.card)
    assert list(host.buttons) == ["Rematch", "Refresh"]


async def test_hidden_and_removed_players_are_left_off_the_card(app, host):
    for number in (2, 3, 4):
        await take_up(host, number, WIN)
    await servers.remove(app, 100, 3)
    for hidden in (1, 2):
        await visitors.change(app, hidden, lambda player: replace(player, hidden=True))
    assert await names_on(host) == ["🥇 player4"]
    assert "**Somebody** challenges" in host.text
    assert "player2" not in (await take_up(host, 5)).text


async def test_a_member_has_one_name_throughout_a_server(app, host):
    host.visitor = Visitor(1, "account", 100, "nick")
    shown = [await host.press("Refresh", host.card), await Guest(app, 2).command(stats.show, 1)]
    assert all("nick" in each.text and "account" not in each.text for each in shown)


async def test_the_same_game_in_a_second_server_is_the_same_one_attempt(app, host, clock):
    first = await (await take_up(host, 2, WIN[:9])).record()
    clock.now += 3600
    away = Guest(app, 1, guild=200)
    card = await away.command(challenges.make, None, None)
    assert await names_on(away, card) == ["🥇 player1"]
    again = await take_up(host, 2, guild=200, card=card)
    assert (await again.record()).id == first.id
    other = await take_up(host, 3, guild=200, card=card)
    assert (await other.record()).secret_until == first.secret_until


async def test_a_challenge_left_for_eight_days_says_that_it_closed_and_keeps_the_row(host, clock):
    guest = await take_up(host, 2, WIN[:9])
    board = await guest.do(actions.Show())
    clock.now += WEEK + 24 * 3600
    for _ in range(2):
        assert await names_on(host) == ["🥇 player1", "**2** · player2"]
        assert "so far" not in host.text
        assert "The challenge closed before you finished" in (await guest.press("Draw", board)).text
    assert (await guest.record()).game.moves == 9


async def test_after_the_daily_the_casual_game_is_offered(app):
    await lay_out(app, days=1)
    ada = Guest(app)
    await win_daily(app, ada.visitor)
    assert "Finish a /solitaire new game" in (await ada.command(challenges.make, None, 9)).text
    bo = Guest(app, 2)
    await bo.new(2)
    await bo.do(actions.Resign())
    await win_daily(app, bo.visitor)
    await bo.command(challenges.make, None, 9)
    card = await bo.press("Challenge with that game")
    assert (card.private, card.ping) == (False, 9)


async def test_a_game_whose_replay_was_shown_cannot_be_a_challenge(app):
    ada = Guest(app)
    await ada.new(2)
    await ada.do(actions.Resign())
    shown = replace(await ada.record(), shown=True)
    async with app.db.write() as connection:
        await games.save(connection, shown)
    assert "You showed that game's replay" in (await ada.command(challenges.make, None, None)).text
    assert not ada.buttons


async def test_an_attempt_outlives_a_challenger_who_deletes_their_data(app, host):
    guest = await take_up(host, 2)
    await privacy.delete(app, 1)
    assert "Game over" in (await guest.do(actions.Resign(confirmed=True))).text
    assert "That challenge has been deleted" in guest.text


@pytest.mark.parametrize("how", ["deleted", "closed"])
async def test_who_was_invited_is_their_own_data_and_is_forgotten(app, host, clock, how):
    card = await host.command(challenges.make, None, 987654321)
    invited = Guest(app, 987654321)
    assert "nothing stored" not in (await invited.command(privacy_screen.show)).text
    assert json.loads((await invited.press("Export as JSON")).upload.data)["invitations"]
    assert b"987654321" not in (await privacy.export(app, 1))[1]
    if how == "deleted":
        await privacy.delete(app, 987654321)
    else:
        clock.now += WEEK
        await privacy.forget_expired(app)
    assert "nothing stored" in (await invited.command(privacy_screen.show)).text
    assert "987654321" not in (await host.press("Refresh", card)).text


async def resign_attempt(player, card):
    await player.press("Play this deal", card)
    await player.slash("resign")
    return await player.press("Yes, resign")


async def test_every_card_of_a_game_is_kept_right_and_nothing_public_gives_its_deal(club, ada, bo):
    await ada.slash("new")
    await ada.slash("draw")
    result, number = await ada.slash("resign"), (await ada.record()).number
    cards = [await ada.slash("challenge", player=bo.actor), await ada.press("Challenge", result)]
    assert [user.id for user in cards[0].message.mentions] == [bo.id]
    await resign_attempt(bo, cards[1])
    for _ in cards:  # A channel has one edit a round.
        await publisher.publish(club.env.bot, club.app)
    assert all("· bo\n" in card.content for card in cards)
    assert bo.actor.mention in cards[0].content
    assert not result.attachments
    for name in ("review", "replay", "stats", "leaderboard"):
        await bo.slash(name)
    public = club.channel.history(viewer=club.join("cy").actor)
    assert not any(str(number) in m.content + str(m.components) for m in public)
    assert "open challenge" in (await bo.slash("new", deal=number)).content


async def test_a_card_where_the_bot_has_no_access_is_not_edited_and_says_to_refresh(club, ada, bo):
    closed = {club.guild.me: discord.PermissionOverwrite(view_channel=False)}
    ada.channel = bo.channel = club.guild.create_text_channel("closed", overwrites=closed)
    await ada.slash("new", deal=2)
    await ada.slash("resign")
    card = await ada.slash("challenge")
    assert "Press Refresh" in card.content
    await resign_attempt(bo, card)
    assert not [c for c in club.env.http_requests if c.path.startswith("/channels/")]
    assert "· bo\n" in (await ada.press("Refresh", card)).content
    assert len(components(card)) == 2


async def test_a_closed_challenges_deal_cannot_be_posted_anew(app, host, clock):
    entrant = await take_up(host, 2, WIN)
    clock.now += WEEK
    await entrant.press("Play this deal", host.card)
    assert "Challenge" not in entrant.buttons
    assert "beat" not in entrant.text
    for player in (entrant, host):
        assert "only once" in (await player.command(challenges.make, None, None)).text


async def test_whoever_has_had_the_deal_gets_no_clean_attempt_at_it(app, host):
    bo = Guest(app, 2)
    await bo.new(1)
    await bo.press("Play this deal", host.card)
    assert "had this deal before" in bo.text
    assert (await bo.record()).tier is Tier.HELPED


@pytest.mark.parametrize("study", ["nothing", "solver", "practice", "again"])
async def test_a_card_says_if_its_challenger_has_been_shown_more_of_the_deal(app, study):
    ada = Guest(app)
    await ada.new()
    await ada.do(actions.Resign())
    first = await ada.record()
    if study == "solver":
        await ada.command(postgame.replay, solved=True)
    elif study == "practice":
        await ada.follow(f"ended:{first.id}:try:0")
    elif study == "again":
        await ada.new(first.number)
    card = await ada.command(challenges.make, first.id, None)
    assert ("no secret" in card.text) == (study != "nothing")


async def test_a_pasted_solution_is_no_clean_game_to_beat(app):
    ada = Guest(app)
    await ada.new(1)
    await ada.do(actions.Typed(format_line(WIN)))
    assert "now counts as helped" in ada.text
    assert "-# Helped · " in (await ada.command(challenges.make, None, None)).text


@pytest.mark.parametrize("label", ["Refresh", "Play this deal"])
async def test_a_press_retires_the_card_of_a_challenger_who_deleted_their_data(app, host, label):
    await privacy.delete(app, 1)
    card = await Guest(app, 2).press(label, host.card)
    assert (card.text, card.rows) == ("That challenge has been deleted.", ())
    assert not (card.fresh or card.private)


@pytest.mark.parametrize(("answer", "named"), [("Go on, hidden", False), ("Stop hiding", True)])
async def test_a_hidden_player_is_told_first_what_hiding_does(app, host, answer, named):
    async def go_on(player):
        assert "You are hidden" in player.text and player.screen.private
        return await player.press(next(x for x in player.buttons if x.startswith(answer)))

    bo = Guest(app, 2)
    await bo.prefer(hidden=True)
    await bo.press("Play this deal", host.card)
    assert await bo.record() is None
    await go_on(bo)
    await bo.do(actions.Resign(confirmed=True))
    assert ("Place 2 of 2" if named else "You have no place, as you are hidden") in bo.text

    await host.prefer(hidden=True)
    await host.command(challenges.make, None, None)
    assert ("player1" in (await go_on(host)).text) == named


async def test_challenging_oneself_posts_the_usual_card(host):
    card = await host.command(challenges.make, None, 1)
    assert card.ping is None
    assert "challenges you to" in card.text


async def test_outside_servers_a_card_lists_only_those_who_played_outside(app, host):
    await take_up(host, 2, WIN)
    in_dm = Guest(app, 1, guild=None)
    card = await in_dm.command(challenges.make, None, None)
    for number in (3, 4):
        await take_up(host, number, WIN, guild=None, card=card)
    await Guest(app, 4).prefer(hidden=True)
    assert await names_on(in_dm, card) == ["🥇 player3", "🥈 player1"]


async def test_past_the_top_ten_a_player_still_has_their_place(host):
    for number in range(2, 13):
        await take_up(host, number, WIN[:1])
    last = await take_up(host, 13)
    await last.do(actions.Resign(confirmed=True))
    assert "Place 13 of 13" in last.text
    assert len(await names_on(host)) == 10
    assert "and 3 more" in host.text


async def test_an_attempt_left_showing_auto_complete_is_a_win_at_the_close(host, clock):
    await take_up(host, 2, WIN[:-3])
    assert await names_on(host) == ["🥇 player1", "**2** · player2"]
    clock.now += WEEK
    assert await names_on(host) == ["🥇 player2", "🥈 player1"]


async def test_a_double_tap_on_challenge_posts_one_card(app, clock):
    ada = Guest(app)
    await ada.new(2)
    result = await ada.do(actions.Resign())
    assert "challenges you" in (await ada.press("Challenge", result)).text
    assert "just been posted" in (await ada.press("Challenge", result)).text
    clock.now += 5
    assert "challenges you" in (await ada.press("Challenge", result)).text


async def test_a_hidden_player_who_is_invited_is_not_named(app, host):
    await visitors.enrol(app, Guest(app, 2).visitor)
    card = await host.command(challenges.make, None, 2)
    assert "<@2>" in card.text
    await visitors.change(app, 2, lambda player: replace(player, hidden=True))
    assert "<@2>" not in (await host.press("Refresh", card)).text


async def test_a_removed_player_is_told_at_once_that_they_have_no_place(app, host):
    await visitors.enrol(app, Guest(app, 2).visitor)
    await servers.remove(app, 100, 2)
    assert "You have no place" in (await take_up(host, 2)).text
