"""Small endgames are decided before the easier games are tried, so those are tested apart."""

import numpy as np
import pytest

from engine.solver import Verdict, solve
from engine.solver.deadlocks import dead_ends
from engine.solver.model import encode, with_spares
from engine.solver.search import Search
from tests.engine.solver.endgames import endgame, midgame
from tests.known import RULE_SETS, dealt


def search(layout, root, most_positions=20_000):
    found, verdict = Search(layout, root, 10_000_000), Verdict.UNKNOWN
    while verdict is Verdict.UNKNOWN and found.positions < most_positions:
        verdict = found.advance(most_positions, np.zeros(0, np.bool_), lambda: False)
    return verdict


def positions(rules):
    for seed in range(150):
        yield midgame(seed, rules) if seed % 5 == 0 else endgame(seed, rules, 15 + seed % 25)


@pytest.mark.parametrize("rules", RULE_SETS, ids=str)
def test_no_easier_game_is_lost_when_the_real_one_is_won(rules):
    won = [each for each in map(encode, positions(rules)) if search(*each) is Verdict.WINNABLE]
    assert len(won) >= 10
    for layout, root in won:
        assert not dead_ends(layout, root)[0]
        for kept in (0, 2, 3, 6, 9):
            assert search(*with_spares(layout, root, kept)) is not Verdict.UNWINNABLE


def test_spare_cards_change_nothing_in_draw_1_with_unlimited_passes():
    for board in positions(RULE_SETS[0]):
        layout, root = encode(board)
        verdicts = {search(layout, root), search(*with_spares(layout, root, 0))}
        assert verdicts != {Verdict.WINNABLE, Verdict.UNWINNABLE}


@pytest.mark.parametrize("rules", RULE_SETS, ids=str)
def test_no_move_leads_from_a_lost_position_to_a_win(rules):
    lost = [
        board
        for board in positions(rules)
        if search(*encode(board), most_positions=1000) is Verdict.UNWINNABLE
    ]
    assert len(lost) >= 10
    for board in lost:
        for move in board.legal_moves():
            assert search(*encode(board.play(move))) is not Verdict.WINNABLE


def test_columns_that_block_each_other_are_seen_without_a_long_search():
    solution = solve(dealt(7, draw=3), seconds=600)
    assert solution.verdict is Verdict.UNWINNABLE
    assert solution.positions < 10_000


def test_a_search_that_outgrows_its_arrays_loses_no_state():
    layout, root = with_spares(*encode(dealt(104)), 0)
    totals = set()
    for memory in (20_000_000, 50_000_000):
        found, verdict = Search(layout, root, memory), Verdict.UNKNOWN
        while verdict is Verdict.UNKNOWN:
            verdict = found.advance(1000, np.zeros(0, np.bool_), lambda: False)
        totals.add((verdict, found.positions))
    assert len(totals) == 1
