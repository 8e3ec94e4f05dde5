import pytest

from engine import Move
from engine.game import Game
from engine.moves import DRAW, format_line, parse_line
from engine.play.finishing import simple_finish
from engine.play.plans import after_tap, with_late_draws
from engine.play.taps import play_tap
from engine.play.usefulness import sort_moves
from tests.known import WINS, dealt, position


def test_buttons_get_the_useful_moves_and_the_menu_all_others():
    board = position("1: 9S 8H | 2: 9C | 3: 2C / KD | 4: 4S | waste: AS | home: 3H")
    useful, others = sort_moves(board)
    assert format_line(useful) == "AS-F KD-5"
    assert format_line(others) == "8H-2 KD-6 KD-7 3H-4"


def test_the_finish_is_found_through_a_draw_three_stock():
    board = position("1: KS QH | stock: KH QS JS KC | home: QC KD JH TS", draw=3)
    assert board.play_all(simple_finish(board)).won


def test_no_finish_is_claimed_when_the_waste_cannot_be_reached():
    board = position("waste: TS JS QS KS | home: KC KD KH 9S", draw=3, passes=1)
    assert simple_finish(board) == ()


@pytest.mark.parametrize("win", WINS, ids=lambda win: f"{win['deal']}-{win['draw']}")
def test_a_plan_followed_with_autoplay_gets_shorter_until_the_game_is_won(win):
    game = Game(dealt(win["deal"], win["draw"]))
    plan = with_late_draws(game.board, parse_line(win["moves"]))
    assert plan
    while plan:
        game = play_tap(game, plan[:1], autoplay=True)
        before, plan = plan, after_tap(plan, game.last_tap, game.board)
        assert len(plan) < len(before)
        assert game.board.play_all(plan).won


def test_a_card_that_goes_home_early_is_spared_its_stops_on_the_way():
    board = position("1: QS | 2: KH | stock: KS | home: KC KD QH JS")
    plan, tap = parse_line("QS-2 QS-F KH-F D KS-F"), parse_line("QS-F")
    assert format_line(after_tap(plan, tap, board.play_all(tap))) == "KH-F D KS-F"


def test_a_plan_is_kept_when_the_player_makes_its_moves_in_another_order():
    board = position("1: KH | stock: QS KS | home: KC KD QH JS")
    plan, tap = parse_line("KH-F D QS-F D KS-F"), parse_line("D")
    assert format_line(after_tap(plan, tap, board.play_all(tap))) == "KH-F QS-F D KS-F"


def test_a_plan_is_dropped_when_the_player_spoils_it():
    board = position("stock: QS KS | home: KC KD KH JS", passes=1)
    plan = parse_line("D QS-F D KS-F")
    assert after_tap(plan, [DRAW], board.play(DRAW)) == plan[1:]
    assert after_tap(plan, [DRAW, DRAW], board.play_all([DRAW, DRAW])) == ()
    assert with_late_draws(board, [Move.parse("KS-F")]) == ()
