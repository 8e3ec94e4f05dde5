"""Hints and reviews with the coach at its real effort, through the services and through chat.

The solver's clock ticks when it is read, so the answers are the same on any machine.
"""

import re
from itertools import pairwise

import pytest

from bot.domain import actions
from bot.services.game import play
from bot.services.help import reviews
from engine import Rules
from engine.coach import advise
from engine.moves import parse_line
from engine.notation.english import describe
from engine.review.findings import Event
from engine.solver import solve
from tests.bot.chat.guest import Guest
from tests.bot.world import make
from tests.known import dealt

OPENING = parse_line(
    "AS-F 9D-2 9C-3 TD-4 JH-6 AC-F D 3C-1 KH-3 QS-3 2C-F D D D 2S-F 6D-5 D 5C-5 4D-5 D KS-1 3S-F "
    "AD-F D D 2H-5 D D 4H-6 8D-4 D D QH-1 D 4S-F JC-1 AH-F 2H-F 3C-F"
)
"""Of deal 1 at draw 3. After it, a search changes the coach's odds."""
BEFORE_THE_BLUNDER = parse_line(
    "4D-5 D D 2C-6 D D 3C-5 2D-5 D D D D 7D-2 4S-4 3H-4 8S-3 KS-2 AS-5 "
    "AS-F D D D QD-2 D D 6C-3 5H-3 AD-3 QS-4"
)
BLUNDER = parse_line("KC-1")
"""Of deal 14 at draw 3. It takes the column that K♥ needs, and no card can then be turned up."""


@pytest.fixture
def effort():
    return 1


@pytest.fixture
def database_url(sqlite_url):
    return sqlite_url


@pytest.fixture
async def ada(app):
    ada = Guest(app)
    await ada.new(1, rules=Rules(3))
    return ada


def can_be_won(board):
    return {"winnable": True, "unwinnable": False}[solve(board, seconds=600).verdict]


async def test_a_hint_gives_the_options_of_a_full_search_and_keeps_the_game_winnable(app, ada):
    knowledge = (await make(app, ada.visitor, OPENING)).game.knowledge()
    searched, at_a_glance = advise(knowledge), advise(knowledge, samples=0)
    assert searched.options != at_a_glance.options

    pointer = (await play.act(app, ada.visitor, actions.Hint())).pointer
    assert pointer.options == searched.options[:3]
    assert pointer.moves == searched.options[0].moves
    await play.act(app, ada.visitor, pointer.press)
    assert can_be_won((await ada.record()).board)


async def test_a_hint_in_chat_lists_the_coachs_odds_and_has_a_button_for_the_best(app, ada):
    before = await make(app, ada.visitor, OPENING)
    options = advise(before.game.knowledge()).options[:3]
    (move,) = options[0].moves
    best = describe(before.board, move)

    await ada.do(actions.Hint())
    listed = re.findall(r"\*\*(\d+%|As good)\*\* · (.+)\n-# \w", ada.text)
    assert f"Hint: {best}. It leads to a win." in ada.text
    assert listed[0] == (f"{options[0].odds:.0%}", best)
    for (figure, _), (above, option) in zip(listed[1:], pairwise(options), strict=True):
        is_close = above.odds - option.odds < 0.015
        assert figure == ("As good" if is_close else f"{option.odds:.0%}")
    await ada.press(best)
    assert (await ada.record()).game.last_tap[0] == move


async def test_a_review_blames_the_move_that_lost_and_says_the_same_each_time(app, ada):
    await ada.new(14, rules=Rules(3))
    await make(app, ada.visitor, BEFORE_THE_BLUNDER + BLUNDER)
    await ada.do(actions.Resign())
    found = (await reviews.review(app, ada.visitor, None)).found

    (lost,) = [moment for moment in found.moments if moment.event is Event.LOSING_MISTAKE]
    board = dealt(14, 3).play_all(BEFORE_THE_BLUNDER)
    assert (lost.index, lost.played) == (len(BEFORE_THE_BLUNDER), BLUNDER)
    assert not can_be_won(board.play_all(lost.played))
    assert lost.taken.odds == 0 < lost.best.odds

    assert str(lost.lesson.why) == "K♥ needed the empty column, and K♣ took it."

    app.analyses.clear()
    assert (await reviews.review(app, ada.visitor, None)).found == found


async def test_a_review_in_chat_leads_back_to_the_blunder_where_the_game_can_still_be_won(app, ada):
    await ada.new(14, rules=Rules(3))
    await make(app, ada.visitor, BEFORE_THE_BLUNDER + BLUNDER)
    await ada.do(actions.Resign())
    await ada.press("Review")
    assert f"a mistake at move {len(BEFORE_THE_BLUNDER) + 1} lost it" in ada.text

    await ada.press("Step through")
    while "the mistake that lost the game" not in ada.text:
        await ada.press("Next")
    await ada.press("Show me")
    (played, taken), (_, best) = re.findall(r"“(.+)”: \*\*(\d+)%\*\*", ada.text)
    assert played == "K♣ → empty"
    assert 0 == int(taken) < int(best) < 100

    await ada.press("Try from here")
    assert (await ada.record()).game.line() == BEFORE_THE_BLUNDER
    assert can_be_won((await ada.record()).board)
