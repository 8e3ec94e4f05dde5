from collections import Counter
from itertools import count, islice

import pytest

from engine import Rules
from engine.formats.position_text import read_piles
from engine.rules import Difficulty
from engine.solver import solve
from engine.solver.difficulty import grade, win_rate
from tests.known import RULE_SETS, VERDICTS, dealt


def test_a_deal_always_gets_the_same_rate():
    assert 0 < win_rate(dealt(1)) == win_rate(dealt(1, scoring="vegas")) <= 1


def test_a_position_that_plays_itself_is_always_won():
    board = read_piles("1: KH / QS | 2: KS | stock: QH | home: KC KD JH JS", Rules())
    assert (win_rate(board), grade(board)) == (1, Difficulty.EASY)


def test_the_player_never_wins_a_lost_deal():
    for case in [case for case in VERDICTS if case["verdict"] == "unwinnable"][::3]:
        assert win_rate(dealt(case["deal"], case["draw"], case["passes"])) == 0, case


@pytest.mark.parametrize("rules", RULE_SETS, ids=str)
def test_every_grade_is_common_among_winnable_deals(rules):
    boards = (dealt(number, rules.draw, rules.passes) for number in count(1))
    winnable = (board for board in boards if solve(board, seconds=600, memory_mb=8).moves)
    grades = Counter(map(grade, islice(winnable, 30)))
    assert all(grades[difficulty] >= 4 for difficulty in Difficulty), grades
