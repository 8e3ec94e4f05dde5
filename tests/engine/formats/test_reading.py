import json
import re
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine import Card, Deal, Rules, UnreadableText
from engine.formats.position_text import format_position
from engine.formats.reading import Format, TwoDeals, read_layout
from engine.knowledge import Knowledge
from engine.moves import parse_line
from tests.known import WINS, dealt

FOLDER = Path(__file__).parents[2] / "data" / "deal-1"
SAMPLES = {path.stem: path.read_text(encoding="utf-8") for path in sorted(FOLDER.iterdir())}
DEAL = str(Deal.numbered(1))
MIDDLE = dealt(1).play_all(parse_line(WINS[0]["moves"])[:40])


def read(text, form=None):
    return read_layout(text, Rules(), form)


def with_symbols(text):
    symbols = dict(zip("CDHS", "♣♦♥♠", strict=True))
    return re.sub(r"([2-9ATJQK0])([CDHS])", lambda m: f"{m[1]}{symbols[m[2]]}\ufe0f", text)


SPELLINGS = {
    "as it is": str,
    "lower case": str.lower,
    "upper case": lambda text: text if "{" in text else text.upper(),
    "tens": lambda text: re.sub("T([CDHS])", r"10\1", text),
    "numbers": lambda text: re.sub(
        r'(?<=")[AJQK](?=[CDHScdhs]")', lambda m: str("-A23456789TJQK".index(m[0])), text
    ),
    "comments": lambda text: f"#3 = my best try\n{text.rstrip()}  # Won\n// The end",
    "symbols": lambda text: text if "{" in text else with_symbols(text),
    "CR": lambda text: text.replace("\n", "\r"),
    "CRLF and blank lines": lambda text: "\r\n" + text.replace("\n", " \r\n\r\n"),
    "indented": lambda text: re.sub("(?m)^", "\t", text),
}


@pytest.mark.parametrize("spelling", SPELLINGS)
def test_every_format_gives_deal_1(spelling):
    whole = [SAMPLES[name] for name in ("digits", "pysol", "solvitaire", "piles")]
    for text in (*whole, DEAL, format_position(dealt(1))):
        layout = read(SPELLINGS[spelling](text))
        assert (layout.board(), layout.name) == (dealt(1), DEAL)
        assert layout.knowledge() == Knowledge.of(dealt(1))


def test_klondike_solvers_talon_has_its_waste_before_the_arrow():
    text = SAMPLES["pysol"].replace("2D KH 3C", "KH 2D ==> 3C").replace("2H\n", "2H <==\n")
    board, drawn = read(text).board(), dealt(1).play_all(parse_line("D D"))
    assert (board.waste, board.stock) == (drawn.waste, drawn.stock)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("hello", "not a deal in any format"),
        ("a long line of words that are not cards, and that goes on and on", "not a deal in any"),
        ('<?xml version="1.0"?>\n<kpat-game game-type="klondike" deal-number="7"/>', "KPat"),
        ('<dealer xmlns:k="urn:k" id="0" number="7"/>', "KPat"),
        ("4D " * 10_000, "too long"),
    ],
    ids=lambda text: text[:20],
)
def test_a_text_in_no_known_format_is_told_so(text, cause):
    with pytest.raises(UnreadableText, match=cause):
        read(text)


def test_separate_cards_could_be_two_deals_until_the_format_is_given():
    with pytest.raises(TwoDeals, match=r"--format columns .* --format rows"):
        read(SAMPLES["rows"])
    assert read(SAMPLES["rows"], Format.ROWS).name == DEAL
    assert read(SAMPLES["rows"], Format.COLUMNS).name == "".join(SAMPLES["rows"].split())
    assert read("1", Format.ROWS).board() == dealt(1)


def test_a_fresh_deal_need_not_mark_its_face_down_cards():
    json_in_capitals = re.sub(r'[cdhs]"(?=[],])', lambda m: m[0].upper(), SAMPLES["solvitaire"])
    assert read(json_in_capitals).name == read(re.sub("[<>]", "", SAMPLES["pysol"])).name == DEAL


def test_a_position_from_a_phone_keeps_its_stock_and_its_blanks():
    known = read(SAMPLES["phone"]).knowledge()
    assert known.stock == dealt(1).stock
    assert (known.down, known.up) == (tuple((None,) * n for n in range(7)), dealt(1).up)
    with pytest.raises(UnreadableText, match=r"21 cards are \?\?"):
        read(SAMPLES["phone"]).board()


def test_any_knowledge_reads_back_from_its_text():
    board = dealt(1)
    for move in parse_line(WINS[0]["moves"]):
        board = board.play(move)
        known = Knowledge.of(board, seen=1 << Card.parse("TH") | 1 << Card.parse("2H"))
        assert read(format_position(known)).knowledge() == known
        assert read(format_position(board)).board() == board


def test_one_blank_is_the_card_left_over():
    assert read(format_position(MIDDLE).replace("TH", "??")).board() == MIDDLE


def test_a_game_in_progress_from_another_program_hides_what_is_face_down():
    def codes(pile):
        return [card.code for card in pile]

    columns = list(zip(MIDDLE.down, MIDDLE.up, strict=True))
    solvitaire = {
        "tableau piles": [[c.lower() for c in codes(down)] + codes(up) for down, up in columns],
        "stock": codes(MIDDLE.stock)[::-1],
        "waste": codes(MIDDLE.waste),
        "foundation": [codes([top]) for top in MIDDLE.home_tops],
    }
    heights = zip("CDHS", MIDDLE.home, strict=True)
    pysol = [
        "Foundations: " + " ".join(f"{suit}-{'0A23456789TJQK'[n]}" for suit, n in heights),
        f"Talon: {' '.join(codes(MIDDLE.stock))}\nWaste: {' '.join(codes(MIDDLE.waste))}",
        *(" ".join([":", *(f"<{card}>" for card in down), *codes(up)]) for down, up in columns),
    ]
    for text in (json.dumps(solvitaire, indent=2), "\n".join(pysol)):
        layout = read(text)
        board = layout.board()
        assert (board.down, board.up, board.home) == (MIDDLE.down, MIDDLE.up, MIDDLE.home)
        assert (board.stock, board.waste) == (MIDDLE.stock, MIDDLE.waste)
        assert not any(card for pile in layout.knowledge().down for card in pile)


@pytest.mark.parametrize(
    ("name", "old", "new", "cause"),
    [
        ("digits", "042", "", "156 of them; this has 153"),
        ("digits", "042", "045", "Card 1 is 045"),
        ("digits", "042", "084", "repeated: 8S; missing: 4D"),
        ("rows", "4D ", "", "this has 51"),
        ("rows", "4D", "4X", "'4X' is not a card"),
        ("pysol", "4D\n", "", "7 columns; this has 6"),
        ("pysol", "<8S> TC", "8S <TC>", "column 2, the cards in <> must come first"),
        ("solvitaire", "}", "", "not whole JSON"),
        ("solvitaire", '"stock"', '"cells"', "'cells' is not a part"),
        ("solvitaire", '"4D"', "4", "a pile is a list"),
        ("solvitaire", '"8s", "10C"', '"8S", "10c"', "Column 2 has a face-down card on"),
        ("phone", "2: ?? 10C", "2: 10C", "51 cards, not 52"),
        ("phone", "2: ?? 10C", "2: 10C ??", r"no \?\? in column 2"),
        ("phone", "2: ?? 10C", "2: 8S 10C", "marked as face down"),
        ("phone", "2: ?? 10C", "2: ?? 4D", "repeated: 4D"),
        ("phone", "2:", "1:", "field 1 is given twice"),
        ("phone", "stock: 2D,", "waste: ?? | stock:", r"no \?\? in the waste"),
        ("phone", "stock", "stack", "'stack' is not one of the fields"),
    ],
)
def test_a_fault_is_named(name, old, new, cause):
    with pytest.raises(UnreadableText, match=cause):
        read(SAMPLES[name].replace(old, new, 1))


@pytest.mark.parametrize("text", ["Game: 12", "Game 12", "https://example.org/klondike?game=12"])
def test_another_programs_number_is_not_taken_for_ours(text):
    with pytest.raises(UnreadableText, match="Another program's game number"):
        read(text)


@given(
    st.sampled_from(sorted(SAMPLES.values())),
    st.integers(0, 400),
    st.integers(0, 4),
    st.text('1T?sH:|/<>-[]{}", \n', max_size=3),
    st.none() | st.sampled_from(Format),
)
def test_a_damaged_text_is_a_whole_deck_or_a_one_line_refusal(text, at, cut, added, form):
    try:
        layout = read(text[:at] + added + text[at + cut :], form)
    except UnreadableText as refusal:
        assert "\n" not in str(refusal)
    else:
        board = layout.written.imagined()
        assert read(format_position(board)).board() == board
