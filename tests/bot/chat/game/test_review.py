import re
from dataclasses import replace
from functools import partial

import pytest

from bot.chat.game import postgame, review
from bot.chat.game.routes import ReviewTry
from bot.chat.screen import Style
from bot.chat.social.routes import AcceptChallenge
from bot.chat.transport.pictures import look_of
from bot.domain import actions
from bot.domain.errors import Refusal
from bot.domain.records import Player
from bot.runtime.searching import Searcher
from bot.services.social import challenges
from bot.storage import games
from engine import Rules, Scoring
from engine.knowledge import Knowledge
from engine.moves import DRAW, parse_line
from engine.play.advice import Comparison, Forecast
from engine.play.goals import Goal
from engine.play.usefulness import useful_moves
from renderer.requests import BoardPicture, OddsPicture, draw
from tests.bot.chat.guest import Guest
from tests.bot.world import WIN, make, spoiled, win

BETTER = parse_line("TC-3")


@pytest.fixture
def ada(app):
    return Guest(app)


async def spoil(app, ada, monkeypatch, odds_of_the_move, more=(), tries=0.7):
    """Lose by one move, which the coach rates as given against its own 70%.

    It rates any `more` moves after that as it does that one, and other moves there as `tries`.
    """
    number, before, good, bad = spoiled()
    await ada.new(number, rules=Rules(3))
    await make(app, ada.visitor, [*good, bad, *more])
    await ada.do(actions.Resign())
    asked = []

    def compare(_searcher, knowledge, moves, _goal, _slack, _seconds):
        asked.append(knowledge)
        best = Forecast(0.7, 0.7)
        if moves[-1] in (bad, *more[-1:]):
            better = BETTER if moves[-1] == bad else (DRAW,)
            return Comparison(best, Forecast(odds_of_the_move, odds_of_the_move), better)
        is_a_try = knowledge == Knowledge.of(before)
        return Comparison(best, Forecast(tries, tries) if is_a_try else best)

    monkeypatch.setattr(Searcher, "compare", compare)
    await ada.command(review.show)
    return before, len(good) + 1, asked


def tries(ada):
    """The routes of the moves on offer, by label."""
    routes = {label: button.route for label, button in ada.buttons.items()} | ada.menu
    return {label: route for label, route in routes.items() if isinstance(route, ReviewTry)}


async def test_a_mistake_is_asked_about_before_it_is_told_and_can_be_tried_again(
    app, ada, monkeypatch
):
    before, number, asked = await spoil(app, ada, monkeypatch, 0.3)
    assert f"a mistake at move {number} lost it" in ada.text
    assert f"**1** · Move {number}, 10♠ → J♥: from 70% to 30%" in ada.text
    assert "Accuracy **44%**, with 1 mistake." in ada.text
    assert "a share of all the ways the unseen cards could lie" in ada.text
    assert f"Deal {spoiled()[0]}" in ada.text
    assert "10♣" not in ada.text + ada.alt
    assert ada.screen.private
    assert isinstance(ada.screen.picture, OddsPicture)

    overview, asked[:] = ada.screen, []
    question = await ada.press("Step through")
    assert "Find a better move" in ada.text
    assert "10♣" not in ada.text
    assert (question.picture.knowledge, question.fresh) == (Knowledge.of(before), False)
    assert question.picture.marks.hint is None
    assert Style.GREEN not in {button.style for button in ada.buttons.values()}
    assert "10♠ → J♥" not in tries(ada)

    answer = await ada.press("Show me")
    assert "Better was “10♣ → J♥”: **70%**" in ada.text
    assert "**Keep a place for the card that needs it.** 10♣ needed the place on J♥" in ada.text
    assert answer.picture.marks.hint == BETTER
    assert (await ada.press("Overview")).picture.current is not None
    assert not asked

    app.analyses.clear()  # As a restart does.
    assert await ada.press("Step through", overview) == question
    await ada.press("Try from here", answer)
    assert "Practice" in ada.text
    assert (await ada.record()).board == before


@pytest.mark.parametrize(
    ("odds", "grade"), [(0.695, "as good as"), (0.5, "not the best"), (0.305, "No better")]
)
async def test_a_try_is_judged_and_then_the_answer_is_told(app, ada, monkeypatch, odds, grade):
    await spoil(app, ada, monkeypatch, 0.3, tries=odds)
    await ada.press("Step through")
    offered = tries(ada)
    app.analyses.clear()
    await ada.follow(offered.pop("10♣ → J♥").id)
    assert "You found it" in ada.text
    await ada.follow(offered.popitem()[1].id)
    assert grade in ada.text
    assert "Better was" in ada.text


async def test_a_try_that_the_review_does_not_offer_brings_the_question_back(app, ada, monkeypatch):
    await spoil(app, ada, monkeypatch, 0.3)
    question = await ada.press("Step through")
    route = tries(ada)["10♣ → J♥"]
    for other in (replace(route, tried=parse_line("KD-F")), replace(route, moves=2)):
        assert await ada.follow(other.id) == question


async def test_a_sound_move_that_loses_is_bad_luck_and_is_not_marked_as_a_mistake(
    app, ada, monkeypatch
):
    _, number, _ = await spoil(app, ada, monkeypatch, 0.69)
    assert f"could be won until move {number}. That was bad luck" in ada.text
    assert "Mistake" not in ada.alt
    await ada.press("Step through")
    assert "“10♠ → J♥” was no mistake on the cards you had seen" in ada.text
    assert "Mistake" not in ada.alt


async def test_a_mistake_in_a_game_already_lost_says_so_before_it_is_tried(app, ada, monkeypatch):
    _, before, _, bad = spoiled()
    lost, more = before.play(bad), ()
    while not (useful := useful_moves(lost)):
        lost, more = lost.play(DRAW), (*more, DRAW)
    await spoil(app, ada, monkeypatch, 0.3, more=(*more, useful[0]))
    for label in ("Step through", "Next", "Show me"):
        await ada.press(label)
    assert "no move here could win the game" in ada.text
    assert "Try from here (cannot be won)" in ada.buttons


@pytest.mark.parametrize("hints_look", [True, False])
async def test_only_hints_that_look_are_warned_of(app, ada, monkeypatch, hints_look):
    await ada.prefer(hints_look=hints_look)
    await spoil(app, ada, monkeypatch, 0.3)
    helped = replace(await ada.record(), helped=True)
    async with app.db.write() as connection:
        await games.save(connection, helped)
    await ada.command(review.show)
    assert ("A hint that looked" in ada.text) == hints_look


@pytest.mark.parametrize("number", [None, 1])
async def test_only_a_picked_deal_is_called_kinder_and_has_no_good_luck(app, ada, number):
    await ada.new(number)
    await win(app, ada.visitor)
    screen = await ada.command(review.show)
    assert ada.text.count("kinder than most") == (number is None)
    assert screen.picture.good_luck == (number is not None)


def rows_of(text):
    return {
        name: int(amount.replace("$", ""))
        for name, amount in re.findall(r"^- (.+): (\S+)$", text, re.MULTILINE)
    }


async def test_a_vegas_review_accounts_for_every_dollar(app, ada):
    await ada.new(1, rules=Rules(1, 3, Scoring.VEGAS))
    record = await make(app, ada.visitor, WIN[:20])
    await ada.do(actions.Resign())
    screen = await ada.command(review.show)
    assert sum(rows_of(ada.text).values()) == record.board.score
    assert rows_of(ada.text)["Stopping early"] < 0
    assert screen.picture.scale.goal is Goal.DOLLARS


async def test_a_ranked_review_accounts_for_every_move(app, ada):
    await ada.new(1)
    await make(app, ada.visitor, WIN)
    challenge = await challenges.create(app, ada.visitor, None, None)
    bo = Guest(app, 2)
    await bo.follow(AcceptChallenge(challenge).id)
    await make(app, bo.visitor, WIN)
    screen = await bo.command(review.show)
    assert sum(rows_of(bo.text).values()) == len(WIN)
    assert rows_of(bo.text)["Draws"] + rows_of(bo.text).get("Recycles", 0) == WIN.count(DRAW)
    assert screen.picture.scale.label(screen.picture.final) == str(len(WIN))


async def test_a_game_given_up_too_soon_could_still_have_been_won(ada):
    await ada.new(1)
    await ada.do(actions.Resign())
    await ada.command(review.show)
    assert "could still have won" in ada.text
    assert isinstance((await ada.press("Step through")).picture, BoardPicture)


async def test_the_review_of_a_win_has_its_odds_and_accounts_for_every_point(app, ada):
    await ada.new(1)
    await make(app, ada.visitor, WIN)
    screen = await ada.command(review.show)
    assert f"**{len(WIN)} moves**" in ada.text
    for line in ("sent home: +520", "turned up: +105", "to column: +65", "Total 24,023"):
        assert line in ada.text
    assert ada.text.endswith("\n\n**Total 24,023**")
    assert screen.picture.final == 1
    assert draw(screen.picture, look_of(Player(1, "ada")))


async def test_a_deal_that_cannot_be_won_offers_no_win_to_watch(ada):
    await ada.new(6, rules=Rules(3))
    await ada.press("Draw")
    await ada.do(actions.Resign())
    await ada.command(review.show)
    assert "could not be won by any play" in ada.text
    assert "Watch the solver win" not in ada.buttons
    await ada.command(postgame.replay)
    assert "Watch the solver win" not in ada.buttons
    await ada.command(partial(postgame.replay, solved=True))
    assert "no win to show" in ada.text


async def lose(ada, number=None, **options):
    await ada.new(number, **options)
    await ada.press("Draw")
    await ada.do(actions.Resign())
    return await ada.record(), await ada.command(postgame.replay)


async def test_a_replay_is_shown_once_a_press_and_its_deal_is_then_no_challenge(app, ada):
    record, replay = await lose(ada)
    assert replay.private
    shown = await ada.press("Show everyone")
    assert not shown.private
    assert str(record.number) not in shown.text
    assert (await ada.press("Show everyone", replay)).private
    again, _ = await lose(ada, record.number)
    for game in (record, again):
        with pytest.raises(Refusal, match="replay"):
            await challenges.create(app, ada.visitor, game.id, None)


async def test_the_replay_of_a_private_game_or_an_open_challenge_cannot_be_shown(app, ada):
    await lose(ada, private=True)
    assert "Show everyone" not in ada.buttons
    record, replay = await lose(ada)
    await challenges.create(app, ada.visitor, record.id, None)
    assert (await ada.press("Show everyone", replay)).private
    await ada.command(postgame.replay)
    assert "Show everyone" not in ada.buttons


async def test_nobody_else_can_step_through_a_review(app, ada, monkeypatch):
    await spoil(app, ada, monkeypatch, 0.3)
    bo = Guest(app, 2)
    await bo.press("Step through", ada.screen)
    assert "someone else's game" in bo.text
