import io

from PIL import Image

from bot.chat.client import Client
from engine.moves import format_line
from tests.bot.chat.club import components, labels
from tests.bot.world import WIN


async def win(player, **options):
    await player.slash("new", deal=1, **options)
    return await player.slash("move", moves=format_line(WIN))


async def frames(message):
    return Image.open(io.BytesIO(await message.attachments[0].read())).n_frames


async def test_there_is_nothing_to_look_back_on_before_a_game_ends(ada):
    for command in ("review", "replay", "challenge"):
        assert "no finished game" in (await ada.slash(command)).content


async def test_a_replay_is_private_as_its_game_may_become_a_challenge(ada):
    await win(ada)
    replay = await ada.press("Replay")
    assert replay.ephemeral
    assert await frames(replay) > len(WIN)


async def test_a_challenge_is_one_private_attempt_each_and_its_table_fills(club, ada, bo, clock):
    await win(ada, scoring="vegas")
    card = await ada.slash("challenge", player=bo.actor)
    assert [user.id for user in card.message.mentions] == [bo.id]
    assert not card.attachments
    assert "your own challenge" in (await ada.press("Play this deal", card)).content

    await club.env.restart_bot(Client(club.app, shard_count=1))
    board = await bo.press("Play this deal", card)
    assert board.ephemeral
    assert "Vegas, draw 1" in board.content
    await bo.slash("move", moves=format_line(WIN[:30]))
    await bo.slash("new", deal=2)
    assert "Moves 30" in (await bo.press("Play this deal", card)).content
    won = await bo.slash("move", moves=format_line(WIN[30:]))
    assert "Deal 1" not in won.content + str(components(card))
    assert "Challenge" not in labels(won)
    assert f"**2** · bo\n-# $208 · {len(WIN)} moves" in card.content
    assert "had your one attempt" in (await bo.press("Play this deal", card)).content
    assert "No finished games" in (await bo.slash("stats")).content

    clock.now += 7 * 24 * 3600
    assert "has closed" in (await club.join("cy").press("Play this deal", card)).content


async def test_a_challenge_puts_its_deal_out_of_reach_and_takes_no_result_after_it_closes(
    ada, bo, clock
):
    await ada.slash("new")
    result, number = await ada.slash("resign"), (await ada.record()).number
    card = await ada.press("Challenge")
    assert str(number) not in result.content
    assert not result.attachments
    assert "open challenge" in (await bo.slash("new", deal=number)).content
    await bo.press("Play this deal", card)
    assert "one attempt" in (await bo.slash("resign")).content
    clock.now += 8 * 24 * 3600
    await bo.press("Yes, resign")
    assert "bo" not in card.content
    assert labels(card) == ["Refresh"]


async def test_pressing_new_deal_twice_on_a_result_deals_once(ada):
    result = await win(ada, scoring="vegas")
    await ada.press("New deal ($52)", result)
    dealt = await ada.record()
    await ada.press("New deal ($52)", result)
    assert await ada.record() == dealt


async def test_a_second_practice_game_leaves_the_first_waiting(ada):
    await ada.slash("new", deal=1)
    await ada.slash("resign")
    review = await ada.press("Step through", await ada.slash("review"))
    first = await ada.press("Try from here", review)
    await ada.press("Try from here", review)
    assert "Drew" in (await ada.press("Draw", first)).content
