"""What a hint counts in, and what it says of its figures."""

import re
from dataclasses import replace

import pytest

from bot.chat.game import review
from bot.chat.screen import Style
from bot.chat.social import daily
from bot.domain import actions
from bot.domain.records import Player
from bot.presenters import forecasts
from bot.services.help import hints
from engine import Rules
from engine.game import Game
from engine.moves import parse_line
from engine.play.advice import Forecast
from engine.play.narration import tap_name
from engine.rules import Difficulty
from tests.bot.chat.guest import Guest
from tests.known import position

KINDER = "picked to be kinder than most"


@pytest.fixture
def ada(app):
    return Guest(app)


def green(guest):
    return [label for label, button in guest.buttons.items() if button.style is Style.GREEN]


async def test_in_a_vegas_deal_with_no_win_hints_bank_cards_and_then_give_the_verdict(ada):
    await ada.prefer(autoplay=False)
    await ada.new(6, rules=Rules(3, 3, "vegas"))
    await ada.press("Hint")
    assert "there is no win from here, so this plays for the dollars" in ada.text
    assert re.search(r"Expected result.*\n\*\*-?\$\d+\*\* · ", ada.text)
    for _ in range(80):
        if not green(ada):
            break
        await ada.press(green(ada)[0])
        await ada.do(actions.Hint())
    assert "This deal cannot be won." in ada.text
    assert (await ada.record()).board.cards_home >= 3


async def test_a_dailys_hint_counts_in_moves(ada):
    await ada.command(daily.command, None)
    await ada.do(actions.Hint(confirmed=True))
    assert re.search(r"Expected length of a win.*\n\*\*1?\d\d moves, \d+%\*\* · ", ada.text)


async def test_only_the_first_hint_of_a_picked_deal_says_that_it_is_kinder(ada):
    await ada.new()
    await ada.press("Hint")
    assert KINDER in ada.text
    assert "all the ways the unseen cards could lie" in ada.text
    await ada.press("Hint")
    assert KINDER not in ada.text


@pytest.mark.parametrize(
    "options", [{"winnable": False}, {"difficulty": Difficulty.HARD, "rules": Rules(passes=3)}]
)
async def test_a_plain_shuffle_or_a_hard_deal_with_no_level_is_not_called_kinder(ada, options):
    await ada.prefer(hints_look=False)
    await ada.new(**options)
    await ada.press("Hint")
    assert "Chance of winning" in ada.text
    assert KINDER not in ada.text


@pytest.mark.parametrize(
    ("odds", "shown"),
    [
        ((0.6, 0.59, 0.5), ["60%", "As good", "50%"]),
        ((0.6, 0.59, 0.58), ["60%", "As good", "58%"]),
        ((0.6, 0.5, 0.495), ["60%", "50%", "As good"]),
        ((0.999, 0.995, 0.991), ["99%", "As good", "As good"]),
        ((0.03, 0.02), ["3%", "2%"]),
    ],
)
def test_options_within_the_noise_are_shown_as_equal(odds, shown):
    assert forecasts.figures([Forecast(each, each) for each in odds], 0) == shown


def test_a_long_option_names_its_last_move_which_its_reason_is_about():
    board = position("1: 3D | 2: 4D | 3: 5D | 4: 9C | 5: TH | home: 2D")
    line = parse_line("3D-F 4D-F 5D-F 9C-5")
    assert str(tap_name(board, line, 3)) == "3♦ → home, 2 more, 9♣ → 10♥"


@pytest.mark.parametrize("rules", [Rules(1, 1, "vegas"), Rules(3, 3, "vegas")], ids=str)
@pytest.mark.parametrize("number", [1, 3])
async def test_vegas_hints_stop_before_they_give_back_dollars_and_the_review_agrees(
    app, ada, rules, number
):
    await ada.prefer(hints_look=False)
    await ada.new(number, rules=rules)
    while not (record := await ada.record()).won:
        await ada.do(actions.Hint())
        assert "rule of thumb" not in ada.text
        if not green(ada):
            assert "no move that is likely to bank more" in ada.text
            await ada.do(actions.Resign())
            break
        await ada.press(green(ada)[0])
    await ada.command(review.show, record.id)
    assert "with no mistake" in ada.text


@pytest.mark.parametrize(("scoring", "has_a_move"), [("standard", True), ("vegas", False)])
async def test_without_the_coach_a_vegas_hint_brings_no_card_down(ada, scoring, has_a_move):
    await ada.new(1)
    board = position(
        "1: 6S | 2: 4C | 3: 9S | 4: 9C | 5: JS | 6: JC | 7: QS | home: 5D", 1, 1, scoring
    )
    record = replace(await ada.record(), game=Game(replace(board, stock=())))
    assert bool(hints.without_the_coach(Player(1, "Ada"), record).pointer) == has_a_move
