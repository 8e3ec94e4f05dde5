"""Messages that change by themselves, on a clock that the test moves."""

from datetime import UTC, datetime

import pytest

from bot.domain.server import PublicGames
from bot.services.social import servers
from bot.storage import schema
from tests.bot.dailies import lay_out, win_daily
from tests.bot.world import visitor
from tests.process.people import GUILD, OTHER_GUILD, WIN, Person, card_and_aside, until

pytestmark = pytest.mark.usefixtures("no_errors_logged")


@pytest.fixture
def ann(discord):
    return Person(discord, 1)


@pytest.fixture
def bob(discord):
    return Person(discord, 2, locale="de")


async def later(client, seconds):
    await until(lambda: not client.dispatcher._in_flight)
    client.app.clock.now += seconds
    await client.publishing.run()
    await client.racing.run()


async def rows(client, table):
    async with client.app.db.read() as connection:
        return (await connection.execute(table.select())).all()


async def gather(client, ann, bob):
    """The card, and the private message of each."""
    card, anns = await card_and_aside(await ann.slash("solitaire race"))
    await later(client, 0)
    _, bobs = await card_and_aside(await bob.press(card, "Join"))
    await later(client, 3)
    return card, anns, bobs


async def test_each_racers_message_becomes_their_board_in_their_language(discord, client, ann, bob):
    card, anns, bobs = await gather(client, ann, bob)
    assert "Starts <t:" in anns.content
    await later(client, 41)
    assert not anns.files
    await later(client, 1)
    assert ("The race is on" in anns.content, "Züge 0" in bobs.content) == (True, True)
    assert (anns.private, bool(anns.files), bobs.alt != anns.alt) == (True, True, True)
    assert "0 of 52 home · 21 face down" in card.content

    edits = []
    discord.on_edit = edits.append
    for _ in range(5):
        await later(client, 3)
    assert not edits, "nothing has changed"
    await later(client, 600)
    assert edits == [card]
    assert card.button("Rematch")
    assert not await rows(client, schema.live_cards)


async def test_a_race_outlives_its_deleted_card(discord, client, ann, bob):
    card, anns, _ = await gather(client, ann, bob)
    del discord.messages[card.id]
    await later(client, 45)
    await ann.press(anns, "Draw")
    await later(client, 600)
    assert "The race is over" in (await ann.press(anns, "Draw")).message.content
    assert not await rows(client, schema.live_cards)
    assert "Unknown Message" in discord.refusals.pop()


async def test_after_a_long_outage_the_podium_comes_by_the_channel(discord, client, ann, bob):
    card, *_ = await gather(client, ann, bob)
    for exchange in discord.exchanges.values():
        exchange.expired = True
    await later(client, 3600)
    for _ in range(3):
        await later(client, 1)
    assert card.button("Rematch")
    assert not await rows(client, schema.live_cards)
    discord.refusals.clear()


async def test_where_uploads_are_barred_a_racer_gets_a_board_in_words(discord, client, ann, bob):
    _, anns, _ = await gather(client, ann, bob)
    discord.without_uploads.add(GUILD)
    await later(client, 45)
    assert (bool(anns.button("Draw")), anns.files) == (True, [])


async def test_a_user_install_whose_replies_are_private_is_told_why(discord, client):
    guest = Person(discord, 3, GUILD + (7 << 22), user_install=True, permissions=0)
    for command in ("solitaire race", "solitaire together"):
        assert "Use External Apps" in (await guest.slash(command)).message.content


async def test_a_channels_old_board_is_retired_and_its_game_goes_with_it(discord, client, ann):
    await until(lambda: client.get_channel(ann.channel_id))
    old = (await ann.slash("solitaire together")).message
    await later(client, 0)
    new = (await ann.slash("solitaire together")).message
    await later(client, 0)
    assert ("moved further down" in old.content, old.controls, old.files) == (True, [], [])
    assert new.button("Draw")

    deleted = {"id": str(ann.channel_id), "guild_id": str(GUILD), "type": 0}
    await discord.gateway.dispatch("CHANNEL_DELETE", deleted, GUILD)
    while await rows(client, schema.channels):
        await later(client, 0)
    assert not await rows(client, schema.games)


async def test_the_days_post_says_how_many_have_played_and_who_leads(discord, client, ann):
    await lay_out(client.app)
    await ann.slash("solitaire-admin channel", channel=ann.channel)
    await client.do_chores()
    (post,) = discord.posts
    await ann.slash("solitaire daily")
    await later(client, 3)
    assert "**So far** · 1 played · 0 won" in post.content
    for number, detours in ((5, 1), (6, 0)):
        await win_daily(client.app, visitor(number, GUILD), detours=detours)
        await later(client, 3)
        assert f"🥇 player{number}" in post.content
    await servers.remove(client.app, GUILD, 6)
    await later(client, 3)
    assert "2 played · 1 won\n🥇 player5" in post.content
    await later(client, 86_400)
    assert "**In the end**" in post.content
    assert discord.posts == [post]


async def test_a_challenges_card_says_when_its_maker_is_beaten(discord, client, ann):
    await until(lambda: client.get_channel(ann.channel_id))
    await ann.deal(draw=1)
    await ann.slash("solitaire resign")
    card, rival = (await ann.slash("solitaire challenge")).message, Person(discord, 2)
    await rival.press(card, "Play this deal")
    await rival.slash("solitaire move", moves=" ".join(WIN.split()[:60]))
    await later(client, 3)
    assert "beaten" not in card.content, "the attempt is not over"
    await rival.slash("solitaire resign")
    await rival.press((await rival.slash("solitaire resign")).message, "Yes")
    await later(client, 3)
    assert "player2 has beaten player1!" in card.content
    board = (await ann.press(card, "Rematch")).message
    assert (board.private, "press Challenge" in board.content) == (True, True)


async def test_a_new_server_gets_one_hello_where_it_allows_games(discord, client):
    just_now = datetime.fromtimestamp(client.app.clock(), UTC).isoformat()
    new, quiet = OTHER_GUILD + (1 << 22), OTHER_GUILD + (2 << 22)
    await servers.change(
        client.app, 1, quiet, lambda old: type(old)(quiet, public_games=PublicGames.NOWHERE)
    )
    for guild in (quiet, new, new):
        await discord.gateway.join(guild, just_now)
    await until(lambda: discord.posts)
    admin = Person(discord, 1, new)
    member = Person(discord, 2, new, permissions=0)
    (hello,) = discord.posts
    assert "Manage Server" in (await member.press(hello, "Post the daily")).message.content
    assert (await admin.press(hello, "Post the daily")).message.private
    assert (await servers.get(client.app, new)).channel_id == hello.channel_id == new + 1
    assert "Together" in (await member.press(hello, "Play together")).message.content
    assert discord.posts == [hello]
