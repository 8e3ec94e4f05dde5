from functools import partial

import pytest

from bot.chat.game import postgame, review
from bot.chat.transport.pictures import look_of
from bot.domain import actions
from bot.domain.errors import Refusal
from bot.domain.records import Player
from bot.runtime.searching import Searcher
from bot.services.social import challenges
from engine import Rules
from engine.knowledge import Knowledge
from engine.notation.english import describe
from engine.play.advice import Advice, Option
from renderer.requests import BoardPicture, OddsPicture, draw
from tests.bot.chat.game.test_hints import REASON
from tests.bot.chat.guest import Guest
from tests.bot.world import WIN, make, spoiled


@pytest.fixture
def database_url(sqlite_url):
    return sqlite_url


@pytest.fixture
def ada(app):
    return Guest(app)


async def spoil(app, ada, monkeypatch, odds_of_the_move):
    """Lose by one move, which the coach rates as given against its own 70%."""
    number, before, good, bad = spoiled()
    await ada.new(number, rules=Rules(3))
    await make(app, ada.visitor, [*good, bad])
    await ada.do(actions.Resign())
    other = next(move for move in before.legal_moves() if move != bad)
    asked = []

    def advise(_searcher, knowledge, _seconds):
        asked.append(knowledge)
        move = other if knowledge == Knowledge.of(before) else knowledge.imagined().legal_moves()[0]
        odds = odds_of_the_move if knowledge == Knowledge.of(before.play(bad)) else 0.7
        return Advice(odds, (Option((move,), odds, REASON),))

    def odds_after(_searcher, _knowledge, moves, _seconds):
        return odds_of_the_move if moves[-1] == bad else 0.7

    monkeypatch.setattr(Searcher, "advise", advise)
    monkeypatch.setattr(Searcher, "odds_after", odds_after)
    await ada.command(review.show)
    return before, len(good) + 1, describe(before, bad), describe(before, other), asked


async def test_a_mistake_is_shown_with_the_better_move_and_can_be_tried_again(
    app, ada, monkeypatch
):
    before, number, bad, better, asked = await spoil(app, ada, monkeypatch, 0.3)
    assert f"a mistake at move {number} lost it" in ada.text
    assert f"**1** · Move {number}, {bad}: from 70% to 30%" in ada.text
    assert "Accuracy **0%**" in ada.text
    assert f"Deal {spoiled()[0]}" in ada.text
    assert ada.screen.private
    assert isinstance(ada.screen.picture, OddsPicture)

    overview, asked[:] = ada.screen, []
    step = await ada.press("Step through")
    assert f"Better was “{better}”: **70%** to win.\n-# {REASON}" in ada.text
    assert (step.picture.knowledge, step.fresh) == (Knowledge.of(before), False)
    assert (await ada.press("Overview")).picture.current is not None
    assert not asked

    app.analyses.clear()  # As a restart does.
    assert await ada.press("Step through", overview) == step
    await ada.press("Try from here")
    assert "Practice" in ada.text
    assert (await ada.record()).board == before


async def test_a_sound_move_that_loses_is_called_bad_luck(app, ada, monkeypatch):
    _, number, bad, *_ = await spoil(app, ada, monkeypatch, 0.69)
    assert f"could be won until move {number}. That was bad luck" in ada.text
    await ada.press("Step through")
    assert f"You played “{bad}”, which was sound on the cards you had seen" in ada.text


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
