import pytest

from engine.levels import BANDS, LEVELS, band_of, level_of, win_rates_at
from engine.rules import DRAWS, Difficulty


@pytest.mark.parametrize("draw", DRAWS)
def test_the_levels_share_out_every_win_rate_in_order(draw):
    found = [level_of(draw, step / 200) for step in range(200, -1, -1)]
    assert found == sorted(found)
    assert set(found) == set(LEVELS)
    for level in LEVELS:
        least, most = win_rates_at(draw, level)
        assert level_of(draw, least) == level_of(draw, most - 1e-9) == level


def test_the_difficulties_share_out_the_levels_in_order():
    assert [level for band in Difficulty for level in BANDS[band]] == list(LEVELS)
    assert [band_of(level) for level in (2, 3, 6, 7)] == ["easy", "medium", "medium", "hard"]
