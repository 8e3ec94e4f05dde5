import io

from PIL import Image

from engine.moves import format_line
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
