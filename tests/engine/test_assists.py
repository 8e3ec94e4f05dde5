import pytest

from engine import IllegalMove, Move
from engine.assists import simple_finish, sort_moves
from engine.game import Game
from engine.moves import DRAW, format_line, parse_line
from engine.plans import after_tap, with_late_draws
from engine.taps import play_tap, skip
from tests.known import WINS, dealt, position

KINGS = "5: KC | 6: KD | 7: KH"


def tap(game, moves):
    return play_tap(game, parse_line(moves), autoplay=True)


def test_autoplay_sends_only_safe_cards_home_and_one_undo_takes_all_back():
    game = Game(position(f"1: 3H 2S | 2: 4H | 3: 4S | {KINGS} | stock: 9C | home: AC 2H AS"))
    played = tap(game, "D")
    assert format_line(played.last_tap) == "D 2S-F 3H-F"
    assert played.undo().board == game.board


@pytest.mark.parametrize(("draw", "moves"), [(1, "D AS-F"), (3, "D")])
def test_autoplay_takes_a_waste_card_only_at_draw_one(draw, moves):
    stock = "AS" if draw == 1 else "9C 9D AS"
    game = Game(position(f"1: 5S | 2: 5C | {KINGS} | stock: {stock}", draw=draw))
    assert format_line(tap(game, "D").last_tap) == moves


def test_autoplay_leaves_a_card_that_was_brought_down():
    game = tap(Game(position(f"1: 3S | 2: 2H | {KINGS} | stock: 9C 9D | home: AH")), "2H-F")
    assert format_line(tap(tap(game, "2H-1"), "D").line()).endswith("2H-1 D")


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
def test_a_plan_that_survives_autoplay_is_shorter_and_still_wins(win):
    game = Game(dealt(win["deal"], win["draw"]))
    plan = with_late_draws(game.board, parse_line(win["moves"]))
    assert plan
    while plan:
        game = play_tap(game, plan[:1], autoplay=True)
        before, plan = plan, after_tap(plan, game.last_tap, game.board)
        assert len(plan) < len(before)
        assert not plan or game.board.play_all(plan).won


def test_a_plan_is_dropped_when_the_player_spoils_it():
    board = position("stock: QS KS | home: KC KD KH JS", passes=1)
    plan = parse_line("D QS-F D KS-F")
    assert after_tap(plan, [DRAW], board.play(DRAW)) == plan[1:]
    assert after_tap(plan, [DRAW, DRAW], board.play_all([DRAW, DRAW])) == ()
    assert with_late_draws(board, [Move.parse("KS-F")]) == ()
