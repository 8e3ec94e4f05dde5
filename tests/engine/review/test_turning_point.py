import random
from itertools import count

from engine.moves import DRAW
from engine.review.turning_point import Finding, find_turning_point
from engine.solver import Solution, Verdict, solve
from tests.known import RULE_SETS, dealt

UNKNOWN = Solution(Verdict.UNKNOWN, (), 0, 0)


def solver(board, _seconds):
    """Bounded by memory and not by time, so that it answers the same on any machine."""
    return solve(board, seconds=600, memory_mb=4)


def stopped_clock():
    return 0.0


def review(start, line, solver=solver):
    return find_turning_point(start, line, solver, 1.0, stopped_clock)


def spoiled_games():
    """Games that follow a win, make one losing move, and wander on: start, line and its index."""
    for seed in count(1):
        chance, rules = random.Random(seed), RULE_SETS[seed % 6]
        start = board = dealt(seed, rules.draw, rules.passes)
        win = solve(start, seconds=600, memory_mb=1).moves
        for index, right in enumerate(win[:40]):
            move = chance.choice(board.legal_moves())
            after = board.play(move)
            if move != right and solve(after, seconds=600, memory_mb=1).verdict == "unwinnable":
                line = [*win[:index], move]
                while len(line) < index + 40 and (moves := after.legal_moves()):
                    line.append(chance.choice(moves))
                    after = after.play(line[-1])
                yield start, line, index
                break
            board = board.play(right)


def test_it_names_the_move_that_spoiled_each_of_30_games():
    undecided = 0
    for _, (start, line, index) in zip(range(30), spoiled_games(), strict=False):
        point = review(start, line)
        if point.finding is Finding.UNDECIDED:
            undecided += 1
            continue
        assert (point.finding, point.index, point.losing_move) == (Finding.LOST, index, line[index])
        assert point.board == start.play_all(line[:index])
        assert point.board.play_all(point.winning_line).won
    assert undecided <= 1


def test_a_game_that_can_still_be_won_comes_with_its_line():
    for line in ([], [DRAW] * 3):
        point = review(dealt(1), line)
        assert (point.finding, point.index) == (Finding.STILL_WINNABLE, len(line))
        assert dealt(1).play_all([*line, *point.winning_line]).won


def test_a_lost_deal_is_nobodys_fault():
    for line in ([], [DRAW] * 5):
        point = review(dealt(7, passes=3), line)
        assert (point.finding, point.index, point.proved_lost) == (
            Finding.NEVER_WINNABLE,
            None,
            True,
        )


def test_nothing_is_claimed_when_nothing_is_decided():
    point = review(dealt(1, passes=1), [DRAW] * 5, lambda board, seconds: UNKNOWN)
    assert (point.finding, point.index, point.proved_lost) == (Finding.UNDECIDED, None, False)


def drawing_loses(at, undecided):
    """A solver for a game of draws alone, which the draw of index `at` loses."""

    def pretend(board, _seconds):
        if len(board.waste) in undecided:
            return UNKNOWN
        return Solution(
            Verdict.WINNABLE if len(board.waste) <= at else Verdict.UNWINNABLE, (), 0, 0
        )

    return pretend


def test_it_works_round_undecided_positions():
    undecided = set(range(25)) - {5, 6}
    point = review(dealt(1, passes=1), [DRAW] * 24, drawing_loses(5, undecided))
    assert (point.finding, point.index) == (Finding.LOST, 5)


def test_an_undecided_turning_point_still_gives_the_last_win_proved():
    point = review(dealt(1, passes=1), [DRAW] * 24, drawing_loses(9, {8, 9}))
    assert (point.finding, point.index, point.losing_move) == (Finding.UNDECIDED, 7, None)
    assert point.proved_lost


def test_it_keeps_to_its_budget():
    spent = [0.0]

    def slow(_board, seconds):
        spent.append(spent[-1] + seconds)
        return UNKNOWN

    find_turning_point(dealt(1, passes=1), [DRAW] * 24, slow, 2.0, lambda: spent[-1])
    assert spent[-1] == 2.0


def test_5000_moves_that_can_be_reversed_cost_one_solve():
    asked = []

    def counting(board, seconds):
        asked.append(board)
        return solver(board, seconds)

    assert review(dealt(7), [DRAW] * 5000, counting).finding is Finding.NEVER_WINNABLE
    assert len(asked) == 1
