import random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.domain.ladder import Ladder, level_at, progress_at
from bot.domain.records import Tier

CLEAN, RETRIED, HELPED, LOST = RESULTS = [
    {"won": True, "tier": Tier.CLEAN},
    {"won": True, "tier": Tier.RETRIED},
    {"won": True, "tier": Tier.HELPED},
    {"won": False, "tier": Tier.CLEAN},
]


def after(results, ladder=None):
    ladder = ladder or Ladder(1)
    for result in results:
        ladder = ladder.after(**result)
    return ladder


def test_a_newcomer_climbs_a_level_with_each_clean_win_to_the_top():
    assert [after([CLEAN] * wins).level for wins in range(12)] == [*range(1, 11), 10, 10]
    assert progress_at(after([CLEAN] * 12).points) == 1


def test_after_a_setback_a_run_must_build_up_again():
    points = [after([CLEAN] + [LOST] * 4 + [CLEAN] * wins).points for wins in range(10)]
    assert points == [0, 10, 20, 35, 50, 75, 110, 160, 260, 360]


@pytest.mark.parametrize(
    "setback", [LOST, HELPED, {"won": False, "tier": Tier.RETRIED}], ids=["lost", "helped", "both"]
)
def test_a_setback_costs_a_part_of_a_level(setback):
    assert after([CLEAN, CLEAN, setback]).points == 170


def test_at_the_very_bottom_nothing_is_lost_or_owed():
    assert after([LOST, HELPED, RETRIED]) == Ladder(1)


def test_retried_wins_are_made_up_for_at_the_door_of_the_next_level():
    held = after([RETRIED, RETRIED, CLEAN], Ladder(1, points=290))
    assert (held.points, held.retries_to_make_up) == (295, 2)
    assert after([CLEAN] * 3, held).level == 3
    assert after([CLEAN] * 4, held).level == 4


@given(st.lists(st.sampled_from(RESULTS), max_size=60), st.sampled_from(RESULTS))
def test_only_a_clean_win_raises_and_only_a_setback_lowers(history, result):
    before = after(history)
    change = before.after(**result).points - before.points
    if result == CLEAN:
        assert change > 0 or before.owed or before.points == 1000
        assert 0 <= change <= 100
    else:
        assert change == (0 if result == RETRIED else -min(before.points, 30))
    assert 1 <= level_at(before.points + change) <= 10


def test_restarting_every_bad_game_stops_near_the_level_of_ones_skill():
    """This player wins two in three at level 3, and under half from level 4."""
    chances, dice, ladder = [0.9, 0.8, 0.67, 0.45] + [0.35] * 6, random.Random(1), Ladder(1)
    for _ in range(10_000):
        ladder = ladder.after(**CLEAN if dice.random() < chances[ladder.level - 1] else RETRIED)
    assert ladder.level in (4, 5)
