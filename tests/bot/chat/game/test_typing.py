"""`/solitaire move`, as a player meets it."""

import pytest

from bot.domain.records import Tier
from bot.services.social import daily_deals
from engine.moves import format_line
from tests.bot.world import WIN, set_position
from tests.known import position

CARDS = "1: 7H | 2: KD | 3: 8S | 4: 5C | 5: JC TH | 6: QD"


async def start_daily(club, player, stock="AS 9C 3D"):
    await player.slash("daily")
    await set_position(club.app, await player.record(), position(f"{CARDS} | stock: {stock}"))


async def test_d4_draws_and_the_reply_says_how_to_name_the_card(ada):
    await ada.slash("new", deal=4)
    message = await ada.slash("move", moves="D4")
    assert "Drew 4 times" in message.content
    assert "To move 4♦, write “4d”." in message.content


async def test_playing_an_unseen_card_makes_a_daily_helped_and_says_so_once(club, ada):
    await start_daily(club, ada, stock="AS 2S")
    assert "helped" not in (await ada.slash("move", moves="7h 8s, kd e")).content
    assert "now counts as helped" in (await ada.slash("move", moves="d, w home")).content
    assert (await ada.record()).tier is Tier.HELPED
    assert "now counts as helped" not in (await ada.slash("move", moves="d, w home")).content


async def test_a_pasted_winning_line_wins_the_daily_as_helped(club, ada):
    await ada.slash("daily")
    line = (await daily_deals.deal_for(club.app, (await ada.record()).day)).line
    message = await ada.slash("move", moves=format_line(line))
    record = await ada.record()
    assert (record.won, record.tier) == (True, Tier.HELPED)
    assert "now counts as helped" in message.content


async def test_a_casual_game_is_marked_too_as_it_may_become_a_challenge(ada):
    await ada.slash("new", deal=1)
    await ada.slash("move", moves=format_line(WIN))
    record = await ada.record()
    assert (record.won, record.tier) == (True, Tier.HELPED)


async def test_a_wrong_guess_costs_the_draw_that_it_asked_about(club, ada):
    await start_daily(club, ada, stock="9C")
    message = await ada.slash("move", moves="d, as home")
    assert "Drew 9♣" in message.content
    assert "stopped before step 2" in message.content
    record = await ada.record()
    assert (record.game.moves, record.tier) == (1, Tier.CLEAN)


@pytest.mark.parametrize("stock", ["AS", "9C"])
async def test_a_list_that_cannot_work_is_refused_alike_whatever_is_unseen(club, ada, stock):
    await start_daily(club, ada, stock)
    message = await ada.slash("move", moves="d, w home, 1 w")
    assert message.content == "Step 3: Cards reach the waste only by being drawn."
    assert not (await ada.record()).touched


async def test_the_move_that_a_text_means_is_suggested(ada):
    await ada.slash("new", deal=1)
    for text in ("♦9 ♣10", "nine of diamonds to 2nd column", "6 2"):
        assert list((await ada.suggestions("move", "moves", text)).values())[:2] == [text, "9D-2"]
    assert await ada.suggestions("move", "moves", "d, w 3") == {"d, w 3": "d, w 3"}
