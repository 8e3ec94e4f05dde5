import pytest

from engine.coach import play
from engine.coach.steadiness import wins_steadily
from engine.solver import solve
from tests.known import dealt

each_draw = pytest.mark.parametrize("draw", [1, 3])


@each_draw
def test_every_win_is_real_and_many_a_winnable_deal_is_lost_for_not_looking(draw):
    deals = [dealt(number, draw) for number in range(1, 61)]
    won = {deal for deal in deals if wins_steadily(deal, 1)}
    winnable = {deal for deal in deals if solve(deal, seconds=60).moves}
    assert won <= winnable
    assert len(winnable) / 2 < len(won) < len(winnable) - 4


def test_a_deal_that_hangs_on_a_close_choice_is_not_steady():
    deals = [dealt(number, 3) for number in range(1, 31)]
    tries = {deal: {wins_steadily(deal, 1, seed) for seed in range(6)} for deal in deals}
    by_luck = [deal for deal in deals if tries[deal] == {True, False}]
    assert len(by_luck) >= 5
    assert sum(wins_steadily(deal, 10, seed=99) for deal in by_luck) < len(by_luck) / 3


@each_draw
def test_the_coach_wins_nearly_every_steady_deal(draw):
    steady = [deal for n in range(1, 41) if wins_steadily(deal := dealt(n, draw), 10)][:12]
    assert len(steady) >= 8
    assert sum(play(deal, samples=0).won for deal in steady) >= len(steady) - 1
