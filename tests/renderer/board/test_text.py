import re
from dataclasses import replace

import pytest

from engine import Card, Move, Rules
from engine.cards import DECK
from engine.formats.position_text import read_piles
from engine.knowledge import Knowledge
from engine.language import Reader, card_in_words, reading_as
from engine.moves import DRAW, parse_line
from renderer.board.marks import NO_MARKS, Marks
from renderer.looks import Look
from renderer.requests import BoardPicture, describe, in_words
from tests.known import WINS, dealt
from tests.renderer.scenes import EVERY_CARD, FOUR_RUNS, FULLEST, WORDY_READER, positions_of, win

SMALL = Knowledge.of(
    read_piles(
        "1: 3C 4C / 9S 8H | 3: KD | stock: 5C | waste: 2C 4D 5D 7C | home: 2H AS", Rules(3, 3)
    )
)
QUEEN = Card.parse("QD")
LONG_LINE = (Move(QUEEN, 0), Move(QUEEN, 1)) * 250
MOST_MARKS = Marks(LONG_LINE, QUEEN, LONG_LINE, LONG_LINE)


def alt_text(knowledge, marks=NO_MARKS, seen_stock=True):
    return describe(BoardPicture(knowledge, marks), Look(seen_stock=seen_stock))


def text_board(knowledge, marks=NO_MARKS, seen_stock=True):
    return in_words(BoardPicture(knowledge, marks), Look(seen_stock=seen_stock))


def named(text):
    return {
        card
        for card in DECK
        if card.label in text or re.search(rf"\b{card_in_words(card)}\b", text)
    }


def test_the_text_board_has_a_line_for_each_pile_and_mark():
    marks = Marks(parse_line("D D 2H-F"), Card.parse("7C"), Move.parse("7C-1"), DRAW)
    with reading_as(Reader(cards_in_words=True)):
        assert text_board(SMALL, marks).splitlines() == [
            "**Stock:** 1 card, 2 recycles left",
            "**Waste:** 7 of clubs, over 5 of diamonds, 4 of diamonds, 1 more",
            "**Home:** 2 of hearts, Ace of spades",
            "**Column 1:** 2 face down, 9 of spades, 8 of hearts",
            "**Column 2:** no cards",
            "**Column 3:** King of diamonds",
            *(f"**Column {column}:** no cards" for column in "4567"),
            "**Passed, in order:** 2 of clubs, 4 of diamonds, 5 of diamonds; 7 of clubs",
            "**After a recycle:** 5 of diamonds",
            "**Last move:** turn the stock, 2 of hearts home",
            "**Selected:** 7 of clubs",
            "**Mistake:** draw",
            "**Hint:** 7 of clubs to column 1",
        ]


def test_alt_text_is_plain_sentences():
    text = alt_text(SMALL)
    assert "Column 1: 2 face down, 9 of spades, 8 of hearts. Column 2: no cards." in text
    assert not set(text) & set("*\n♣♦♥♠")


def test_the_coming_cards_are_in_threes_with_the_unseen_ones_summed_up():
    board = read_piles("1: KS | waste: AD | stock: 2D 3D 4D 5D 6D 7D 8D 9D", Rules(3))
    seen = sum(1 << card for card in board.stock[:3])
    assert text_board(Knowledge.of(board, seen)).splitlines()[-4:] == [
        "**Passed, in order:** A♦",
        "**Coming:** 2♦, 3♦, 4♦; 5 unseen",
        "**Drawing reaches:** 4♦",
        "**After a recycle:** 3♦",
    ]


@pytest.mark.parametrize(
    ("stock", "waste", "pass_number", "words"),
    [
        (5, 4, 2, "5 cards, 1 recycle left"),
        (5, 4, 3, "5 cards, last pass"),
        (0, 4, 1, "no cards, 2 recycles left"),
        (0, 4, 3, "spent, no passes left"),
        (0, 0, 1, "no cards"),
    ],
)
def test_the_stock_says_what_a_draw_would_do(stock, waste, pass_number, words):
    piles = {"stock": (None,) * stock, "waste": SMALL.waste[:waste]}
    assert alt_text(replace(SMALL, pass_number=pass_number, **piles)).startswith(f"Stock: {words}.")


def test_a_recycle_is_not_called_a_draw():
    *_, empty, recycled = positions_of(dealt(1), [DRAW] * 25)
    assert alt_text(empty, Marks(hint=DRAW)).endswith("Hint: recycle.")
    assert alt_text(recycled, Marks(last=(DRAW,))).endswith("Last move: recycle.")


def test_a_win_says_so():
    won = positions_of(*win(WINS[0]))[-1]
    assert "won" in alt_text(won)
    assert "won" in text_board(won)


@pytest.mark.parametrize("seen_stock", [False, True])
@pytest.mark.parametrize("text_of", [alt_text, text_board])
def test_every_card_in_the_picture_is_named_and_no_other(text_of, seen_stock):
    hardest = Knowledge.of(FULLEST, EVERY_CARD), Knowledge.of(FOUR_RUNS)
    for each in (*positions_of(*win(WINS[-1]))[:-1:3], *hardest):
        tops = [Card.of(height, suit) for suit, height in enumerate(each.home) if height]
        stock = (*each.waste, *each.stock) if seen_stock else each.fan
        showing = {*stock, *tops, *(card for run in each.up for card in run)} - {None}
        assert named(text_of(each, seen_stock=seen_stock)) == showing


@pytest.mark.parametrize("who", [Reader(), Reader(cards_in_words=True), WORDY_READER])
@pytest.mark.parametrize(("text_of", "limit"), [(alt_text, 1024), (text_board, 1300)])
def test_every_card_keeps_its_place_within_the_limit_beyond_the_worst_position(text_of, limit, who):
    # Wordier than any real one: all 52 cards show, and every column has hidden cards as well.
    knowledge = replace(
        SMALL,
        up=tuple(DECK[24:][column::7] for column in range(7)),
        down=((None,) * 6,) * 7,
        waste=DECK[:13],
        stock=DECK[13:24],
        home=(0,) * 4,
    )
    with reading_as(who):
        text = text_of(knowledge, MOST_MARKS)
        assert len(text) <= limit
        assert named(text) == set(DECK)
