import pytest

from bot.services.version_1 import skip
from engine import IllegalMove
from engine.moves import DRAW
from tests.known import position

KINGS = "5: KC | 6: KD | 7: KH"
QUIET = f"1: 8S | 2: 8C | 3: 5D | 4: 5H | {KINGS}"
"""Nothing in these columns can move."""


def test_skip_stops_at_the_first_playable_card():
    board = position(f"1: 8S | 2: 8C | {KINGS} | stock: 9D 5C 7H 7D")
    assert skip(board) == (DRAW,) * 3


@pytest.mark.parametrize(
    ("rules", "points", "draws"),
    [({}, 50, 1), ({"passes": 3}, 0, 1), ({}, 0, 3), ({"scoring": "vegas"}, 50, 3)],
)
def test_skip_stops_before_a_recycle_that_costs_and_after_one_round(rules, points, draws):
    full = "1: TS / KS | 2: KC | 3: QC | 4: QS | 5: KD | 6: KH | 7: TC"
    board = position(
        f"{full} | waste: JC | stock: JS | home: 9C QD QH 9S | points: {points}", **rules
    )
    assert len(skip(board)) == draws


def test_skip_will_not_pay_for_a_recycle():
    board = position("1: KS | waste: KC | home: QC KD KH QS | points: 300")
    with pytest.raises(IllegalMove, match="costs 100 points"):
        skip(board)
