import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine import AmbiguousMove, IllegalMove, KlondikeError, UnreadableText
from engine.cards import DECK
from engine.moves import format_line, parse_line
from engine.notation import describe, read_moves
from tests.known import WINS, dealt, position

BOARD = position("1: 7H | 2: KD | 3: 8S | 4: AS | 5: JC TH | 6: QD | waste: 7D | stock: 2S 9C 3D")


@pytest.mark.parametrize(
    ("moves", "texts"),
    [
        ("7H-3", ["7h 8s", "7H>8S", "7h to 8s", "7h on 8s", "7♥ → 8♠", "7♥\ufe0f 8♠\ufe0f", "7h"]),
        ("7H-3", ["seven of hearts to 3", "1 3", "13", "7h8s", "7h3", " 7H-3 ", "７ｈ ３", "1"]),
        ("7H-3", ["move the 7 of hearts onto column 3", "7h -> 3", "`7h 3`", "t1 t3", "1 on 3"]),
        ("7D-3", ["w 3", "waste to 3", "w3", "w", "7d"]),
        ("AS-F", ["as", "4 f", "4f", "A♠ → home", "ace", "as foundation", "asf"]),
        ("JC-6", ["5 6", "jc qd", "jcqd", "jack on queen", "5"]),
        ("KD-7", ["kd empty", "K♦ → empty", "king to an empty column", "2 7"]),
        ("D", ["d", "D", "draw", "d1", "draw a card"]),
        ("D D D", ["d3", "ddd", "d d d", "draw 3", "d x3", "d,d;d", "d\nd\r\nd"]),
        ("D 7H-3 AS-F", ["D 7H-3 AS-F", "d, 7h, as", "d 1 3 4 f", "draw then 7h 8s and as"]),
        ("AS-F 7H-3 D", ["as 7h-3 d", "as, 1 3 d"]),
        ("AS-F D 2S-F", ["as; d; waste home", "as, d, 2s as"]),
    ],
)
def test_people_can_type_a_move_in_many_ways(moves, texts):
    assert {text: format_line(read_moves(BOARD, text)) for text in texts} == dict.fromkeys(
        texts, moves
    )


def test_ten_is_typed_either_way():
    board = position("1: TH | 2: JC | 3: KS | 4: KH | 5: KD")
    assert {read_moves(board, t) for t in ("10h jc", "TH 2", "ten of hearts")} == {
        parse_line("TH-2")
    }


@pytest.mark.parametrize(
    ("text", "kind", "reason"),
    [
        ("7d 3, 7h 6", IllegalMove, "Step 2: 7♥ needs a black 8; column 6 ends in Q♦"),
        ("7h 9", IllegalMove, "columns run from 1 to 7"),
        ("7 3", IllegalMove, "Column 7 is empty"),
        ("8s", IllegalMove, "nowhere to go"),
        ("7h jc", IllegalMove, "not at the end of a column"),
        ("7h w", IllegalMove, "only by being drawn"),
        ("seven", AmbiguousMove, "7♦ → 8♠ or 7♥ → 8♠"),
        ("3 d", AmbiguousMove, "3♦"),
        ("7 on 8", AmbiguousMove, "7♦ → 8♠ or 7♥ → 8♠"),
        ("as f1", UnreadableText, "“f1”"),
        ("stock 3", UnreadableText, "w for the card"),
        ("undo", UnreadableText, "a command of its own"),
        ("7h to", UnreadableText, "where the card goes"),
        ("banana", UnreadableText, "“banana”"),
        ("  ", UnreadableText, "Name a move"),
        ("d0", UnreadableText, "starts at 1"),
        ("d501", UnreadableText, "at most 500"),
        ("d" + "9" * 5000, UnreadableText, "at most 500"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_refusal_names_the_step_and_the_cause(text, kind, reason):
    with pytest.raises(kind, match=reason):
        read_moves(BOARD, text)


@pytest.mark.parametrize("text", ["home", "3h"])
def test_a_card_comes_down_from_home_only_when_told_where(text):
    board = position("1: 4S | 2: KS | 3: KH | 4: KD | home: 3H")
    with pytest.raises(AmbiguousMove, match="name it and its column"):
        read_moves(board, text)
    assert format_line(read_moves(board, f"{text} 1")) == "3H-1"


def test_numbers_joined_by_on_may_be_ranks_and_are_never_guessed_at():
    assert format_line(read_moves(position("1: 4C | 2: 5H | 3: KS | 6: KH"), "4 on 5")) == "4C-2"
    with pytest.raises(AmbiguousMove, match="4♣ → 5♥ or 8♠ → 9♥"):
        read_moves(position("1: 4C | 2: 5H | 4: 8S | 5: 9H"), "4 on 5")


def test_a_refused_list_does_not_tell_what_it_would_have_shown():
    def refusal(text):
        with pytest.raises(IllegalMove) as caught:
            read_moves(BOARD, text)
        return str(caught.value)

    # The draw shows 2♠, while 9♣ stays in the stock.
    assert refusal("d, 2s 3") == refusal("d, 9c 3") == refusal("d, w 3")
    turned_up = BOARD.down[3][-1]
    assert turned_up.label not in refusal("as, qd 4")


@pytest.mark.parametrize("win", WINS[:4] + WINS[-4:], ids=lambda win: win["deal"])
def test_every_label_and_stored_move_reads_back_as_itself(win):
    board = dealt(win["deal"], win["draw"])
    assert format_line(read_moves(board, win["moves"])) == win["moves"]
    for step in parse_line(win["moves"]):
        for move in board.legal_moves():
            assert read_moves(board, describe(board, move)) == (move,)
            assert read_moves(board, str(move)) == (move,)
        board = board.play(step)


PIECES = [*" ,;>-1234567890dwfe♥♠", "to", "king", "home", " ", " ", *(c.code for c in DECK)]


@given(st.text(max_size=30) | st.lists(st.sampled_from(PIECES), max_size=8).map("".join))
def test_any_text_gives_legal_moves_or_a_short_refusal(text):
    try:
        moves = read_moves(BOARD, text)
    except KlondikeError as refusal:
        assert 10 < len(str(refusal)) < 250
    else:
        assert moves
        BOARD.play_all(moves)
