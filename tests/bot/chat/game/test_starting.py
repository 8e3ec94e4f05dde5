import asyncio

import pytest

from bot.chat.game import starting
from bot.chat.game.routes import TryFrom
from bot.chat.social import daily
from bot.domain import actions
from bot.domain.records import Kind, Options
from bot.services.account import stats, visitors
from engine import Rules
from tests.bot.chat.guest import Guest, buttons_of
from tests.bot.world import WIN, make

VEGAS = Rules(scoring="vegas")


@pytest.fixture
def ada(app):
    return Guest(app)


async def bankroll(guest):
    figures = await stats.read(guest.app, guest.visitor.id, guest.visitor.id)
    return sum(totals.bankroll for totals in figures.totals)


async def games_in_play(guest):
    return await visitors.open_games(guest.app, guest.visitor.id)


@pytest.mark.parametrize("winnable", [False, True])
@pytest.mark.parametrize("how", ["New deal", "play", "new"])
async def test_asking_for_a_vegas_game_twice_at_once_is_one_game_and_one_stake(ada, how, winnable):
    await ada.new(rules=VEGAS, winnable=winnable)
    result = await ada.do(actions.Resign())
    ask = {
        "New deal": lambda: ada.press("New deal ($52)", result),
        "play": lambda: ada.command(starting.current_or_new),
        "new": lambda: ada.new(rules=VEGAS, winnable=winnable),
    }[how]
    await asyncio.gather(ask(), ask())
    await ask()
    assert (len(await games_in_play(ada)), await bankroll(ada)) == (1, -2 * 52)


async def test_different_deals_at_once_leave_one_game_in_play(ada):
    await ada.prefer()
    await asyncio.gather(*(ada.new(number) for number in (1, 2, 3)))
    assert await games_in_play(ada) == [await ada.record()]


async def test_dealing_over_an_untouched_vegas_game_shows_the_cost_first_and_charges_once(ada):
    await ada.new(rules=VEGAS, winnable=False)
    await ada.press("More")
    question = await ada.press("New deal ($52)")
    assert "its $52 is not returned" in question.text
    assert "The new deal costs $52." in question.text
    assert await bankroll(ada) == -52
    await asyncio.gather(*(ada.press("Give it up and deal", question) for _ in range(2)))
    await ada.press("Give it up and deal", question)
    assert await bankroll(ada) == -104


async def test_dealing_over_a_game_that_is_as_good_as_won_offers_to_finish_it(ada):
    await ada.new(1)
    await make(ada.app, ada.visitor, WIN[:-15])
    assert "as good as won" in (await ada.new(2)).text
    assert "You won" in (await ada.press("Auto-complete")).text


async def test_a_player_is_told_which_game_they_are_in_and_which_they_would_give_up(ada):
    await ada.new(1)
    await ada.do(actions.Resign())
    lost = await ada.record()
    await ada.new(2)
    await ada.press("Draw")
    real = await ada.record()
    for _ in range(2):
        await ada.follow(TryFrom(lost.id, 0).id)
    assert "practice game" in (await ada.command(starting.current_or_new)).text
    await ada.press("More")
    assert "this other game of yours" in (await ada.press("New deal")).text

    await ada.do(actions.Resign())
    assert "you have another in play" in (await ada.do(actions.Undo())).text
    assert "Back to your game" in (await ada.command(starting.current_or_new)).text
    assert await ada.record() == real
    await ada.do(actions.Resign())
    assert "New deal" in (await ada.command(starting.current_or_new)).text
    assert (await ada.record()).kind is Kind.CASUAL


async def test_a_new_deal_from_a_private_game_is_private_but_the_next_need_not_be(ada):
    await ada.command(daily.command, None)
    await ada.do(actions.Resign(confirmed=True))
    assert (await ada.press("New deal")).private
    assert (await ada.press("Draw")).private
    await ada.do(actions.Resign())
    assert not (await ada.command(starting.current_or_new)).private


async def test_the_rules_of_the_next_deal_are_chosen_with_buttons(ada):
    await ada.new(1)
    await ada.press("More")
    await ada.press("Change rules")
    for label in ("Draw 3", "Vegas", "3 passes", "Any deal"):
        panel = await ada.press(label)
        ids = [button.route.id for button in buttons_of(panel).values()]
        assert len(set(ids)) == len(ids)
    await ada.press("New deal ($52)")
    assert "Vegas, draw 3, 3 passes" in ada.text
    player = await visitors.find(ada.app, ada.visitor)
    assert player.options == Options(Rules(3, 3, "vegas"), winnable=False)


@pytest.mark.parametrize(
    ("label", "rules"),
    [
        ("Casino: draw 3, 3 passes ($52)", Rules(3, 3, "vegas")),
        ("Casino: draw 1, 1 pass ($52)", Rules(1, 1, "vegas")),
    ],
)
async def test_a_casino_game_is_one_press_from_change_rules(ada, label, rules):
    await ada.new(winnable=False)
    for _ in range(2):  # The second time, New deal has the same rules.
        await ada.press("More")
        panel = await ada.press("Change rules")
        ids = [button.route.id for button in buttons_of(panel).values()]
        assert len(set(ids)) == len(ids)
        await ada.press(label)
        assert (await ada.record()).rules == rules


async def test_a_public_result_shows_neither_the_deals_number_nor_the_cards_of_a_loss(ada):
    await ada.new(winnable=False)
    number = (await ada.record()).number
    result = await ada.do(actions.Resign())
    assert (result.private, result.picture) == (False, None)
    assert str(number) not in result.text
