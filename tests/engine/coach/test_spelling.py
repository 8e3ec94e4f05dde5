from engine import Card
from engine.coach.spelling import moves_of
from engine.moves import format_line
from engine.solver.cardsets import BITS
from tests.known import position

BOARD = position(
    "1: 4S | 2: 2C | 3: 9D | 4: JS | 5: KS | 6: KD | 7: KH | stock: 8S | waste: 3H"
    " | home: AC AD 2H AS",
    passes=3,
)


def to_columns(*codes):
    return format_line(moves_of(BOARD, frozenset(), [BITS[Card.parse(code)] for code in codes]))


def test_a_safe_card_goes_home_as_the_draws_pass_it():
    assert to_columns("8S") == "3H-F D 8S-3"


def test_a_safe_card_stays_if_the_way_needs_it_as_a_seat():
    line = to_columns("8S", "3H", "2C").split()
    assert [move for move in line if move != "D"] == ["8S-3", "3H-1", "2C-1"]
