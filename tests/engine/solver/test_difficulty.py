from collections import Counter
from itertools import count, islice

import pytest

from engine import Rules
from engine.formats.position_text import read_piles
from engine.levels import LEVELS, band_of, level_of
from engine.rules import Difficulty
from engine.solver import solve
from engine.solver.difficulty import grade, has_level, win_rate
from tests.known import RULE_SETS, VERDICTS, dealt


def test_a_deal_always_gets_the_same_rate():
    assert 0 < win_rate(dealt(1)) == win_rate(dealt(1, scoring="vegas")) <= 1


def test_a_position_that_plays_itself_is_always_won():
    board = read_piles("1: KH / QS | 2: KS | stock: QH | home: KC KD JH JS", Rules())
    assert (win_rate(board), grade(board)) == (1, Difficulty.EASY)


def test_the_player_never_wins_a_lost_deal():
    for case in [case for case in VERDICTS if case["verdict"] == "unwinnable"][::3]:
        assert win_rate(dealt(case["deal"], case["draw"], case["passes"])) == 0, case


@pytest.mark.parametrize("rules", [each for each in RULE_SETS if each.passes], ids=str)
def test_with_limited_passes_every_grade_is_common_among_winnable_deals(rules):
    boards = (dealt(number, rules.draw, rules.passes) for number in count(1))
    winnable = (board for board in boards if solve(board, seconds=600, memory_mb=8).moves)
    grades = Counter(map(grade, islice(winnable, 30)))
    assert all(grades[difficulty] >= 4 for difficulty in Difficulty), grades


@pytest.mark.parametrize("draw", [1, 3])
def test_sifting_finds_a_deal_at_its_own_level_or_at_none(draw):
    found = 0
    for board in (dealt(number, draw) for number in range(1, 41)):
        level = level_of(draw, win_rate(board))
        matches = [each for each in LEVELS if has_level(board, each)]
        assert matches in ([], [level])
        assert grade(board) == band_of(level)
        found += len(matches)
    assert found >= 20
