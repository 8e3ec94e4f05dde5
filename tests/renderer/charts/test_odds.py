from dataclasses import replace

import pytest

from engine.language import reading_as
from engine.play.goals import Goal
from renderer.canvas.palette import Ink
from renderer.charts.odds import Cause, swings
from renderer.looks import Look
from renderer.requests import Decision, OddsPicture, Scale, describe, draw
from tests.renderer.scenes import WORDY_READER, opened

LOSS = OddsPicture(
    [
        Decision(0, 0.5, 0.49),
        Decision(4, 0.8, 0.6, True),
        Decision(9, 0.3, 0.3),
        Decision(20, 0.3, 0, True),
    ],
    final=0,
    numbered=(3, 1),
)
PLOT = (0, 0, 840, 480)


def inks(picture):
    return set(opened(draw(picture, Look())).crop(PLOT).tobytes())


def test_a_fall_is_the_players_or_the_cards_by_when_it_came():
    assert swings(LOSS) == [
        (Cause.GOOD_LUCK, 0, 0.49, 0.8),
        (Cause.MISTAKE, 1, 0.8, 0.6),
        (Cause.BAD_LUCK, 1, 0.6, 0.3),
        (Cause.MISTAKE, 3, 0.3, 0),
    ]


def test_a_game_lost_to_luck_alone_shows_no_mistake():
    unlucky = inks(OddsPicture([Decision(0, 0.7, 0.7)], final=0))
    assert Ink.SELECTED in unlucky
    assert Ink.MISTAKE not in unlucky
    assert Ink.MISTAKE in inks(LOSS)


def test_a_numbered_move_that_was_bad_luck_is_neither_drawn_nor_told_as_a_mistake():
    picture = OddsPicture([Decision(0, 0.7, 0.68)], final=0.68, numbered=[0])
    assert Ink.SELECTED in inks(picture)
    assert Ink.MISTAKE not in inks(picture)
    assert describe(picture, Look()).endswith("at the end. Bad luck lost the game at move 1.")


def test_a_change_is_not_luck_without_a_new_card_nor_is_a_rise_on_a_picked_deal():
    assert not swings(OddsPicture([Decision(0, 0.7, 0.7, cards_showed=False)], final=0.2))
    picked = replace(LOSS, good_luck=False)
    assert swings(picked) == swings(LOSS)[1:]
    assert "Best luck" not in describe(picked, Look())
    assert Ink.GOLD not in opened(draw(picked, Look())).tobytes()


@pytest.mark.parametrize(
    ("scale", "told"),
    [
        (Scale(Goal.DOLLARS, -52, 208), "expected result, from $78 at the start to -$52"),
        (Scale(Goal.MOVES, 160, 100), "expected to take, from 130 at the start to 160"),
    ],
)
def test_a_graph_counts_in_the_games_goal(scale, told):
    assert told in describe(replace(LOSS, scale=scale), Look())


def test_alt_text_tells_the_numbered_mistakes_and_the_luck():
    assert describe(LOSS, Look()) == (
        "A graph of your chance of winning, from 50% at the start to 0% at the end. "
        "A mistake at move 21: 30% to 0%. A mistake at move 5: 80% to 60%. "
        "Worst luck, after move 5: 60% to 30%. Best luck, after move 1: 49% to 80%."
    )


def test_the_ring_follows_the_decision_being_looked_at():
    pictures = (replace(LOSS, current=current) for current in (None, 1, 3))
    assert len({draw(picture, Look()) for picture in pictures}) == 3


@pytest.mark.parametrize("count", [0, 1, 2000])
def test_a_game_of_any_length_fits_in_any_language(count):
    decisions = [Decision(n, 0.9 - n % 2 / 2, 0.1, True) for n in range(count)]
    picture = OddsPicture(decisions, 1, numbered=range(min(count, 9)))
    with reading_as(WORDY_READER):
        assert opened(draw(picture, Look())).size == (840, 600)
        assert len(describe(picture, Look())) <= 1024
