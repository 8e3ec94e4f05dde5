import pytest

from engine.knowledge import Knowledge
from engine.moves import DRAW
from engine.play.advice import Comparison, Forecast
from engine.play.goals import Goal
from engine.review.decisions import accuracy, judge, should_have_looked
from engine.review.steps import Step
from tests.known import dealt

STEP = Step(0, Knowledge.of(dealt(1)), (DRAW,), is_a_choice=True)


def judged(*choices, look_gain=0):
    """Each choice is the odds of the best play and of the one made."""
    found = (
        Comparison(Forecast(best, best), Forecast(taken, taken), (), look_gain)
        for best, taken in choices
    )
    return judge([STEP] * len(choices), Goal.WIN, lambda *_: next(found))


def test_accuracy_is_the_share_of_the_chance_that_the_choices_kept():
    assert accuracy(judged((0.8, 0.39))) == pytest.approx(0.5)
    assert accuracy(judged((0.8, 0.39), (0.6, 0.29))) == pytest.approx(0.25)
    assert accuracy([]) is None


def test_choices_that_gave_nothing_away_or_only_noise_do_not_move_accuracy():
    easy = [(0.5, 0.5), (0.5, 0.495), (0, 0)] * 20
    assert accuracy(judged((0.8, 0.39), *easy)) == accuracy(judged((0.8, 0.39)))


def test_losing_a_chance_too_small_to_rank_costs_little():
    assert accuracy(judged((0.02, 0))) > 0.95


def test_not_looking_first_is_remarked_on_but_is_no_mistake():
    hasty = judged(*[(0.5, 0.5)] * 5, look_gain=0.1)
    assert should_have_looked(hasty, Goal.WIN)
    assert not should_have_looked(judged((0.5, 0.5)), Goal.WIN)
    assert (accuracy(hasty), any(each.is_mistake for each in hasty)) == (1, False)
