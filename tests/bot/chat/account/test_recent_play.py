"""Accuracy, and the idea most often missed, on the stats page."""

import re
from itertools import count

import pytest

from bot.chat.account import stats
from bot.domain import actions
from bot.runtime.solving import Lane, Solver
from bot.services.account import privacy
from bot.services.help import reviews, studies
from bot.services.help.studies import RecentPlay, Weakness
from engine import Rules
from engine.review.findings import Slip, Study
from engine.review.lessons import Idea
from tests.bot.chat.guest import Guest
from tests.bot.services.help.test_real_coach import BEFORE_THE_BLUNDER, BLUNDER
from tests.bot.world import WIN, make, take_help


@pytest.fixture
def effort():
    return 0.25


@pytest.fixture
async def ada(app):
    ada = Guest(app)
    await ada.new(14, rules=Rules(3))
    await make(app, ada.visitor, BEFORE_THE_BLUNDER + BLUNDER)
    await ada.do(actions.Resign())
    return ada


async def whole_page(guest, player_id=None):
    for follow_up in (await guest.command(stats.show, player_id)).afterwards:
        guest.screen = await follow_up()
    return guest.screen


async def test_the_page_comes_at_once_and_then_agrees_with_the_review(app, ada):
    await ada.command(stats.show)
    assert "going over the latest games" in ada.text
    await whole_page(ada)
    found = (await reviews.review(app, ada.visitor, None)).found
    assert f"**Accuracy {found.accuracy:.0%}** over the last game without help" in ada.text
    assert "**Keep a column for a King.**" in ada.text

    assert not (await ada.command(stats.show)).afterwards
    assert f"Accuracy, oldest first: {found.accuracy:.0%}." in ada.alt
    question = await ada.press("Try one again")
    assert "Find a better move" in ada.text
    assert question.fresh and question.private


async def test_others_see_the_figures_but_never_the_position(app, ada):
    own, bob = await whole_page(ada), Guest(app, 2)
    await whole_page(bob, 1)
    assert re.search(r"Accuracy \d+%", bob.text)
    assert "Try one again" not in bob.buttons
    await bob.press("Try one again", own)
    assert bob.refused


async def test_a_machine_a_thousand_times_slower_gives_the_same_figures(app, ada):
    unstudied = await studies.read(app, 1)
    usual = await studies.complete(app, unstudied, 1)
    await app.solver.close()
    app.solver = Solver(clock=count(step=3.0).__next__, effort=0.25)
    await app.solver.load()
    assert await studies.complete(app, unstudied, 1) == usual == await studies.read(app, 1)


async def test_a_busy_coach_gives_no_figure_and_says_so(app, ada):
    async with app.solver.lanes[Lane.STUDIES].take(1):
        screen = await whole_page(ada)
    assert "not free just now" in ada.text
    assert not screen.picture.trends.accuracies


async def test_a_game_with_help_is_left_out(app, ada):
    await ada.new(1)
    await take_help(app, ada.visitor)
    await ada.do(actions.Resign())
    assert len((await studies.read(app, 1)).by_game) == 1


async def test_a_game_given_up_at_once_has_no_accuracy(app, ada):
    await ada.new(1)
    await make(app, ada.visitor, WIN[:3])
    await ada.do(actions.Resign())
    studied = await studies.complete(app, await studies.read(app, 1), 1)
    assert (len(studied.by_game), len(studied.accuracies)) == (2, 1)


async def test_nothing_is_stored_for_a_player_who_deleted_meanwhile(app, ada, monkeypatch):
    run = app.solver.run

    async def run_then_delete(*job):
        found = await run(*job)
        await privacy.delete(app, 1)
        await ada.new(1)
        return found

    monkeypatch.setattr(app.solver, "run", run_then_delete)
    await studies.complete(app, await studies.read(app, 1), 1)
    assert b'"studies": []' in (await privacy.export(app, 1))[1]


def test_the_weakness_is_the_commonest_idea_at_its_latest_position():
    king, home = Idea.KING, Idea.NO_RUSH_HOME
    first, second = Study(0.5, (Slip(king, 3), Slip(home, 9))), Study(0.7, (Slip(king, 4),))
    latest = Study(0.9, (Slip(home, 6),))
    assert RecentPlay(1, {10: first, 11: second}).weakness == Weakness(king, 2, 11, 4)
    assert RecentPlay(1, {10: first, 11: second, 12: latest}).weakness == Weakness(home, 2, 12, 6)
    assert RecentPlay(1, {10: Study(1, ())}).weakness is None
