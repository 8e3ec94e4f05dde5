import statistics
from dataclasses import replace
from itertools import accumulate, count

import pytest

from engine import Board, Deal, Rules
from engine.formats.position_text import read_piles
from engine.solver import Verdict, solve
from tests.engine.solver.endgames import endgame, midgame
from tests.known import HARD_TO_SHORTEN, RULE_SETS, SHORTEST, dealt


def shortened(board):
    """Little memory bounds the beam's width, and so the work, without a clock."""
    return solve(board, seconds=600, shorten=600, memory_mb=4)


@pytest.mark.parametrize("draw", "13")
def test_lines_are_close_to_the_shortest_known(draw):
    cases = [case for case in SHORTEST if case["draw"] == draw][:20]
    ratios = [len(shortened(dealt(c["deal"], draw)).moves) / int(c["moves"]) for c in cases]
    assert statistics.median(ratios) < 1.03


def test_recycles_are_spared():
    ends = [board.play_all(shortened(board).moves) for board in map(dealt, range(1, 7))]
    assert statistics.median(end.pass_number for end in ends) <= 3


@pytest.mark.parametrize("rules", RULE_SETS, ids=str)
def test_a_short_line_from_any_position_wins_and_repeats_no_position(rules):
    boards = [midgame(seed, rules) for seed in range(8)]
    for board in boards + [endgame(seed, rules, 25) for seed in range(20)]:
        solution = shortened(board)
        if solution.verdict is Verdict.WINNABLE:
            line = list(accumulate(solution.moves, Board.play, initial=board))
            assert line[-1].won
            assert len({replace(b, points=0, pass_number=1) for b in line}) == len(line)


def test_it_stops_early_when_there_is_nothing_to_gain():
    board = read_piles("1: KH QS | 2: KS QH | home: KC KD JH JS", Rules())
    ticks = count()
    solution = solve(board, seconds=100, shorten=100, clock=lambda: next(ticks))
    assert len(solution.moves) == 4
    assert solution.seconds < 10


@pytest.mark.parametrize("shorten", [1, 3, 6])
def test_it_returns_a_win_whenever_its_time_runs_out(shorten):
    board, ticks = dealt(1), count()
    solution = solve(board, seconds=100, shorten=shorten, clock=lambda: next(ticks))
    assert board.play_all(solution.moves).won
    assert solution.seconds < shorten + 12


def test_a_deal_whose_tempting_steps_lose_is_shortened_too():
    assert len(shortened(Board.deal(Deal.parse(HARD_TO_SHORTEN))).moves) <= 132 * 1.1
