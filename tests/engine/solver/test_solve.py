import re
import subprocess
import sys
import tracemalloc
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from itertools import count

import pytest

from engine import Deal, Rules
from engine.formats.position_text import read_piles
from engine.moves import format_line, parse_line
from engine.solver import Verdict, solve
from tests import referee
from tests.engine.solver.endgames import can_be_won, endgame
from tests.known import RULE_SETS, VERDICTS, WINS, dealt

AMPLE = 600
HARD = dealt(436)
"""Lost, which takes some 400,000 positions to prove."""


def test_known_deals_get_their_known_verdicts():
    lost = [case for case in VERDICTS if case["verdict"] == "unwinnable"]
    for case in VERDICTS[::8] + lost[::5]:
        solution = solve(dealt(case["deal"], case["draw"], case["passes"]), seconds=AMPLE)
        assert solution.verdict == case["verdict"], case
        assert bool(solution.moves) == (solution.verdict is Verdict.WINNABLE)


@pytest.mark.parametrize("rules", RULE_SETS, ids=str)
def test_endgames_agree_with_a_plain_search(rules):
    """A replayed win is its own proof, so most of the plain searching goes on the losses."""
    checked = []
    for seed in range(600):
        board = endgame(seed, rules, cards=7 + seed % 6)
        solution = solve(board, seconds=AMPLE)
        assert solution.verdict is not Verdict.UNKNOWN
        if not solution.moves or seed % 20 == 0:
            checked.append(can_be_won(board, most_positions=500))
            assert checked[-1] in (bool(solution.moves), None), seed
    assert checked.count(False) >= 10


@pytest.mark.parametrize("rules", RULE_SETS, ids=str)
def test_the_referee_accepts_every_line_within_the_limit_on_passes(rules):
    wins = 0
    for number in range(1, 200 if (rules.draw, rules.passes) == (3, 1) else 16):
        if moves := solve(dealt(number, rules.draw, rules.passes), seconds=AMPLE).moves:
            cards = str(Deal.numbered(number))
            assert referee.replay(cards, rules.draw, rules.passes, list(map(str, moves))).won
            wins += 1
    assert wins


def test_every_position_of_a_won_game_is_winnable():
    for game in WINS[::4]:
        board = dealt(game["deal"], game["draw"])
        for move in parse_line(game["moves"]):
            board = board.play(move)
            assert solve(board, seconds=AMPLE).verdict is Verdict.WINNABLE


def test_a_won_game_is_winnable_in_no_moves():
    solution = solve(read_piles("home: KC KD KH KS", Rules()), shorten=AMPLE)
    assert (solution.verdict, solution.moves) == (Verdict.WINNABLE, ())


@pytest.mark.parametrize("rules", RULE_SETS, ids=str)
def test_a_card_may_go_home_to_turn_up_another_and_come_straight_back(rules):
    text = "1: KC QH KD / QC | 2: KS QS 9H KH TH / JH | home: JC QD 8H JS"
    solution = solve(read_piles(text, rules), seconds=AMPLE, shorten=AMPLE)
    assert re.search("QC-F.* QC-[1-7]", format_line(solution.moves))


def test_a_later_pass_leaves_fewer_recycles():
    board = dealt(1, passes=3)
    assert solve(board, seconds=AMPLE).verdict is Verdict.WINNABLE
    drawn_out = replace(board, stock=(), waste=board.stock)
    assert solve(drawn_out, seconds=AMPLE).verdict is Verdict.WINNABLE
    assert solve(replace(drawn_out, pass_number=3), seconds=AMPLE).verdict is Verdict.UNWINNABLE


def test_it_stops_at_the_first_look_at_the_clock_after_its_time():
    ticks = count()
    solution = solve(HARD, seconds=10, clock=lambda: next(ticks))
    assert (solution.verdict, solution.moves) == (Verdict.UNKNOWN, ())
    assert solution.seconds <= 12


@pytest.mark.parametrize("memory_mb", [1, 4])
def test_it_stays_within_its_memory_and_gives_it_back(memory_mb):
    tracemalloc.start()
    try:
        solution = solve(HARD, seconds=AMPLE, memory_mb=memory_mb)
        left, peak = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
    assert solution.verdict is Verdict.UNKNOWN
    assert peak < memory_mb * 2**20 + 500_000
    assert left < 100_000


def test_an_easy_deal_touches_little_memory():
    tracemalloc.start()
    try:
        solve(dealt(1), seconds=AMPLE)
        assert tracemalloc.get_traced_memory()[1] < 500_000
    finally:
        tracemalloc.stop()


def test_threads_get_the_same_answers_as_one():
    def answer(number):
        return replace(solve(dealt(number, draw=3), seconds=AMPLE), seconds=0)

    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(answer, range(1, 41))) == list(map(answer, range(1, 41)))


def run_python(code):
    subprocess.run([sys.executable, "-c", code], check=True)


def test_only_the_solver_imports_numba():
    run_python("import sys, engine.review, bot.cli.solve; assert 'numba' not in sys.modules")


def test_nothing_is_left_to_compile_after_warming_up():
    run_python(
        """
from numba.core.dispatcher import Dispatcher
from engine.solver import difficulty, solve, warm_up
from tests.known import RULE_SETS, dealt

warm_up()
Dispatcher._compile_for_args = None
for rules in RULE_SETS:
    for number in range(1, 9):
        board = dealt(number, rules.draw, rules.passes)
        difficulty.grade(board)
        moves = solve(board, shorten=0.01).moves
        solve(board.play_all(moves[:-1]), shorten=0.01)
        solve(board.play_all(moves))
"""
    )
