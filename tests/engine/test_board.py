import random

import pytest

from engine import Board, Card, Deal, IllegalMove, Move, Rules, UnreadableText
from engine.cards import DECK
from engine.formats.position_text import format_position, read_piles
from engine.moves import DRAW, HOME, parse_line
from engine.scoring import time_bonus
from tests import referee
from tests.known import RULE_SETS, WINS, dealt, position


def assert_same(board, table):
    def codes(pile):
        return [card.code for card in pile]

    assert [codes(pile) for pile in board.down] == table.down
    assert [codes(pile) for pile in board.up] == table.up
    assert (codes(board.stock), codes(board.waste)) == (table.stock, table.waste)
    assert list(board.home) == list(table.home.values())
    assert (board.points, board.pass_number) == (table.points, table.current_pass)
    assert sorted(map(str, board.legal_moves())) == sorted(table.legal_moves())


@pytest.mark.parametrize("number", [1, 2, 999, 2**53 - 1])
def test_numbered_deals_are_the_referees(number):
    assert str(Deal.numbered(number)) == referee.deal(number)
    assert Deal.parse(referee.deal(number).lower()) == Deal.parse(str(number))


@pytest.mark.parametrize(
    ("text", "reason"),
    [("0", "run from 1"), (str(2**53), "run from 1"), ("AS", "has 2"), ("AS" * 52, "repeated: AS")],
)
def test_a_bad_deal_is_refused_with_its_fault(text, reason):
    with pytest.raises(UnreadableText, match=reason):
        Deal.parse(text)


@pytest.mark.parametrize("rules", RULE_SETS, ids=str)
def test_random_games_agree_with_the_referee_at_every_step(rules):
    rng = random.Random(str(rules))
    for number in range(1, 11):
        board = dealt(number, rules.draw, rules.passes, "vegas")
        table = referee.Table(referee.deal(number), rules.draw, rules.passes)
        for _ in range(250):
            assert_same(board, table)
            assert board.score == table.dollars
            assert read_piles(format_position(board), board.rules) == board
            if not (legal := board.legal_moves()):
                break
            guess = Move(rng.choice(DECK), rng.randint(0, HOME))
            if guess not in legal:
                with pytest.raises(IllegalMove):
                    board.play(guess)
            move = rng.choice(legal)
            board = board.play(move)
            table.play(str(move))


@pytest.mark.parametrize("win", WINS, ids=lambda win: f"{win['deal']}-{win['draw']}")
def test_known_wins_end_with_their_points(win):
    board = dealt(win["deal"], win["draw"])
    table = referee.Table(referee.deal(int(win["deal"])), int(win["draw"]))
    for move in parse_line(win["moves"]):
        board = board.play(move)
        table.play(str(move))
        assert_same(board, table)
    assert board.won
    assert board.score == int(win["points"])


@pytest.mark.parametrize(("scoring", "after"), [("standard", 150), ("vegas", -37)])
def test_bouncing_a_card_off_its_foundation_earns_nothing(scoring, after):
    board = position("1: 4S | 2: KS | 3: KH | 4: KD | home: 3H | points: 200", scoring=scoring)
    assert board.play_all(parse_line("3H-1 3H-F " * 10)).score == after


def test_a_draw_after_the_last_pass_is_refused_with_the_reason():
    board = dealt(1, draw=3, passes=3).play_all([DRAW] * 26)
    with pytest.raises(IllegalMove, match="spent: this game allows 3 passes"):
        board.play(DRAW)


@pytest.mark.parametrize(
    ("move", "reason"),
    [
        ("7H-3", "7♥ needs a black 8; column 3 ends in 8♦"),
        ("7H-7", "Only a King"),
        ("7H-F", "A♥ next"),
        ("KS-3", "K♠ needs an empty column"),
        ("KS-F", "one at a time"),
        ("AC-1", "covered at home"),
        ("9D-1", "covered in the waste"),
    ],
)
def test_a_refusal_names_the_rule(move, reason):
    board = position("1: 7H | 2: KS QH | 3: 8D | 4: 5C | waste: 9D 9H | home: 2C", draw=3)
    with pytest.raises(IllegalMove, match=reason):
        board.play(Move.parse(move))


def test_a_refusal_does_not_tell_where_an_unseen_card_is():
    board = dealt(5).play_all([DRAW] * 3)
    reasons = set()
    for card in (board.down[6][0], board.stock[0], board.waste[0]):
        with pytest.raises(IllegalMove) as refusal:
            board.play(Move(card, 0))
        reasons.add(str(refusal.value).replace(card.label, "it"))
    assert len(reasons) == 1


def test_the_time_bonus_stops_growing_at_thirty_seconds():
    assert [time_bonus(s) for s in (0, 30, 100.9)] == [23333, 23333, 7000]


def test_the_public_names_play_a_move():
    board = Board.deal(Deal.numbered(1), Rules(draw=3)).play(Move.parse("AS-F"))
    assert board.home_tops == (Card.parse("AS"),)
