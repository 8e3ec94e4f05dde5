from dataclasses import replace

import pytest

from engine import Card, Move, Rules
from engine.cards import DECK
from engine.moves import DRAW, parse_line
from engine.positions import read_piles
from renderer.marks import Marks
from renderer.text import alt_text, text_board
from tests.known import WINS, dealt
from tests.renderer.scenes import FOUR_RUNS, TALLEST, views_of, win

SMALL = read_piles(
    "1: 3C 4C / 9S 8H | 3: KD | stock: 5C | waste: 2C 4D 5D 7C | home: 2H AS", Rules(3, 3)
).view()
QUEEN = Card.parse("QD")
WORDY = Marks((Move(QUEEN, 0), Move(QUEEN, 1)) * 250, QUEEN, Move(QUEEN, 2), Move(QUEEN, 3))


def test_the_text_board_has_a_line_for_each_pile_and_mark():
    marks = Marks(parse_line("D D 2H-F"), Card.parse("7C"), Move.parse("7C-1"), DRAW)
    assert text_board(SMALL, marks).splitlines() == [
        "**Stock:** 1 card, 2 recycles left",
        "**Waste:** 7 of clubs, over 5 of diamonds, 4 of diamonds, 1 more",
        "**Home:** 2 of hearts, Ace of spades",
        "**Column 1:** 2 face down, 9 of spades, 8 of hearts",
        "**Column 2:** empty",
        "**Column 3:** King of diamonds",
        *(f"**Column {column}:** empty" for column in "4567"),
        "**Last move:** 2 draws, 2 of hearts home",
        "**Selected:** 7 of clubs",
        "**Mistake:** draw",
        "**Hint:** 7 of clubs to column 1",
    ]


def test_alt_text_is_plain_sentences():
    text = alt_text(SMALL)
    assert "Column 1: 2 face down, 9 of spades, 8 of hearts. Column 2: empty." in text
    assert not set(text) & set("*\n♣♦♥♠")


@pytest.mark.parametrize(
    ("stock", "waste", "pass_number", "words"),
    [
        (5, 4, 2, "5 cards, 1 recycle left"),
        (5, 4, 3, "5 cards, last pass"),
        (0, 4, 1, "empty, 2 recycles left"),
        (0, 4, 3, "spent, no passes left"),
        (0, 0, 1, "empty"),
    ],
)
def test_the_stock_says_what_a_draw_would_do(stock, waste, pass_number, words):
    view = replace(SMALL, stock=stock, waste=waste, pass_number=pass_number)
    assert alt_text(view).startswith(f"Stock: {words}.")


def test_a_recycle_is_not_called_a_draw():
    empty = dealt(1).play_all([DRAW] * 24)
    assert alt_text(empty.view(), Marks(hint=DRAW)).endswith("Hint: recycle.")
    assert alt_text(empty.play(DRAW).view(), Marks(last=(DRAW,))).endswith("Last move: recycle.")


def test_a_win_says_so():
    won = views_of(*win(WINS[0]))[-1]
    assert "won" in alt_text(won)
    assert "won" in text_board(won)


@pytest.mark.parametrize("describe", [alt_text, text_board])
def test_every_visible_card_is_named_and_no_other(describe):
    for view in (*views_of(*win(WINS[-1]))[:-1], TALLEST.view(), FOUR_RUNS.view()):
        tops = [Card.of(height, suit) for suit, height in enumerate(view.home) if height]
        showing = {*view.fan, *tops, *(card for run in view.up for card in run)}
        text = describe(view).replace(" of ", " ")
        assert {card for card in DECK if card.words.replace(" of ", " ") in text} == showing


def test_the_limits_hold_beyond_the_worst_position():
    # Wordier than any real one: all 52 cards show, and every pile has hidden cards as well.
    view = replace(
        SMALL,
        up=tuple(DECK[3:][column::7] for column in range(7)),
        down=(6,) * 7,
        fan=DECK[:3],
        home=(0,) * 4,
        stock=12,
        waste=13,
    )
    for describe, limit in ((alt_text, 1024), (text_board, 1300)):
        text = describe(view, WORDY)
        assert len(text) <= limit
        assert "Hint" in text
        assert all(card.words.replace(" of ", " ") in text.replace(" of ", " ") for card in DECK)
