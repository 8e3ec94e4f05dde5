import random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine import AmbiguousMove, Card, IllegalMove, KlondikeError, UnreadableText
from engine.cards import DECK
from engine.knowledge import Knowledge
from engine.moves import format_line, parse_line
from engine.notation.english import describe, read_moves
from engine.notation.typed import InList, read_known, read_typed
from tests.known import WINS, dealt, position

BOARD = position("1: 7H | 2: KD | 3: 8S | 4: AS | 5: JC TH | 6: QD | waste: 7D | stock: 2S 9C 3D")


@pytest.mark.parametrize(
    ("moves", "texts"),
    [
        ("7H-3", ["7h 8s", "7H>8S", "7h to 8s", "7h on 8s", "7♥ → 8♠", "7♥\ufe0f 8♠\ufe0f", "7h"]),
        ("7H-3", ["seven of hearts to 3", "1 3", "13", "7h8s", "7h3", " 7H-3 ", "７ｈ ３", "1"]),
        ("7H-3", ["move the 7 of hearts onto column 3", "7h -> 3", "`7h 3`", "t1 t3", "1 on 3"]),
        ("7H-3", ["♥7 ♠8", "♥7♠8", "♥ 7 → ♠ 8", "h7 s8", "H7-S8", "h7s8", "h7 3", "hearts 7 to 3"]),
        ("7H-3", ["7:hearts: 8:spades:", ":seven: :hearts: :three:", "7 ♥ 8 ♠", "7 h 8 s", "1 ♠8"]),
        ("7H-3", ["“7h 8s”", "‘7h 8s’", "«7h 8s»", "**7h 8s**", "7h 8s.", "7h\u00a08s!", "٧h ٣"]),
        (
            "7H-3",
            ["7\ufe0f\u20e3♥\ufe0f 3\ufe0f\u20e3", "1\u20e33\u20e3", "7h ➡\ufe0f 8s", "7н 8ѕ"],
        ),
        ("7H-3", ["7h to 3rd column", "7h to the third column", "7h to column three", "7h 3rd"]),
        ("7H-3", ["7h from 1 to 3", "7h from column 1", "7h to 3 from 1", "from 1 move 7h to 3"]),
        (
            "7H-3",
            [
                "the card 7h to 3",
                "1st to 3rd",
                "7h to the third",
                "from the first",
                "from 1 to 3",
                "col. 1 to col #3",
                "please put 7h on a black 8",
            ],
        ),
        (
            "7D-3",
            ["d7 s8", "d7 to 3", "♦7", "the red 7 from the waste", "the 7 from the waste to 3"],
        ),
        ("7D-3", ["w 3", "waste to 3", "w3", "w", "7d"]),
        ("AS-F", ["as", "4 f", "4f", "A♠ → home", "ace", "as foundation", "asf", "sa", "a f"]),
        ("JC-6", ["5 6", "jc qd", "jcqd", "jack on queen", "5", "cj dq", "a black jack"]),
        ("KD-7", ["kd empty", "K♦ → empty", "king to an empty column", "2 7", "a king to e"]),
        ("D", ["d", "D", "draw", "d1", "draw a card"]),
        ("D D D", ["d3", "ddd", "d d d", "draw 3", "d x3", "d,d;d", "d\nd\r\nd"]),
        ("D D D", ["draw three", "draw 3 times", "draw three cards", "3 draws", "3x d", "d 3."]),
        ("D D AS-F", ["draw 2 then as", "draw twice, as", "draw two and as", "d2. as home."]),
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
        ("7h to column 8", UnreadableText, "Columns run from 1 to 7"),
        ("7h to 8th column", UnreadableText, "Columns run from 1 to 7"),
        ("7h from 2 to 3", IllegalMove, "not in the pile that you named"),
        ("7h from 3", IllegalMove, "not in the pile that you named"),
        ("w 7d to 3", AmbiguousMove, "7h from 1 to 3"),
        ("7h 1-3", AmbiguousMove, "7h from 1 to 3"),
        ("7h on 8s column 4", AmbiguousMove, "comma"),
        ("as foundation 1", AmbiguousMove, "comma"),
        ("1. as home 2. d", AmbiguousMove, "comma"),
        ("jc 12", IllegalMove, "not in the pile that you named"),
        ("7h to a 3", IllegalMove, "No column ends in a 3"),
        ("draw first", UnreadableText, "by its number"),
        ("first draw, then as", UnreadableText, "by its number"),
        ("as first", UnreadableText, "by its number"),
        ("draw 2 7h to 8s", AmbiguousMove, "comma"),
        ("draw 2 7h 8s", AmbiguousMove, "comma"),
        ("jc q d", AmbiguousMove, "Q♦"),
        ("6s 7 d", AmbiguousMove, "7♦"),
        ("move 1 card 7h to 3", UnreadableText, "“card”"),
        ("134", UnreadableText, "“134”"),
        ("13s", UnreadableText, "“13s”"),
        ("d13h", UnreadableText, "“d13h”"),
        ("aces", UnreadableText, "“aces”"),
        ("k d", AmbiguousMove, "K♦"),
        ("d6 c7", AmbiguousMove, "two ways"),
        ("h7 d8", IllegalMove, "8♦ is not at the end"),
        ("black 7", IllegalMove, "No 7♣ or 7♠ is showing"),
        ("7h ↛ 8s", UnreadableText, "cannot read"),
        ("8s <- 7h", UnreadableText, "cannot read"),
        ("recycle", IllegalMove, "nothing to recycle"),
        ("kd on ace", IllegalMove, "ends in an Ace|needs an empty"),
        ("as f1", UnreadableText, "“f1”"),
        ("stock: 3", UnreadableText, "name the card to draw to"),
        ("Stock: 9c 5", IllegalMove, "You have not seen 9♣"),
        ("d, Stock: 2s f", IllegalMove, "Step 2: You have not seen 2♠"),
        ("7h (column 3)", UnreadableText, "without brackets"),
        ("draw (3 times)", UnreadableText, "without brackets"),
        ("7h 3 (then as)", UnreadableText, "cannot read"),
        ("7h 3 (-100), as", UnreadableText, "cannot read"),
        ("7h 8s, 2 more", UnreadableText, "“more”"),
        ("stock 3", UnreadableText, "w for the card"),
        ("undo", UnreadableText, "a command of its own"),
        ("7h to", UnreadableText, "where the card goes"),
        ("banana", UnreadableText, "“banana”"),
        ("  ", UnreadableText, "Name a move"),
        ("d0", UnreadableText, "starts at 1"),
        ("d501", UnreadableText, "at most 500"),
        ("13" * 5000, UnreadableText, "“13131313"),
        ("d " * 100_000, UnreadableText, "at most 500"),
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


@pytest.mark.parametrize("text", ["7h to 4th column", "7h 4th", "7h to 4 th column", "7H 4TH"])
def test_an_ordinal_is_never_the_ten_of_hearts(text):
    board = position("1: 7H | 2: TH | 3: JC | 4: 8S")
    assert format_line(read_moves(board, text)) == "7H-4"


def test_the_ordinal_that_played_a_second_card_in_deal_47():
    assert format_line(read_moves(dealt(47), "7h to 4th column")) == "7H-4"


def test_no_column_ends_in_an_8():
    with pytest.raises(IllegalMove, match="ends in an 8;"):
        read_moves(position("1: 7H | 2: KS | 3: KH | 4: KD"), "7h 8")


def test_a_card_goes_only_on_its_own_foundation():
    board = position("1: 2S | 2: KS | 3: KH | 4: KD | home: AS AH")
    assert format_line(read_moves(board, "2s on as")) == "2S-F"
    with pytest.raises(IllegalMove, match="A♥ is home"):
        read_moves(board, "2s on ah")


def test_d4_draws_and_says_how_to_name_the_card_if_it_shows():
    typed = read_typed("D4", dealt(4))
    assert format_line(typed.moves) == "D D D D"
    assert list(map(str, typed.notes)) == ["“d4” means 4 draws. To move 4♦, write “4d”."]
    assert read_typed("d4", BOARD).notes == read_typed("draw 4", dealt(4)).notes == ()


def test_c4_is_a_column_and_says_how_to_name_the_card_if_it_shows():
    typed = read_typed("c4", position("1: 4C | 2: 5H | 3: KS | 4: AS"))
    assert format_line(typed.moves) == "AS-F"
    assert list(map(str, typed.notes)) == ["“c4” means column 4. For 4♣, write “4c”."]


def test_cards_are_counted_in_threes_at_draw_3():
    board = dealt(1, draw=3)
    counts = {text: len(read_moves(board, text)) for text in ("draw 3 cards", "draw 6 cards", "d3")}
    assert counts == {"draw 3 cards": 1, "draw 6 cards": 2, "d3": 3}
    with pytest.raises(UnreadableText, match="cannot draw 4 cards"):
        read_moves(board, "draw 4 cards")


@pytest.mark.parametrize(
    ("text", "foresaw"),
    [
        ("d3, 7h 8s, as", False),
        ("as, seven from 1", False),
        ("as, d, 2s", True),
        ("as, d, w home", True),
        ("d2, as", False),
    ],
)
def test_a_list_foresees_if_it_plays_a_card_that_it_turned_up(text, foresaw):
    assert read_typed(text, BOARD).foresaw is foresaw


def test_a_card_seen_before_an_undo_is_not_foreseen():
    assert not read_typed("as, d, 2s", BOARD, seen=1 << Card.parse("2S")).foresaw


def test_building_on_a_card_just_turned_up_is_foresight_unless_a_seen_card_would_do():
    board = position("1: 8C / AS | 2: 7H | 3: 8S | 4: KS | 5: KH")
    assert read_typed("as, 7h 1", board).foresaw
    modest = read_typed("as, 7h", board)
    assert (format_line(modest.moves), modest.foresaw) == ("AS-F 7H-3", False)


def test_a_wrong_guess_is_played_up_to_the_card_that_it_asked_about():
    typed = read_typed("d, w 6, as", BOARD)
    assert (format_line(typed.moves), typed.foresaw, typed.whole) == ("D", False, False)
    assert str(typed.notes[0]).startswith("The list stopped before step 2: 2♠ needs a red 3")
    with pytest.raises(IllegalMove) as refusal:
        read_moves(BOARD, "d, w 6, as")
    assert "2♠" not in str(refusal.value)


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("d, w home, 1 w", "Step 3: Cards reach the waste only by being drawn."),
        ("d, w home, 1 6", "Step 3: 7♥ needs a black 8; column 6 ends in Q♦."),
        ("d, 2s 3", str(InList.NOT_POSSIBLE(step=2))),
        ("d, 9c 3", str(InList.NOT_POSSIBLE(step=2))),
        ("d, 7d 3", "Step 2: 7♦ is not showing; only a face-up card can move."),
    ],
)
def test_a_list_that_could_never_work_is_refused_whole(text, reason):
    with pytest.raises(IllegalMove) as refusal:
        read_typed(text, BOARD)
    assert str(refusal.value) == reason


@pytest.mark.parametrize(
    ("text", "moves"),
    [
        ("Stock: 9♣ → 10♥", "D D 9C-5"),
        ("A♠ → home, Stock: 2♠ → home (2 moves)", "AS-F D 2S-F"),
        ("Stock: 9♣ → 10♥, Stock: 7♦ → 8♠ (-100, 1 pass)", f"D D 9C-5 {'D ' * 8}7D-3"),
        ("Stock: 7♥ → 8♠, 9♣ → 10♥", "7H-3 D D 9C-5"),
        ("d8, Recycle (-$5, 1 free recycle)", "D D D D D D D D D"),
        ("Draw 9 times (-100)", "D D D D D D D D D D"),
        ("draw 9", "D D D D D D D D D"),
    ],
)
def test_a_label_draws_on_to_the_seen_cards_that_it_names(text, moves):
    typed = read_typed(text, BOARD, seen=sum(1 << card for card in BOARD.stock))
    assert (format_line(typed.moves), typed.foresaw, typed.notes) == (moves, False, ())


def test_a_seen_card_that_drawing_skips_is_refused():
    board = dealt(1, draw=3)
    with pytest.raises(IllegalMove, match="Drawing cannot bring K♥"):
        read_typed("Stock: kh", board, seen=sum(1 << card for card in board.stock))


def test_an_unseen_card_is_refused_alike_wherever_it_lies():
    for card in Knowledge.of(dealt(1)).unseen():
        refusal = IllegalMove, (InList.NOT_SEEN(card=card),)
        assert answer(f"Stock: {card.code} home", dealt(1)) == refusal


def answer(text, board):
    try:
        return read_typed(text, board)
    except KlondikeError as refusal:
        return type(refusal), refusal.args


def any_step(chance, board):
    """Mostly a legal move, in one of its spellings."""
    names = [*"1234567wfe", "king", "red 7", "", chance.choice(DECK).code]
    move = chance.choice(board.legal_moves())
    if chance.random() < 0.2:
        return (
            f"{chance.choice(names[:8])} {chance.choice(['', 'on'])} {chance.choice(names)}",
            board,
        )
    if board.waste and chance.random() < 0.1:
        return f"Stock: {chance.choice(board.waste + board.stock).code}", board
    spellings = [str(move)]
    if move.card:
        source = "1234567fw"[board.pile_of(move.card)]
        spellings += [move.card.code, source, f"{source} {str(move)[-1]}"]
    return chance.choice(spellings), board.play(move)


@pytest.mark.parametrize("draw", [1, 3])
def test_no_answer_depends_on_a_card_that_stays_unseen(draw):
    chance = random.Random(draw)
    kinds = set()
    for number in range(1, 250):
        board = dealt(number, draw)
        for _ in range(chance.randrange(30)):
            board = board.play(chance.choice(board.legal_moves()))
        steps, after = [], board
        for _ in range(chance.randint(2, 7)):
            step, after = any_step(chance, after)
            steps.append(step)
        text, known = ", ".join(steps), Knowledge.of(board)
        first = answer(text, board)
        unseen = known.unseen()
        twin = known.imagined(chance.sample(unseen, len(unseen)))
        second = answer(text, twin)
        if isinstance(first, tuple) or isinstance(second, tuple):
            assert first == second, text
            kinds.add("refused")
            continue
        assert (read_known(text, known) is None) == (first.foresaw or not first.whole)
        # Shuffle only what the moves that were played left unseen: nothing may change.
        left = set(Knowledge.of(board.play_all(first.moves)).unseen())
        spare = iter(chance.sample(sorted(left), len(left)))
        hidden = [card for pile in (*board.down, board.stock) for card in pile if card in unseen]
        twin = known.imagined(next(spare) if card in left else card for card in hidden)
        assert answer(text, twin) == first, text
        kinds.add("foresaw" if first.foresaw else "whole" if first.whole else "stopped")
    assert kinds == {"refused", "foresaw", "whole", "stopped"}


@pytest.mark.parametrize("stray", ["banana", "x", "?", "0", "99", "not", "🙂", "ю"])
def test_no_part_of_a_text_is_ignored(stray):
    words = ["move", "7h", "to", "column", "3", "then", "as", "home"]
    for at in range(len(words) + 1):
        with pytest.raises(KlondikeError):
            read_moves(BOARD, " ".join([*words[:at], stray, *words[at:]]))


@pytest.mark.parametrize("win", WINS[:4] + WINS[-4:], ids=lambda win: win["deal"])
def test_every_label_and_stored_move_reads_back_as_itself(win):
    board = dealt(win["deal"], win["draw"])
    assert format_line(read_moves(board, win["moves"])) == win["moves"]
    for step in parse_line(win["moves"]):
        for move in board.legal_moves():
            assert read_moves(board, describe(board, move)) == (move,)
            assert read_moves(board, str(move)) == (move,)
        board = board.play(step)


def test_every_stored_line_can_be_typed():
    for win in WINS[::3]:
        assert (
            format_line(read_moves(dealt(win["deal"], win["draw"]), win["moves"])) == win["moves"]
        )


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
