from datetime import date
from io import BytesIO

import pytest
from PIL import Image

from renderer.canvas import ALT_TEXT_LIMIT
from renderer.charts.results import DailyResult
from renderer.looks import Look
from renderer.requests import StatsPicture, Trends, describe, draw

TODAY = date(2026, 12, 27)
FULL = Trends({1: [1 + n / 5 for n in range(51)], 3: [4.5, 4.2]}, [n / 9 for n in range(10)])


def picture_of(trends):
    return Image.open(BytesIO(draw(StatsPicture(TODAY, {}, [], trends), Look()))).convert("RGB")


@pytest.mark.parametrize("trends", [FULL, Trends({1: [1, 1]}), Trends(accuracies=[0])])
def test_trends_are_added_below_and_leave_the_rest_as_it_was(trends):
    plain, longer = picture_of(Trends()), picture_of(trends)
    assert longer.height > plain.height
    assert longer.crop((0, 0, *plain.size)).tobytes() == plain.tobytes()


def test_another_level_or_accuracy_gives_another_picture():
    each = [Trends({1: [1, end]}, [share]) for end in (2, 2.3) for share in (0.5, 0.6)]
    assert len({picture_of(trends).tobytes() for trends in each}) == 4


def test_the_alt_text_has_both_trends_beside_a_full_calendar():
    dailies = {date(2026, 12, day): DailyResult.WON for day in range(1, 28)}
    alt = describe(StatsPicture(TODAY, dailies, [True] * 20, FULL), Look())
    assert "At draw 1, the level went from 1 to 10." in alt
    assert alt.endswith("78%, 89%, 100%.")
    assert len(alt) <= ALT_TEXT_LIMIT
